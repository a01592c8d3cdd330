import { applyPalette, GIFEncoder, quantize } from "gifenc/src/index.js";
import { CLIP_FPS } from "./boundary.js";
import { make } from "./dom.js";
import type { Surface } from "./instance.js";

/** The way of disposing of a frame that leaves it under the next. */
const KEEP = 1;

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
export async function gif(canvas: Surface, frames: number, paint: (frame: number) => boolean): Promise<Blob | undefined> {
  const [{ width, height }, file] = [canvas, GIFEncoder()];
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true })!;
  let before = new Uint32Array(width * height);
  context.fillStyle = "white";
  for (let frame = 0; frame < frames; frame++) {
    await new Promise((go) => setTimeout(go));
    if (!paint(frame)) return;
    // A frame from before a resize has another shape.
    context.fillRect(0, 0, width, height);
    context.drawImage(canvas, (width - canvas.width) >> 1, (height - canvas.height) >> 1);
    const { data } = context.getImageData(0, 0, width, height);
    const [palette, pixels] = [quantize(data, 255), new Uint32Array(data.buffer)];
    // What hasn't changed is left clear, which packs to almost nothing.
    const indices = applyPalette(data, palette).map((index, n) => (pixels[n] === before[n] ? palette.length : index));
    const keeping = { transparent: frame > 0, transparentIndex: palette.length, dispose: KEEP };
    file.writeFrame(indices, width, height, { palette: [...palette, [0, 0, 0]], delay: 1000 / CLIP_FPS, ...keeping });
    before = pixels;
  }
  file.finish();
  return new Blob([file.bytes()], { type: "image/gif" });
}
