/** Takes files from the user. */
import { useEffect, useRef } from "preact/hooks";
import { message } from "../messages/shell";
import type { Message } from "../runtime/contract";
import { python } from "../runtime/python";

interface Props {
  label: string;
  accept?: string;
  testId?: string;
  onFile(file: File): void;
}

export function FileButton({ label, accept, testId = "file", onFile }: Props) {
  return (
    <label class="button">
      {label}
      <input
        type="file"
        class="unseen"
        accept={accept}
        data-testid={testId}
        onChange={({ currentTarget: input }) => {
          if (input.files?.[0]) onFile(input.files[0]);
          input.value = ""; // so that the same file can be picked again
        }}
      />
    </label>
  );
}

/** While the component is shown, a file dropped or pasted anywhere on the page goes to `onFile`. */
export function useDroppedFile(onFile: (file: File) => void) {
  const handler = useRef(onFile);
  handler.current = onFile;
  useEffect(() => {
    const listening = new AbortController();
    const take = (event: Event, file?: File) => {
      if (!file) return;
      event.preventDefault();
      handler.current(file);
    };
    addEventListener("dragover", (event) => event.preventDefault(), listening);
    addEventListener("drop", (event) => take(event, event.dataTransfer?.files[0]), listening);
    document.addEventListener(
      "paste",
      (event) => take(event, event.clipboardData?.files[0]),
      listening,
    );
    return () => listening.abort();
  }, []);
}

/** What Python is to read. A file that is too large is refused before any of it is read. */
export async function contentOf(
  data: File | string,
): Promise<{ content?: ArrayBuffer | string; error?: Message }> {
  if (typeof data === "string") return { content: data };
  const { error } = await python.request("files.check_size", { size: data.size }).outcome;
  if (error) return { error };
  return data.arrayBuffer().then(
    (content) => ({ content }),
    () => ({ error: message("unreadable", { name: data.name }) }),
  );
}
