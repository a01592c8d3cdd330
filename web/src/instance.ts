import { Bridge, Reader } from "./bridge.js";
import type { Bytes } from "./bytes.js";
import { type Imports, Runtime, type RuntimeExports } from "./runtime.js";
import { readWidgets } from "./widgets.js";

interface Exports extends RuntimeExports {
  main(count: number, words: number): number;
  /** Only the smooth and rigid players have these two. */
  carom_get(): number;
  carom_set(value: number): void;
}

/** A worker can draw only on the second kind. */
export type Surface = HTMLCanvasElement | OffscreenCanvas;
export type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

/** Where a game is shown. */
export interface Screen {
  drawOn(canvas: Surface): void;
  paint(message: Reader): void;
  measure(message: Reader): number[];
  keepImage(address: number, pixels: Bytes, width: number, height: number): void;
  forgetImage(address: number): void;
  keepFont(address: number, bytes: Bytes): void;
  forgetFont(address: number): void;
}

/** An impact in a scene. A wall is named as `wall.bottom` is. */
export interface SceneContact {
  time: number;
  a: string;
  b: string;
  point: { x: number; y: number };
  normal: { x: number; y: number };
  impulse: number;
}

/** A rule that fired in a scene. `this` and `other` name what set it off, if bodies or walls did. */
export interface SceneRule {
  name: string;
  time: number;
  this?: string;
  other?: string;
}

/** Gives a file's bytes or its pixels, if it has them at hand. */
export type Files = (name: string, asPixels: boolean) => Uint8Array | undefined;

/** The import by which a module reads those. */
export const offerFile = (bridge: Bridge, files: Files) => (name: number, length: number, asPixels: number): boolean => {
  const bytes = files(bridge.text(name, length), asPixels !== 0);
  bridge.offer(bytes ?? "");
  return bytes !== undefined;
};

/** A game that is compiled to wasm, in an instance of its own. */
export class GameInstance extends Runtime {
  declare readonly exports: Exports;
  /** A scene's impacts and rules that the page is yet to be told of. */
  readonly happenings: (["contact", SceneContact] | ["rule", SceneRule])[] = [];
  /** Whether those of a kind are wanted. */
  isHeard?: (type: "contact" | "rule") => boolean;
  #screen?: Screen;

  /** `listeners` take the place of imports. */
  static async load(module: WebAssembly.Module, files: Files, screen?: Screen, listeners?: (bridge: Bridge) => Imports): Promise<GameInstance> {
    const bridge = new Bridge();
    const carom = { ...Runtime.imports(bridge), ...GameInstance.#imports(bridge, files, screen), ...listeners?.(bridge) };
    const exports = (await WebAssembly.instantiate(module, { carom })).exports as unknown as Exports;
    bridge.memory = exports.memory;
    if (bridge.call(() => exports.main(0, 0)) !== 0 || !exports.carom_ask) {
      throw new Error("the game's `main` ended without calling `carom::run`; run it natively to see why");
    }
    const instance = new GameInstance(bridge, exports, 0);
    instance.#screen = screen;
    return instance;
  }

  drawOn(canvas: Surface): void {
    this.#screen?.drawOn(canvas);
  }

  get(formula: string): number {
    this.bridge.offer(formula);
    return this.call(() => this.exports.carom_get());
  }

  set(name: string, value: number): void {
    this.bridge.offer(name);
    this.call(() => this.exports.carom_set(value));
  }

  static #imports(bridge: Bridge, files: Files, screen?: Screen): Imports {
    const called = (): GameInstance => Runtime.called as GameInstance;
    return {
      offer_file: offerFile(bridge, files),
      paint: (at, count, words) => screen?.paint(new Reader(bridge, at, count, words)),
      widgets: (at, count, words) => (called().widgets = readWidgets(new Reader(bridge, at, count, words))),
      measure: (at, count, words) => bridge.offer(screen?.measure(new Reader(bridge, at, count, words)) ?? []),
      keep_image: (at, width, height) => screen?.keepImage(at >>> 0, bridge.bytes(at, 4 * width * height).slice(), width, height),
      forget_image: (at) => screen?.forgetImage(at >>> 0),
      keep_font: (at, length) => screen?.keepFont(at >>> 0, bridge.bytes(at, length).slice()),
      forget_font: (at) => screen?.forgetFont(at >>> 0),
      mistake: () => {},
      wants_contacts: () => called().isHeard?.("contact"),
      contact: (names, length, numbers) => {
        const [a, b] = bridge.text(names, length).split("\0");
        const [time, x, y, across, down, impulse] = bridge.numbers(numbers, 6);
        called().happenings.push(["contact", { time, a, b, point: { x, y }, normal: { x: across, y: down }, impulse }]);
      },
      wants_rules: () => called().isHeard?.("rule"),
      rule: (names, length, time) => {
        const [first, second, name] = bridge.text(names, length).split("\0");
        called().happenings.push(["rule", { name, time, this: first || undefined, other: second || undefined }]);
      },
    };
  }
}
