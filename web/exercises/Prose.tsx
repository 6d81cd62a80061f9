/** Words between backticks are code. */
export function Prose({ text, class: kind }: { text: string; class?: string }) {
  return (
    <p class={kind}>{text.split("`").map((part, i) => (i % 2 ? <code>{part}</code> : part))}</p>
  );
}
