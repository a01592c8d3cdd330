import type { Bytes } from "./bytes.js";
import { drawn } from "./drawn.js";

/** The most parts of one image that are kept ready. A scrolling view asks for a new one each frame. */
const MOST_PARTS = 256;

/** A canvas, and its pixels to each of the image's, across and down. */
type Part = [OffscreenCanvas, number, number];

/** A game's images, by their addresses in its memory. */
export class ImageCache {
  readonly #images = new Map<number, { pixels: ImageData; parts: Map<string, Part> }>();

  keep(address: number, bytes: Bytes, width: number, height: number): void {
    const pixels = new ImageData(new Uint8ClampedArray(bytes.buffer), width, height);
    this.#images.set(address, { pixels, parts: new Map() });
  }

  forget(address: number): void {
    this.#images.delete(address);
  }

  /**
   * An image, or these whole pixels of it by themselves, so that no others can be smoothed into them. It is halved along each axis
   * until it is under twice the size that `place` draws it, as natively: sampling more would skip some.
   */
  part(address: number, place: DOMMatrix | false, box?: readonly number[]): Part {
    const { pixels, parts } = this.#images.get(address)!;
    const [left, top, right, bottom] = box ?? [0, 0, pixels.width, pixels.height];
    const [width, height] = [right - left, bottom - top];
    let [across, down] = place ? [halvings(width, place.a, place.b), halvings(height, place.c, place.d)] : [0, 0];
    const key = [left, top, right, bottom, across, down].join();
    const known = parts.get(key);
    if (known) return known;
    let canvas = drawn(width, height, (context) => context.putImageData(pixels, -left, -top)).canvas;
    while (across > 0 || down > 0) canvas = shrunk(canvas, across-- > 0 ? 2 : 1, down-- > 0 ? 2 : 1);
    canvas.addEventListener("contextlost", () => parts.delete(key));
    if (parts.size >= MOST_PARTS || width * height * parts.size > 1 << 24) parts.clear();
    const part: Part = [canvas, canvas.width / width, canvas.height / height];
    parts.set(key, part);
    return part;
  }
}

/** How often a side is halved, if each of its pixels is drawn as this step. */
const halvings = (side: number, x: number, y: number): number => Math.max(Math.floor(Math.log2(Math.min(1 / Math.hypot(x, y), side))), 0);

/** Divides each side by 1 or 2. Sampling gives true means only at exactly that ratio, so a stretched copy is kept just for an odd edge. */
function shrunk(from: OffscreenCanvas, across: number, down: number): OffscreenCanvas {
  const sides = [from.width / across, from.height / down];
  const [[width, height], [x, y]] = [sides.map(Math.ceil), sides.map(Math.floor)];
  return drawn(width, height, (context) => {
    context.drawImage(from, 0, 0, width, height);
    context.clearRect(0, 0, x, y);
    context.drawImage(from, 0, 0, x * across, y * down, 0, 0, x, y);
  }).canvas;
}
