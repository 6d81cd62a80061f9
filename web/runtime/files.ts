/** The site's large files: Python, numpy, the lab and the digits. */

import files from "virtual:files";
import { signal } from "@preact/signals";
import { message as offline } from "../messages/offline";
import { message } from "../messages/shell";
import { embedded } from "../offline/embedded";
import { withdraw } from "../ui/notices";

export const INTERPRETER = "pyodide.asm.wasm";
const PATIENCE = 30_000; // milliseconds without a byte

type Bytes = Uint8Array<ArrayBuffer>;

const requested = new Map<string, Promise<Bytes>>();
const arriving = new Map<string, number>();
let shownAt = 0;
let compiling: Promise<WebAssembly.Module | null> | null = null;

/** The files that have come whole, by their address. */
export const arrived = new Map<string, Bytes>();

/** The share of the current downloads that has arrived, or null when there are none. */
export const downloaded = signal<number | null>(null);

function count(name: string, bytes: number) {
  arriving.set(name, bytes);
  const all = [...arriving];
  const total = all.reduce((sum, [name]) => sum + files[name].size, 0);
  const share = all.reduce((sum, [, bytes]) => sum + bytes, 0) / total;
  if (share >= 1) arriving.clear();
  // Each change costs a frame, which on a fast line would take longer than the download.
  else if (bytes && performance.now() - shownAt < 250) return;
  shownAt = performance.now();
  downloaded.value = share >= 1 ? null : Math.floor(share * 100) / 100;
}

export class DownloadError extends Error {
  name = "DownloadError";
}

export function whyMissing(file: string) {
  if (!ONE_FILE) return message("fileMissing", { file });
  return offline(file in files ? "damaged" : "notInOneFile", { file });
}

/** A file's content, which is shared and must not be changed. It is downloaded only once. */
export function download(name: string) {
  const bytes = requested.get(name) ?? receive(name);
  requested.set(name, bytes);
  bytes.catch(() => requested.delete(name));
  return bytes;
}

/** Only from a server's own response does a browser keep the machine code for the next visit. */
const compile = async (response: Response) =>
  WebAssembly.compileStreaming(response).catch(() => null);

/** The interpreter, compiled as it arrived. Null unless the server called it WebAssembly. */
export const compiled = () => download(INTERPRETER).then(() => compiling);

async function receive(name: string): Promise<Bytes> {
  if (!(name in files)) throw new DownloadError(name);
  const bytes = new Uint8Array(files[name].size);
  const stalled = new AbortController();
  let timer = setTimeout(() => stalled.abort(), PATIENCE);
  let length = 0;
  try {
    count(name, 0);
    const response = await (ONE_FILE
      ? embedded(name)
      : fetch(files[name].url, { signal: stalled.signal }));
    if (name === INTERPRETER) compiling = compile(response.clone());
    const reader = response.ok ? response.body?.getReader() : undefined;
    for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
      bytes.set(part.value, length);
      length += part.value.length;
      if (length < bytes.length) count(name, length);
      clearTimeout(timer);
      timer = setTimeout(() => stalled.abort(), PATIENCE);
    }
  } catch {
    length = -1;
  }
  clearTimeout(timer);
  count(name, bytes.length);
  // The length also catches an error page that was sent in the file's place.
  if (length !== bytes.length) throw new DownloadError(name);
  arrived.set(files[name].url, bytes);
  withdraw(whyMissing(name));
  return bytes;
}
