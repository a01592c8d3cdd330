import { askStep, Do } from "./step.js";
import { type Rect, vec, type Vec2 } from "./vectors.js";

/** A seeded random source. */
export class Random {
  /** From `low` up to `high`. */
  range(low: number, high: number): number { return askStep(Do.Range, low, high)[0]; }
  /** From `low` to `high`, both included. */
  integer(low: number, high: number): number { return askStep(Do.Integer, low, high)[0]; }
  chance(probability: number): boolean { return this.range(0, 1) < probability; }
  pick<T>(choices: readonly T[]): T | undefined { return choices[this.integer(0, choices.length - 1)]; }
  pointIn(area: Rect): Vec2 { return vec(askStep(Do.PointIn, ...area)); }
  /** A vector of this length, in any direction. */
  direction(length = 1): Vec2 { return vec(askStep(Do.Direction, length)); }
  /** A vector of this length, along one of the four diagonals. */
  diagonal(length = 1): Vec2 { return vec(askStep(Do.Diagonal, length)); }
}
