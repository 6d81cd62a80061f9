/** A photo or scan of one digit. The browser decodes it; Python finds the digit. */
import { message } from "../messages/digits";
import type { Numbers } from "../runtime/contract";
import { call } from "../runtime/jobs";
import { notify } from "../ui/notices";
import { show } from "./reading";

const LONGEST = 2000; // pixels: phones refuse canvases as large as their own photos

const find = call<{ rgba: Uint8Array; width: number }, Numbers>("pad.picture");

export async function openPicture(file: File) {
  const image = await createImageBitmap(file).catch(() => null);
  if (!image) return notify(message("notAPicture", { name: file.name }));
  const scale = Math.min(1, LONGEST / Math.max(image.width, image.height));
  const [width, height] = [image.width, image.height].map((side) => Math.ceil(side * scale));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  pen.imageSmoothingQuality = "high";
  pen.drawImage(image, 0, 0, width, height);
  image.close();
  const rgba = new Uint8Array(pen.getImageData(0, 0, width, height).data.buffer);
  const row = await find({ rgba, width });
  if (row) show(row);
}
