/** The site's large files: Python, numpy, the lab and the digits. */

import files from "virtual:files";
import { signal } from "@preact/signals";

const PATIENCE = 30_000; // milliseconds without a byte

const arriving = new Map<string, number>();

/** The share of the current downloads that has arrived, or null when there are none. */
export const downloaded = signal<number | null>(null);

function count(name: string, bytes: number) {
  arriving.set(name, bytes);
  const all = [...arriving];
  const total = all.reduce((sum, [name]) => sum + files[name].size, 0);
  const share = all.reduce((sum, [, bytes]) => sum + bytes, 0) / total;
  if (share >= 1) arriving.clear();
  downloaded.value = share >= 1 ? null : Math.floor(share * 100) / 100;
}

export class DownloadError extends Error {
  name = "DownloadError";
}

export async function download(name: string): Promise<Uint8Array<ArrayBuffer>> {
  const bytes = new Uint8Array(files[name].size);
  const stalled = new AbortController();
  let timer = setTimeout(() => stalled.abort(), PATIENCE);
  let length = 0;
  try {
    count(name, 0);
    const response = await fetch(files[name].url, {
      signal: stalled.signal,
    });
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
  return bytes;
}
