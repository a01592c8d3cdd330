import type { Bytes } from "./bytes.js";

/** The most parts of one image that are kept ready. A scrolling view asks for a new one each frame. */
const MOST_PARTS = 256;

/** A game's images, by their addresses in its memory. */
export class ImageCache {
  readonly #images = new Map<number, { pixels: ImageData; parts: Map<string, OffscreenCanvas> }>();

  keep(address: number, bytes: Bytes, width: number, height: number): void {
    const pixels = new ImageData(new Uint8ClampedArray(bytes.buffer), width, height);
    this.#images.set(address, { pixels, parts: new Map() });
  }

  forget(address: number): void {
    this.#images.delete(address);
  }

  /** An image, or these whole pixels of it by themselves, so that no others can be smoothed into them. */
  part(address: number, box?: readonly [number, number, number, number]): OffscreenCanvas {
    const { pixels, parts } = this.#images.get(address)!;
    const [left, top, right, bottom] = box ?? [0, 0, pixels.width, pixels.height];
    const key = [left, top, right, bottom].join();
    const known = parts.get(key);
    if (known) return known;
    const canvas = new OffscreenCanvas(right - left, bottom - top);
    canvas.getContext("2d")!.putImageData(pixels, -left, -top);
    canvas.addEventListener("contextlost", () => parts.delete(key));
    if (parts.size >= MOST_PARTS || canvas.width * canvas.height * parts.size > 1 << 24) parts.clear();
    parts.set(key, canvas);
    return canvas;
  }
}
