import { nextTurn } from "./turn";

const PIECE = 400_000; // bytes: a few milliseconds' work

/** Undoes gzip, a piece at a time so as not to hold up the page. */
export async function inflated(rest: Uint8Array<ArrayBuffer>) {
  const pieces = new ReadableStream<BufferSource>({
    async pull(stream) {
      await nextTurn();
      stream.enqueue(rest.subarray(0, PIECE));
      rest = rest.subarray(PIECE);
      if (!rest.length) stream.close();
    },
  });
  const whole = new Response(pieces.pipeThrough(new DecompressionStream("gzip")));
  return new Uint8Array(await whole.arrayBuffer());
}
