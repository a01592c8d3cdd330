import { readStatus, Request, type Status } from "./boundary.js";
import { type Bridge, Reader } from "./bridge.js";
import { type GameEvent, KINDS } from "./events.js";
import { LOCAL_SAVES } from "./saves.js";
import type { Widget } from "./widgets.js";

/** What `carom_web::exports` lists. */
export interface RuntimeExports {
  memory: WebAssembly.Memory;
  carom_ask(game: number, request: Request, ...numbers: (number | boolean)[]): number;
}

export type Imports = Record<string, (...values: number[]) => unknown>;

/** A tool can't do its job on this game, which plays on. */
export class Refusal extends Error {}

/** What a host needs of a runtime, which the playground keeps in a worker. */
export interface Hosted extends Pick<Runtime, "status" | "recordings" | "widgets" | "timings" | "isBusy" | "drawOn" | "ask" | "send" | "frame"> {
  hash?(): string;
  sound(frames: number): Float32Array | Promise<Float32Array>;
  /** The seconds that its sound is put off by, so that it arrives in time. */
  readonly latency?: number;
}

/** The script's end of a `carom_runtime::Runtime`, which holds a play and works its tools. It needs no DOM. */
export abstract class Runtime {
  /** The one whose call into wasm is the latest to be under way. */
  protected static called?: Runtime;

  /** As it was after the latest call. */
  status!: Status;
  /** One for each play that has been recorded. The last may be under way. */
  readonly recordings: string[] = [];
  /** Those of the latest frame. */
  widgets: Widget[] = [];
  /** The milliseconds that it has lately taken to update, and to draw. */
  timings = [0, 0];
  /** Whether a call to it is under way, so that it can't take another. */
  isBusy = false;
  saves = LOCAL_SAVES;
  #hash = "";

  constructor(readonly bridge: Bridge, readonly exports: RuntimeExports, protected readonly number: number) {}

  /** What every module with a runtime imports. */
  static imports(bridge: Bridge): Imports {
    return {
      ...bridge.imports,
      status: (at, count, words) => (Runtime.called!.status = readStatus(new Reader(bridge, at, count, words))),
      hash: (at, count, words) => (Runtime.called!.#hash = new Reader(bridge, at, count, words).words()),
      fresh_seed: () => Runtime.called!.freshSeed(),
      begin_recording: () => Runtime.called!.recordings.push(""),
      load_saves(name, length): void {
        try {
          bridge.offer(Runtime.called!.saves.read(bridge.text(name, length)).flat().join("\0"));
        } catch {
          // A page that may not have storage has saved nothing, and is told so when it tries.
          bridge.offer("");
        }
      },
      write_saves(at, count, words): boolean {
        const message = new Reader(bridge, at, count, words);
        const [name, changes] = [message.words(), [] as [string, string?][]];
        while (message.more) {
          const [key, isKept, value] = [message.words(), message.number(), message.words()];
          changes.push(isKept ? [key, value] : [key]);
        }
        try {
          Runtime.called!.saves.write(name, changes);
          return true;
        } catch {
          return false;
        }
      },
      record(lines, length): void {
        const { recordings } = Runtime.called!;
        recordings[recordings.length - 1] += bridge.text(lines, length);
      },
    };
  }

  /** Has its frames drawn there from now on. */
  abstract drawOn(canvas: HTMLCanvasElement): void;

  /** Makes the game. `overrides` are a scene's replaced values, as in the file `carom:set`. */
  start(seed: bigint | undefined, record: boolean, overrides = ""): void {
    this.bridge.offer(overrides);
    this.ask(Request.Start, record, seed !== undefined, Number((seed ?? 0n) >> 32n), Number((seed ?? 0n) % 2n ** 32n));
  }

  ask(request: Request, ...numbers: (number | boolean)[]): number {
    return this.call(() => this.exports.carom_ask(this.number, request, ...numbers));
  }

  send(request: Request.Send | Request.Feed, { type, id = 0, button = 0, x = 0, y = 0, text = "" }: GameEvent): number {
    this.bridge.offer(text);
    return this.ask(request, KINDS.indexOf(type), id, button, x, y);
  }

  /** Moves on by so many seconds, and paints. */
  frame(elapsed: number): void {
    [Request.Advance, Request.Paint].forEach((request, n) => {
      const start = performance.now();
      this.ask(request, elapsed);
      if (elapsed > 0) this.timings[n] += (performance.now() - start - this.timings[n]) / 20;
    });
  }

  /** Moves on to this time. If it is `strict`, it throws once a replay has gone differently. */
  seek(time: number, strict = false): void {
    this.ask(Request.Seek, time, strict);
  }

  /** The digest of its state, which is also added to its recording. */
  hash(): string {
    this.ask(Request.Hash);
    return this.#hash;
  }

  /** The next frames of its sound, left and right by turns. */
  sound(frames: number): Float32Array {
    const at = this.ask(Request.Sound, frames);
    return new Float32Array(this.bridge.memory.buffer, at, 2 * frames).slice();
  }

  /** It is short enough for a person to type. */
  protected freshSeed(): number {
    return crypto.getRandomValues(new Uint32Array(1))[0];
  }

  protected call<T>(act: () => T): T {
    const [outer, wasBusy] = [Runtime.called, this.isBusy];
    [Runtime.called, this.isBusy] = [this, true];
    try {
      return this.bridge.call(act);
    } finally {
      [Runtime.called, this.isBusy] = [outer, wasBusy];
    }
  }
}
