import { JOINT_KEY_NAMES, JOINT_TYPE_NAMES, JointKey, JointOperation, JointReading } from "../boundary.js";
import { Body } from "./body.js";
import { choose, flag, given, list, moment, number, refuse, vector, vectors } from "./check.js";
import { ask, bridge } from "./core.js";
import { vec, type Vec2, type Vec2Like } from "./vectors.js";
import type { World } from "./world.js";

/** A pin is a hinge, a rod keeps a distance, a rope can go slack, and a spring follows Hooke's law. */
export type JointKind = "pin" | "rod" | "rope" | "spring";

/** The keys of a scene's `[[joint]]`, with angles in radians. Those with no note here are properties of the `Joint`. */
export interface JointOptions {
  kind: JointKind;
  bodies: readonly [Body, Body];
  length?: number;
  stiffness?: number;
  damping?: number;
  motor?: number;
  /** Where a pin goes through both: the smaller body's centre by default. */
  at?: Vec2Like;
  /** Where any other kind holds each body, from its position and before it is turned: the centres by default. */
  anchors?: readonly [Vec2Like, Vec2Like];
  /** The least and the most that a pin lets the second body turn against the first, from where they are joined. */
  limits?: readonly [number, number];
  /** Of a rope that snaps taut, from 0 to 1: 0 by default. Any more needs the exact solver. */
  bounce?: number;
  /** The most that the motor has. There is no limit by default. */
  torque?: number;
  /** Whether the two still meet. They do, except on a pin. */
  collide?: boolean;
}

/** The same for a rope that runs over a pulley. Exact solver only. */
export interface PulleyOptions extends Pick<JointOptions, "bodies" | "anchors" | "length" | "bounce" | "collide"> {
  kind: "pulley";
  /** The two fixed points that it runs over, from the first body to the second. */
  over: readonly [Vec2Like, Vec2Like];
}

const KEYS: readonly string[] = JOINT_KEY_NAMES;
const OPTIONS = ["kind", "bodies", ...KEYS];

const pair = (numbers: number[]): [Vec2, Vec2] => [vec(numbers), vec(numbers.slice(2))];

/** An option as its key, and its value as four numbers. */
function setting([name, value]: [string, unknown]): number[] {
  const key: JointKey = KEYS.indexOf(name);
  switch (key) {
    case JointKey.Anchors: case JointKey.Over:
      return [key, ...vectors(name, value, "two points", 2)];
    case JointKey.At:
      return [key, ...vector(name, value), 0, 0];
    case JointKey.Limits:
      return [key, ...vector(name, value, "[min, max]"), 0, 0];
    case JointKey.Collide:
      return [key, Number(flag(name, value)), 0, 0, 0];
    default:
      return [key, number(name, value), 0, 0, 0];
  }
}

/** A joint in a world, from `world.join`. To read or change one that has been removed throws. */
export class Joint {
  /** A pulley is a rope that runs `over` something. */
  readonly kind: JointKind;
  /** The two that it joins. */
  readonly bodies: readonly [Body, Body];
  readonly #world: World;
  readonly #key: number;
  readonly #isPulley: boolean;

  /** @internal */
  constructor(world: World, key: number, options: JointOptions | PulleyOptions) {
    const settings = given("a joint's options", options, OPTIONS).filter(([name]) => KEYS.includes(name)).flatMap(setting);
    const { kind, bodies } = options;
    const [first, second] = list("bodies", bodies, "two bodies", 2);
    if (!(first instanceof Body && second instanceof Body)) refuse("bodies", bodies, "two bodies");
    [this.#world, this.#key, this.bodies, this.#isPulley] = [world, key, [first, second], kind === "pulley"];
    this.kind = kind === "pulley" ? "rope" : kind;
    bridge.offer(settings);
    this.#ask(JointOperation.Add, choose("kind", kind, JOINT_TYPE_NAMES), first.keyIn(world), second.keyIn(world));
  }

  /** Its length when it is neither stretched nor slack, to 10⁶: what it spans as it is made, by default. A pin's is 0. */
  get length(): number { return this.#read(JointReading.Length)[0]; }
  set length(length: number) { this.#ask(JointOperation.SetLength, number("length", length)); }
  /** A spring's force for each pixel that it is stretched. By default it swings 1.5 times a second. */
  get stiffness(): number { return this.#read(JointReading.Stiffness)[0]; }
  set stiffness(stiffness: number) { this.#ask(JointOperation.SetStiffness, number("stiffness", stiffness)); }
  /** A spring's force against each px/s of stretching: 0 by default. */
  get damping(): number { return this.#read(JointReading.Damping)[0]; }
  set damping(damping: number) { this.#ask(JointOperation.SetDamping, number("damping", damping)); }

  /** The radians a second by which a pin turns the second body against the first. With none, it turns freely. */
  get motor(): number | undefined {
    return this.#read(JointReading.Motor)[0];
  }

  set motor(spin: number | undefined) {
    if (spin === undefined) this.#ask(JointOperation.RemoveMotor);
    else this.#ask(JointOperation.SetMotor, number("motor", spin));
  }

  /** The two points that a pulley's rope runs over. */
  get over(): [Vec2, Vec2] | undefined {
    return this.#isPulley ? pair(this.#read(JointReading.Over)) : undefined;
  }

  /** Whether it is out of its world, by itself or with one of its bodies. This never throws. */
  get removed(): boolean {
    return !this.#world.roster.joints.has(this.#key);
  }

  /** Where it holds each body: at a time within the latest step, such as a frame's, or else at its end. */
  ends(time?: number): [Vec2, Vec2] {
    return pair(this.#read(JointReading.Ends, time));
  }

  /** The length that it spans then, which for a pulley is the whole way over it. */
  span(time?: number): number {
    return this.#read(JointReading.Span, time)[0];
  }

  /** How hard it pulls then, which is negative where it pushes. Under the rigid solver only a spring's is known. */
  tension(time?: number): number {
    return this.#read(JointReading.Tension, time)[0];
  }

  /** Its force on each body then. Under the rigid solver only a spring's are known. */
  forces(time?: number): [Vec2, Vec2] {
    return pair(this.#read(JointReading.Forces, time));
  }

  /** Takes it out of its world, if it is still there. */
  remove(): void {
    if (this.#world.roster.joints.delete(this.#key)) this.#ask(JointOperation.Remove);
  }

  #read(reading: JointReading, time?: number): number[] {
    return this.#ask(JointOperation.Read, reading, moment(time));
  }

  #ask(operation: JointOperation, ...numbers: readonly number[]): number[] {
    return ask("joint", this.#world.handle, operation, this.#key, ...numbers);
  }
}
