import { ask } from "./core.js";
import { Input } from "./input.js";
import { Random } from "./random.js";
import { vec, type Vec2 } from "./vectors.js";

/** `script/step.rs` numbers these in this order. */
export const enum Do {
  Clock, SetPaused, SetTimeScale, Quit,
  Switch, Click, Pointer, Pointers, Wheel, Text, Arrows, Wasd, Stick, Focused,
  Range, Integer, PointIn, Direction, Diagonal,
}

export const askStep = (operation: Do, ...numbers: readonly number[]): number[] => ask("step", 0, operation, ...numbers);

/** What a game is told at each step, and what it may ask of its loop. It is good only during `update`. */
export class Step {
  readonly input = new Input();
  /** The game's random source, which gives the same numbers as in Rust. */
  readonly random = new Random();

  /** When the step starts on the game's clock, in seconds. */
  get time(): number { return askStep(Do.Clock)[0]; }
  /** Its length on that clock, which is zero while paused. */
  get dt(): number { return askStep(Do.Clock)[1]; }
  /** The canvas's size. It changes only under `resize: "fill"`. */
  get size(): Vec2 { return vec(askStep(Do.Clock).slice(2)); }
  /** Whether the game's clock is stopped. A paused game still gets steps and input. */
  get paused(): boolean { return askStep(Do.Clock)[4] > 0; }
  set paused(paused: boolean) { askStep(Do.SetPaused, Number(paused)); }
  /** The game's seconds to a real one, from 0 to 1,000. */
  get timeScale(): number { return askStep(Do.Clock)[5]; }
  set timeScale(scale: number) { askStep(Do.SetTimeScale, scale); }

  /** Ends the game after this step. */
  quit(): void {
    askStep(Do.Quit);
  }
}
