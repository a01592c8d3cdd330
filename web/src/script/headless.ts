import type { GameEvent } from "../events.js";
import { type Game, Loop } from "./loop.js";
import { parts, type Vec2Like } from "./vectors.js";

/** Plays a game with no page, for its tests. Input waits for the steps that follow it. */
export class Headless<G extends Game> {
  readonly #loop: Loop<G>;
  #time = 0;

  constructor(readonly game: G) {
    this.#loop = new Loop(game, 0);
  }

  /** Whether the game has quit. */
  get over(): boolean {
    return this.#loop.state.over;
  }

  /** Plays on for so many seconds, up to a day. */
  advance(seconds: number): this {
    if (!(seconds >= 0 && seconds <= 86400)) throw new Error(`the time to advance is ${seconds}; it must be from 0 to 86400`);
    this.#loop.seek((this.#time += seconds));
    return this;
  }

  send(event: GameEvent): this {
    this.#loop.send(event);
    return this;
  }

  click(at: Vec2Like): this {
    const [x, y] = parts(at);
    return this.send({ type: "pointerdown", x, y }).send({ type: "pointerup", x, y });
  }

  /** A key is named by its `KeyboardEvent.code`. */
  hold(key: string): this {
    return this.send({ type: "keydown", text: key });
  }

  release(key: string): this {
    return this.send({ type: "keyup", text: key });
  }

  press(key: string): this {
    return this.hold(key).release(key);
  }
}
