import { Bridge, Reader } from "./bridge.js";
import type { Bytes } from "./bytes.js";
import { asNumbers, type GameEvent } from "./events.js";
import { type Shape, type State, timed, type View } from "./host.js";
import { readWidgets, type Widget } from "./widgets.js";

/** What `carom_web::exports` lists. */
interface Exports {
  memory: WebAssembly.Memory;
  main(count: number, words: number): number;
  carom_start(seed: bigint, given: boolean, record: boolean): void;
  carom_send(kind: number, id: number, button: number, x: number, y: number): number;
  carom_advance(elapsed: number, speed: number, width: number, height: number, density: number): void;
  carom_paint(overlay: boolean): void;
  carom_go_to(step: number): void;
  carom_seek(time: number): void;
  carom_ask(which: number): number;
  carom_hash(): bigint;
  carom_sound(frames: number): number;
  /** Only the smooth and rigid players have these two. */
  carom_get(): number;
  carom_set(value: number): void;
}

/** Where a game is shown. */
export interface Screen {
  paint(message: Reader): void;
  measure(message: Reader): number[];
  keepImage(address: number, pixels: Bytes, width: number, height: number): void;
  forgetImage(address: number): void;
  keepFont(address: number, bytes: Bytes): void;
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

/** A game in a wasm instance of its own. It needs no DOM. */
export class GameInstance {
  readonly bridge = new Bridge();
  exports!: Exports;
  title = "";
  shape: Shape = { width: 0, height: 0, fills: false };
  /** Those of the latest frame. */
  widgets: Widget[] = [];
  /** Its recording so far. */
  recording = "";
  /** While this is a list, a scene adds its impacts to it. */
  contacts?: SceneContact[];
  /** The same for the rules that fire. */
  rules?: SceneRule[];

  static async load(module: WebAssembly.Module, files: Files, screen?: Screen): Promise<GameInstance> {
    const instance = new GameInstance();
    const { bridge } = instance;
    const { exports } = await WebAssembly.instantiate(module, { carom: instance.#imports(files, screen) });
    instance.exports = exports as unknown as Exports;
    bridge.memory = instance.exports.memory;
    if (bridge.call(() => instance.exports.main(0, 0)) !== 0 || !instance.exports.carom_start) {
      throw new Error("the game's `main` ended without calling `carom::run`; run it natively to see why");
    }
    return instance;
  }

  start(seed: bigint, given: boolean, record: boolean): void {
    this.recording = "";
    this.bridge.call(() => this.exports.carom_start(seed, given, record));
    if (this.shape.width === 0) throw new Error("the game's `main` never called `carom::run`");
  }

  send(event: GameEvent): boolean {
    this.bridge.offer(event.text ?? "");
    return this.bridge.call(() => this.exports.carom_send(...asNumbers(event))) !== 0;
  }

  /** Gives the milliseconds that it took to update, and to draw. */
  frame(elapsed: number, { width, height, density, speed, overlay }: View): [number, number] {
    const { bridge, exports } = this;
    return timed(() => bridge.call(() => exports.carom_advance(elapsed, speed, width, height, density)), () => bridge.call(() => exports.carom_paint(overlay)));
  }

  goTo(step: number): void {
    // The past's impacts and rules have been told already.
    this.contacts = this.rules = undefined;
    this.bridge.call(() => this.exports.carom_go_to(step));
  }

  seek(time: number): void {
    this.bridge.call(() => this.exports.carom_seek(time));
  }

  get(formula: string): number {
    this.bridge.offer(formula);
    return this.bridge.call(() => this.exports.carom_get());
  }

  set(name: string, value: number): void {
    this.bridge.offer(name);
    this.bridge.call(() => this.exports.carom_set(value));
  }

  get state(): Omit<State, "timings"> & { sounds: boolean; widgetBehind: boolean } {
    const [steps, over, drags, sounds, first, last, rate, x, y, behind] = Array.from({ length: 10 }, (_, which) => this.exports.carom_ask(which));
    // A game that was built with an earlier library doesn't tell its size.
    return { steps, over: over > 0, drags: drags > 0, sounds: sounds > 0, first, last, rate, size: x ? { x, y } : undefined, widgetBehind: behind > 0 };
  }

  /** The digest of its state, which is also added to its recording. */
  hash(): string {
    return BigInt.asUintN(64, this.bridge.call(() => this.exports.carom_hash())).toString(16).padStart(16, "0");
  }

  /** The next frames of its sound, left and right by turns. */
  sound(frames: number): Float32Array {
    const at = this.exports.carom_sound(frames) >>> 0;
    return new Float32Array(this.bridge.memory.buffer, at, 2 * frames);
  }

  #imports(files: Files, screen?: Screen): Record<string, (...values: number[]) => unknown> {
    const { bridge } = this;
    return {
      ...bridge.imports,
      offer_file: (name, length, asPixels) => {
        const bytes = files(bridge.text(name, length), asPixels !== 0);
        bridge.offer(bytes ?? "");
        return bytes !== undefined;
      },
      settle: (title, length, width, height, fills, x, y) => {
        this.title = bridge.text(title, length);
        this.shape = { width, height, fills: fills !== 0, tall: x ? { x, y } : undefined };
      },
      tape: (lines, length) => (this.recording += bridge.text(lines, length)),
      paint: (at, count, words) => screen?.paint(new Reader(bridge, at, count, words)),
      widgets: (at, count, words) => (this.widgets = readWidgets(new Reader(bridge, at, count, words))),
      measure: (at, count, words) => bridge.offer(screen?.measure(new Reader(bridge, at, count, words)) ?? []),
      keep_image: (at, width, height) => screen?.keepImage(at >>> 0, bridge.bytes(at, 4 * width * height).slice(), width, height),
      forget_image: (at) => screen?.forgetImage(at >>> 0),
      keep_font: (at, length) => screen?.keepFont(at >>> 0, bridge.bytes(at, length).slice()),
      wants_contacts: () => this.contacts !== undefined,
      contact: (names, length, numbers) => {
        const [a, b] = bridge.text(names, length).split("\0");
        const [time, x, y, across, down, impulse] = bridge.numbers(numbers, 6);
        this.contacts?.push({ time, a, b, point: { x, y }, normal: { x: across, y: down }, impulse });
      },
      wants_rules: () => this.rules !== undefined,
      rule: (names, length, time) => {
        const [first, second, name] = bridge.text(names, length).split("\0");
        this.rules?.push({ name, time, this: first || undefined, other: second || undefined });
      },
    };
  }
}
