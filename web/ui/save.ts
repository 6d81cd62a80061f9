/** Hands files to the user. */
import { call } from "../runtime/jobs";
import { colour } from "./theme";

export function save(name: string, content: BlobPart) {
  const anchor = document.createElement("a");
  anchor.download = name;
  anchor.href = URL.createObjectURL(new Blob([content]));
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
}

export type Cell = string | number | null | undefined;
const csv = call<{ header: string[]; rows: Cell[][] }, string>("files.csv");

/** With a byte order mark, without which Excel misreads λ and Chinese. */
export async function saveCsv(name: string, header: string[], rows: Cell[][]) {
  const text = await csv({ header, rows });
  if (text) save(`${name}.csv`, `\uFEFF${text}`);
}

/** A canvas on the page's own background, over a legend of its colours. */
export function savePicture(name: string, canvas: HTMLCanvasElement, legend: string[][] = []) {
  const scale = devicePixelRatio;
  const picture = document.createElement("canvas");
  picture.width = canvas.width;
  picture.height = canvas.height + legend.length * 20 * scale;
  const pen = picture.getContext("2d") as CanvasRenderingContext2D;
  pen.fillStyle = colour("panel");
  pen.fillRect(0, 0, picture.width, picture.height);
  pen.drawImage(canvas, 0, 0);
  pen.font = `${13 * scale}px system-ui`;
  legend.forEach(([label, ink], line) => {
    pen.fillStyle = ink;
    pen.fillText(`━ ${label}`, 12 * scale, canvas.height + (line * 20 + 12) * scale);
  });
  picture.toBlob((blob) => blob && save(`${name}.png`, blob));
}
