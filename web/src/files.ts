import type { Bytes } from "./bytes.js";
import { drawn } from "./drawn.js";
import type { Files } from "./instance.js";
import { MATH, type Typeset } from "./math.js";

/** The files that a game reads. Wasm can't wait for one, so a game that lacks one is started again. */
export class FileCache {
  /** Answers for the formulas that aren't at hand. They may change in each frame, so they aren't kept. */
  typeset?: Typeset;
  readonly #ready = new Map<string, Uint8Array | undefined>();
  /** What the game last asked for that hasn't been looked for. */
  #wanted?: [string, boolean];
  #problem = "";

  constructor(readonly fetch: (name: string) => Promise<Bytes>) {}

  readonly files: Files = (name, asPixels) => {
    const plain = name.replace(/^(\.\/)+/, "");
    if (this.#ready.has(`${asPixels}${plain}`)) return this.#ready.get(`${asPixels}${plain}`);
    if (this.typeset && name.startsWith(MATH)) return this.typeset(name.slice(MATH.length));
    this.#wanted = [plain, asPixels];
  };

  async load(name: string, asPixels: boolean): Promise<void> {
    const bytes = this.fetch(name).then((file) => (asPixels ? pixels(file) : file));
    this.#ready.set(`${asPixels}${name}`, await bytes.catch((error: Error) => void (this.#problem = ` (${error.message})`)));
  }

  /** What `start` gives once it has all the files that can be had. */
  async supply<T>(start: () => Promise<T>): Promise<T> {
    for (;;) {
      this.#wanted = undefined;
      try {
        const started = await start();
        if (!this.#wanted) return started;
      } catch (error) {
        if (!this.#wanted) throw new Error((error as Error).message + this.#problem, { cause: error });
      }
      await this.load(...(this.#wanted as [string, boolean]));
    }
  }
}

/** A picture's width, height and pixels, as `carom_base::page::file` takes them. */
async function pixels(file: Bytes): Promise<Bytes> {
  const bitmap = await createImageBitmap(new Blob([file]), { colorSpaceConversion: "none" });
  const { width, height } = bitmap;
  const context = drawn(width, height, (context) => context.drawImage(bitmap, 0, 0));
  const parts = [new Uint32Array([width, height]), context.getImageData(0, 0, width, height).data];
  return new Uint8Array(await new Blob(parts).arrayBuffer());
}
