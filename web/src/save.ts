/*! gifenc: MIT licence, © Matt DesLauriers */
import { applyPalette, GIFEncoder, quantize } from "gifenc/src/index.js";
import { CLIP_FPS } from "./boundary.js";
import { make } from "./dom.js";

export function download(file: Blob | null | undefined, name: string): void {
  if (!file) return;
  const href = URL.createObjectURL(file);
  make("a", "", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * A GIF of the size that `canvas` has now. `paint` puts each frame there, and says whether it could. The page gets a turn
 * between frames.
 */
export async function gif(canvas: HTMLCanvasElement, frames: number, paint: (frame: number) => boolean): Promise<Blob | undefined> {
  const [{ width, height }, file] = [canvas, GIFEncoder()];
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true })!;
  context.fillStyle = "white";
  for (let frame = 0; frame < frames; frame++) {
    await new Promise((go) => setTimeout(go));
    if (!paint(frame)) return;
    // A frame from before a resize has another shape.
    context.fillRect(0, 0, width, height);
    context.drawImage(canvas, (width - canvas.width) >> 1, (height - canvas.height) >> 1);
    const { data } = context.getImageData(0, 0, width, height);
    const palette = quantize(data, 256);
    file.writeFrame(applyPalette(data, palette), width, height, { palette, delay: 1000 / CLIP_FPS });
  }
  file.finish();
  return new Blob([file.bytes()], { type: "image/gif" });
}
