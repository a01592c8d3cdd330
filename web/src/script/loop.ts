import { asNumbers, type GameEvent } from "../events.js";
import { ask, bridge, handleFor, hooks } from "./core.js";
import { Step } from "./step.js";
import { choose, parts, vec, type Vec2, type Vec2Like } from "./vectors.js";
import type { World } from "./world.js";

export interface Settings {
  /** 640 × 480 by default. */
  size?: Vec2Like;
  /** Whether it is scaled to fit its canvas, as by default, or takes the canvas's size. */
  resize?: "fit" | "fill";
  /** The steps in a second: 60 by default. */
  rate?: number;
  /** With none, a page picks a new one for each play, and `Headless` takes 0. */
  seed?: number;
}

/** What a frame shows. */
export interface Frame {
  /** Its moment, which usually falls inside the latest step. */
  time: number;
  size: Vec2;
  /** Measured over the last quarter of a second. */
  fps: number;
  /** Whether the player has turned the overlay on, so that a game may show its workings too. */
  overlay: boolean;
}

/** Something that is updated in fixed steps, and drawn for each frame. */
export interface Game {
  settings?: Settings;
  update?(step: Step): void;
  /** The context is cleared, and scaled to the game's size. */
  draw?(context: CanvasRenderingContext2D, frame: Frame): void;
}

/** `script/game.rs` numbers these in this order. */
const enum Do { New, Send, Advance, Seek, State }

/** A game in Carom's own loop, which runs in wasm. */
export class Loop<G extends Game> {
  readonly fills: boolean;
  readonly rate: number;
  /** The worlds that the latest step moved. */
  worlds: World[] = [];
  readonly #handle = handleFor(this);
  readonly #step = new Step();

  constructor(readonly game: G, spareSeed: number) {
    const { size = [640, 480], resize = "fit", rate = 60, seed = spareSeed } = game.settings ?? {};
    if (!Number.isSafeInteger(seed) || seed < 0) throw new Error(`the seed is ${seed}; it must be a whole number, from 0`);
    this.rate = rate;
    this.fills = choose("resize", resize, ["fit", "fill"]) > 0;
    ask("game", this.#handle, Do.New, ...parts(size), rate, seed, Number(this.fills));
  }

  get state(): Omit<Frame, "overlay"> & { steps: number; over: boolean; drags: boolean } {
    const [time, width, height, fps, steps, over, drags] = ask("game", this.#handle, Do.State);
    return { time, size: vec([width, height]), fps, steps, over: over > 0, drags: drags > 0 };
  }

  send(event: GameEvent): boolean {
    bridge.offer(event.text ?? "");
    return ask("game", this.#handle, Do.Send, ...asNumbers(event))[0] > 0;
  }

  /** Moves on to the next frame. After a stall it catches up by a quarter of a second at most. */
  advance(elapsed: number, speed: number): void {
    this.#run(Do.Advance, elapsed, speed);
  }

  seek(time: number): void {
    this.#run(Do.Seek, time);
  }

  /** An exception mustn't unwind through wasm, so the game's is held until that has returned. */
  #run(operation: Do, ...numbers: number[]): void {
    const outer = { ...hooks };
    const thrown: unknown[] = [];
    hooks.update = (): boolean => {
      try {
        hooks.stepped = this.worlds = [];
        this.game.update?.(this.#step);
      } catch (error) {
        thrown.push(error);
      }
      return thrown.length === 0;
    };
    try {
      ask("game", this.#handle, operation, ...numbers);
    } catch (error) {
      throw thrown.length > 0 ? thrown[0] : error;
    } finally {
      Object.assign(hooks, outer);
    }
  }
}
