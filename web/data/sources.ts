/** Files and pasted cells, on their way to Python. */
import type { Message } from "../runtime/contract";

export interface Source {
  /** Python knows a file that it has read by this number. */
  key: number;
  name: string | Message;
  data: File | string;
}

let keys = 0;
export const fromFile = (file: File): Source => ({ key: ++keys, name: file.name, data: file });
export const fromText = (data: string, name: Message): Source => ({ key: ++keys, name, data });
