import { StepOperation as Do } from "../boundary.js";
import { finite, rectangle, refuse } from "./check.js";
import { askStep } from "./module.js";
import { type Rect, vec, type Vec2 } from "./vectors.js";

/** A seeded random source. */
export class Random {
  /** From `low` up to `high`. */
  range(low: number, high: number): number {
    return askStep(Do.Range, finite("range's `low`", low), finite("range's `high`", high))[0];
  }

  /** From `low` to `high`, both included. */
  integer(low: number, high: number): number {
    return askStep(Do.Integer, finite("integer's `low`", low), finite("integer's `high`", high))[0];
  }

  /** True with this probability, from 0 to 1. */
  chance(probability: number): boolean {
    return finite("probability", probability) > this.range(0, 1);
  }

  /** One of the choices, each as likely as the next, unless there are none. */
  pick<T>(choices: readonly T[]): T | undefined {
    return choices?.length >= 0 ? choices[this.integer(0, choices.length - 1)] : refuse("choices", choices, "a list");
  }

  /** A point drawn evenly from the area. */
  pointIn(area: Rect): Vec2 {
    return vec(askStep(Do.PointIn, ...rectangle("area", area).map((side) => finite("a side of `area`", side))));
  }

  /** A vector of this length, in any direction. */
  direction(length = 1): Vec2 {
    return vec(askStep(Do.Direction, finite("length", length)));
  }

  /** A vector of this length, along one of the four diagonals. */
  diagonal(length = 1): Vec2 {
    return vec(askStep(Do.Diagonal, finite("length", length)));
  }
}
