/** Files and pasted cells, on their way to Python. */
import { message } from "../messages/data";
import type { Message } from "../runtime/contract";
import { python } from "../runtime/python";

export interface Source {
  /** Python knows a file that it has read by this number. */
  key: number;
  name: string | Message;
  data: File | string;
}

let keys = 0;
export const fromFile = (file: File): Source => ({ key: ++keys, name: file.name, data: file });
export const fromText = (data: string, name: Message): Source => ({ key: ++keys, name, data });

/** A file that is too large is refused before any of it is read. */
export async function contentOf({
  data,
}: Source): Promise<{ content?: ArrayBuffer | string; error?: Message }> {
  if (typeof data === "string") return { content: data };
  const { error } = await python.request("data.desk.check_size", { size: data.size }).outcome;
  if (error) return { error };
  return data.arrayBuffer().then(
    (content) => ({ content }),
    () => ({ error: message("unreadable") }),
  );
}
