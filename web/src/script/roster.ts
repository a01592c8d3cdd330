import { WORLD_SIDE_NAMES } from "../boundary.js";
import type { Body } from "./body.js";
import type { Joint } from "./joint.js";
import type { Other } from "./world.js";

/** The objects that a world's keys stand for. It mirrors a `Place` of `web/wasm/script`. */
export class Roster {
  readonly bodies: Map<number, Body>;
  readonly joints: Map<number, Joint>;
  /** Bodies that were removed, while contacts or partings may name them. */
  #gone: Map<number, Body>;

  /** A copy of another, or else an empty one. */
  constructor(other?: Roster) {
    this.bodies = new Map(other?.bodies);
    this.joints = new Map(other?.joints);
    this.#gone = new Map(other && other.#gone);
  }

  body(key: number): Body {
    return this.bodies.get(key) ?? this.#gone.get(key)!;
  }

  other(key: number): Other {
    return WORLD_SIDE_NAMES[key] ?? this.body(key);
  }

  /** Removes a body, and its joints with it. */
  remove(key: number): void {
    const body = this.body(key);
    this.#gone.set(key, body);
    this.bodies.delete(key);
    for (const [joint, { bodies }] of this.joints) if (bodies.includes(body)) this.joints.delete(joint);
  }

  /** Forgets every removed body but these. */
  keepGone(keys: readonly number[]): void {
    this.#gone = new Map(keys.map((key) => [key, this.body(key)]));
  }
}
