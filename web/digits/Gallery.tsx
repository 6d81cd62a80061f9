import type { Numbers } from "../runtime/contract";
import { InkSheet } from "../ui/pictures";
import { show } from "./reading";

interface Props {
  name: string;
  pictures: Numbers[];
  label: (index: number) => string;
}

const COLUMNS = 10;
const MOVES: Record<string, number> = {
  ArrowLeft: -1,
  ArrowRight: 1,
  ArrowUp: -COLUMNS,
  ArrowDown: COLUMNS,
};

/** Digits to pick from. It is one stop for Tab; the arrow keys move within it. */
export function Gallery({ name, pictures, label }: Props) {
  const move = (event: KeyboardEvent & { currentTarget: HTMLElement }, index: number) => {
    if (!(event.key in MOVES)) return;
    event.preventDefault();
    event.currentTarget.parentElement
      ?.querySelectorAll("button")
      [index + MOVES[event.key]]?.focus();
  };
  return (
    <div class={`gallery gallery-${name}`} data-testid={name}>
      {pictures.map((row, index) => (
        <button
          type="button"
          tabIndex={index ? -1 : 0}
          title={label(index)}
          aria-label={label(index)}
          onClick={() => show(row)}
          onKeyDown={(event) => move(event, index)}
        />
      ))}
      <InkSheet rows={pictures} columns={COLUMNS} />
    </div>
  );
}
