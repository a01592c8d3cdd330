import { KitOperation } from "../boundary.js";
import { number, refuse } from "./check.js";
import { ask } from "./core.js";
import { checkedSeed } from "./game.js";

/** A smooth random field, from −1 to 1, whose hills are about 1 apart. It gives the same numbers as in Rust. */
export class Noise {
  readonly #settings: [seed: number, octaves: number];

  /** Each of up to 16 octaves adds detail of half the size and half the height. */
  constructor(seed = 0, octaves = 1) {
    if (!(Number.isInteger(octaves) && octaves >= 1 && octaves <= 16)) refuse("octaves", octaves, "a whole number from 1 to 16");
    this.#settings = [checkedSeed(seed), octaves];
  }

  /** Its value at a point. */
  at(x: number, y = 0, z = 0): number {
    return ask("kit", 0, KitOperation.Noise, ...this.#settings, number("x", x), number("y", y), number("z", z))[0];
  }
}
