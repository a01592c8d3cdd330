import type { Body } from "./body.js";
import { ask, bridge } from "./core.js";
import { choose, parts, vec, type Vec2, type Vec2Like } from "./vectors.js";
import type { World } from "./world.js";

export type JointKind = "pin" | "rod" | "rope" | "spring";

/** The keys of a scene's `[[joint]]`, with angles in radians. */
export interface JointOptions {
  kind: JointKind;
  bodies: readonly [Body, Body];
  /** Where a pin goes through both: the smaller body's centre by default. */
  at?: Vec2Like;
  /** Where any other kind holds each body, from its position and before it is turned. */
  anchors?: readonly [Vec2Like, Vec2Like];
  /** How far a pin lets the second body turn against the first. */
  limits?: readonly [number, number];
  length?: number;
  stiffness?: number;
  damping?: number;
  /** The spin that a pin gives the second body against the first. */
  motor?: number;
  /** The most that the motor has. */
  torque?: number;
  /** Whether the two still meet. They do, except on a pin. */
  collide?: boolean;
}

// `script/joint.rs` numbers these in this order.
const KINDS = ["pin", "rod", "rope", "spring"] as const;
const KEYS = ["at", "anchors", "limits", "length", "stiffness", "damping", "motor", "torque", "collide"];
const enum Do { Add, Read, Length, Motor, Remove }

/** A key's number, and its value as four numbers. */
function setting([key, value]: [string, unknown]): number[] {
  const number = choose("a joint's key", key, KEYS);
  const numbers = key === "anchors" ? (value as Vec2Like[]).flatMap(parts) : number < 3 ? parts(value as Vec2Like) : [Number(value)];
  return [number, ...[0, 1, 2, 3].map((n) => numbers[n])];
}

/** A joint in a world, from `world.join`. Reading one that has been removed throws. */
export class Joint {
  readonly kind: JointKind;
  readonly bodies: readonly [Body, Body];
  readonly #world: World;
  readonly #key: number;

  /** @internal */
  constructor(world: World, key: number, { kind, bodies, ...settings }: JointOptions) {
    [this.#world, this.#key, this.kind, this.bodies] = [world, key, kind, bodies];
    if (bodies?.length !== 2) throw new Error("a joint needs two `bodies`");
    const numbers = [choose("a joint's kind", kind, KINDS), ...bodies.map((body) => body.keyIn(world))];
    bridge.offer(Object.entries(settings).filter(([, value]) => value !== undefined).flatMap(setting));
    this.#ask(Do.Add, ...numbers);
  }

  get length(): number { return this.#ask(Do.Read)[4]; }
  set length(length: number) { this.#ask(Do.Length, length); }
  /** With none, the pin turns freely. */
  get motor(): number | undefined { return this.#ask(Do.Read)[5]; }
  set motor(spin: number | undefined) { this.#ask(Do.Motor, spin ?? 0, Number(spin !== undefined)); }

  /** Where it holds each body: at a time within the latest step, such as a frame's, or else at its end. */
  ends(time = NaN): [Vec2, Vec2] {
    const numbers = this.#ask(Do.Read, time);
    return [vec(numbers), vec(numbers.slice(2))];
  }

  /** Takes it out of its world, if it is still there. */
  remove(): void {
    this.#ask(Do.Remove);
    this.#world.forgetJoint(this.#key);
  }

  #ask(operation: Do, ...numbers: readonly number[]): number[] {
    return ask("joint", this.#world.handle, operation, this.#key, ...numbers);
  }
}
