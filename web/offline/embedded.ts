/** The files inside logitlab-offline.html. Each is unpacked only when it is asked for. */

export async function embedded(name: string) {
  // The page starts before the browser has read as far as its files.
  if (document.readyState === "loading") {
    await new Promise((read) => addEventListener("DOMContentLoaded", read));
  }
  const text = atob(document.getElementById(name)?.textContent ?? "");
  const packed = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) packed[at] = text.charCodeAt(at);
  return new Response(new Response(packed).body?.pipeThrough(new DecompressionStream("gzip")));
}
