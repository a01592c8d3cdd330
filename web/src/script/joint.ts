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
  /** Of a rope that snaps taut: 0 by default. */
  bounce?: number;
  stiffness?: number;
  damping?: number;
  /** The spin that a pin gives the second body against the first. */
  motor?: number;
  /** The most that the motor has. */
  torque?: number;
  /** Whether the two still meet. They do, except on a pin. */
  collide?: boolean;
}

/** The same for a rope that runs over a pulley. */
export interface PulleyOptions extends Pick<JointOptions, "bodies" | "anchors" | "length" | "bounce" | "collide"> {
  kind: "pulley";
  /** The two fixed points that it runs over, from the first body to the second. */
  over: readonly [Vec2Like, Vec2Like];
}

// `script/joint.rs` numbers these in this order.
const KINDS = ["pin", "rod", "rope", "spring", "pulley"] as const;
const SETTABLE = ["length", "stiffness", "damping", "motor"] as const;
const KEYS = [...SETTABLE, "torque", "bounce", "collide", "at", "limits", "anchors", "over"];
const READINGS = [...SETTABLE, "span", "tension", "ends", "forces", "over"] as const;
const enum Do { Add, Read, Set, Remove }

const pair = (numbers: number[]): [Vec2, Vec2] => [vec(numbers), vec(numbers.slice(2))];

/** A key's number, and its value as four numbers. */
function setting([key, value]: [string, unknown]): number[] {
  const number = choose("a joint's key", key, KEYS);
  const numbers = key === "anchors" || key === "over" ? (value as Vec2Like[]).flatMap(parts)
    : key === "at" || key === "limits" ? parts(value as Vec2Like) : [Number(value)];
  return [number, ...[0, 1, 2, 3].map((n) => numbers[n])];
}

/** A joint in a world, from `world.join`. Reading one that has been removed throws. */
export class Joint {
  /** A pulley is a rope that runs `over` something. */
  readonly kind: JointKind;
  readonly bodies: readonly [Body, Body];
  readonly #world: World;
  readonly #key: number;
  readonly #isPulley: boolean;

  /** @internal */
  constructor(world: World, key: number, { kind, bodies, ...settings }: JointOptions | PulleyOptions) {
    [this.#world, this.#key, this.bodies, this.#isPulley] = [world, key, bodies, kind === "pulley"];
    this.kind = kind === "pulley" ? "rope" : kind;
    if (bodies?.length !== 2) throw new Error("a joint needs two `bodies`");
    const numbers = [choose("a joint's kind", kind, KINDS), ...bodies.map((body) => body.keyIn(world))];
    bridge.offer(Object.entries(settings).filter(([, value]) => value !== undefined).flatMap(setting));
    this.#ask(Do.Add, ...numbers);
  }

  /** Its length when it is neither stretched nor slack. */
  get length(): number { return this.#read("length")[0]; }
  set length(length: number) { this.#set("length", length); }
  get stiffness(): number { return this.#read("stiffness")[0]; }
  set stiffness(stiffness: number) { this.#set("stiffness", stiffness); }
  get damping(): number { return this.#read("damping")[0]; }
  set damping(damping: number) { this.#set("damping", damping); }
  /** With none, the pin turns freely. */
  get motor(): number | undefined { return this.#read("motor")[0]; }
  set motor(spin: number | undefined) { this.#set("motor", spin); }

  /** The two points that a pulley's rope runs over. */
  get over(): [Vec2, Vec2] | undefined {
    return this.#isPulley ? pair(this.#read("over")) : undefined;
  }

  /** Where it holds each body: at a time within the latest step, such as a frame's, or else at its end. */
  ends(time = NaN): [Vec2, Vec2] {
    return pair(this.#read("ends", time));
  }

  /** The length that it spans then, which for a pulley is the whole way over it. */
  span(time = NaN): number {
    return this.#read("span", time)[0];
  }

  /** How hard it pulls then, which is negative where it pushes. Under the rigid solver only a spring's is known. */
  tension(time = NaN): number {
    return this.#read("tension", time)[0];
  }

  /** Its force on each body then. Under the rigid solver only a spring's are known. */
  forces(time = NaN): [Vec2, Vec2] {
    return pair(this.#read("forces", time));
  }

  /** Takes it out of its world, if it is still there. */
  remove(): void {
    this.#ask(Do.Remove);
    this.#world.forgetJoint(this.#key);
  }

  #read(reading: (typeof READINGS)[number], time = NaN): number[] {
    return this.#ask(Do.Read, READINGS.indexOf(reading), time);
  }

  #set(key: (typeof SETTABLE)[number], value: number | undefined): void {
    this.#ask(Do.Set, SETTABLE.indexOf(key), value ?? NaN, Number(value !== undefined));
  }

  #ask(operation: Do, ...numbers: readonly number[]): number[] {
    return ask("joint", this.#world.handle, operation, this.#key, ...numbers);
  }
}
