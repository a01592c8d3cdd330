/*! gifenc: MIT licence, © Matt DesLauriers */
import { applyPalette, GIFEncoder, quantize } from "gifenc/src/index.js";

/** The seconds between the frames that are kept, how many are, and their longest side. */
const EVERY = 0.07;
const FRAMES = 72;
const SIDE = 480;

/** Small copies of a canvas's last five seconds. */
export class GifRecorder {
  readonly #frames: OffscreenCanvasRenderingContext2D[] = [];
  #owed = EVERY;

  constructor(readonly canvas: HTMLCanvasElement) {}

  /** Takes note of a frame that came so many seconds after the one before. */
  keep(elapsed: number): void {
    const { canvas } = this;
    this.#owed += elapsed;
    if (this.#owed < EVERY || canvas.width * canvas.height === 0) return;
    this.#owed %= EVERY;
    const scale = Math.min(SIDE / canvas.width, SIDE / canvas.height, 1);
    const [width, height] = [canvas.width, canvas.height].map((side) => Math.ceil(side * scale));
    // A GIF has one size.
    const first = this.#frames.at(0)?.canvas;
    if (first?.width !== width || first.height !== height) this.#frames.length = 0;
    const frame = this.#frames.length < FRAMES ? new OffscreenCanvas(width, height).getContext("2d")! : this.#frames.shift()!;
    Object.assign(frame, { fillStyle: "white" }).fillRect(0, 0, width, height);
    frame.drawImage(canvas, 0, 0, width, height);
    this.#frames.push(frame);
  }

  gif(): Blob {
    this.keep(EVERY);
    const file = GIFEncoder();
    for (const frame of this.#frames) {
      const { data, width, height } = frame.getImageData(0, 0, frame.canvas.width, frame.canvas.height);
      const palette = quantize(data, 256);
      file.writeFrame(applyPalette(data, palette), width, height, { palette, delay: 1000 * EVERY });
    }
    file.finish();
    return new Blob([file.bytes()], { type: "image/gif" });
  }
}
