import { Body, type BodyOptions, type TrackOptions } from "./body.js";
import { ask, bridge, handleFor, hooks, offerWithText } from "./core.js";
import { Joint, type JointOptions, type PulleyOptions } from "./joint.js";
import { choose, parts, type Rect, rows, vec, type Vec2, type Vec2Like } from "./vectors.js";

export type Side = "left" | "right" | "top" | "bottom";
export type Wall = "bounce" | "wrap" | "none";
/** A body, or the wall on a side. */
export type Other = Body | Side;

/** The keys of a scene's `[world]`. */
export interface WorldOptions {
  /** `"rigid"` brings shapes that tumble, and needs the import `carom/rigid`. */
  solver?: "exact" | "rigid";
  /** What the walls enclose: `[0, 0, 640, 480]` by default. */
  area?: Rect;
  /** For all sides or for some. They bounce by default. */
  walls?: Wall | Partial<Record<Side, Wall>>;
  gravity?: Vec2Like;
  wind?: Vec2Like;
  bounce?: number;
  friction?: number;
  attraction?: number;
  coulomb?: number;
  electric?: Vec2Like;
  /** Out of the screen, so that a positive charge circles clockwise. */
  magnetic?: number;
}

export interface Parting {
  a: Body;
  b: Other;
}

export interface Contact extends Parting {
  time: number;
  point: Vec2;
  normal: Vec2;
  impulse: number;
  /** Whether the two stay together. */
  lasting: boolean;
}

export interface RayHit {
  body: Body;
  point: Vec2;
  normal: Vec2;
  distance: number;
}

// `script/world.rs` numbers these in this order.
const SIDES = ["left", "right", "top", "bottom"] as const;
const WALLS = ["bounce", "wrap", "none"] as const;
const KEYS = ["area", "walls", "gravity", "wind", "bounce", "friction", "attraction", "coulomb", "electric", "magnetic"] as const;
const enum Do { Read, Set, Step, Time, Hash, Bodies, Contacts, Partings, At, In, Ray, Joints, Rigid, Define, Until, UntilContact }

/** Bodies among walls, in pixels and seconds, with y down. Its memory is freed when it is collected. */
export class World {
  /** @internal */
  readonly handle = handleFor(this);
  readonly solver: "exact" | "rigid";
  readonly #joints = new Map<number, Joint>();
  readonly #bodies = new Map<number, Body>();
  /** Bodies that were removed, while contacts or partings may name them. */
  #gone = new Map<number, Body>();
  /** Those before the first body's are the walls'. */
  #lastKey = SIDES.length - 1;

  constructor({ solver = "exact", ...options }: WorldOptions = {}) {
    if (choose("a solver", (this.solver = solver), ["exact", "rigid"]) > 0) this.#ask(Do.Rigid);
    for (const [key, value] of Object.entries(options)) {
      choose("a world's key", key, [...KEYS, "solver"]);
      if (value !== undefined) Reflect.set(this, key, value);
    }
    // A step of no time reports a value that is out of range.
    this.step(0);
  }

  get area(): Rect {
    const [left, top, width, height] = this.#read("area");
    return [left, top, width, height];
  }

  set area(area: Rect) { this.#set("area", area); }

  get walls(): Record<Side, Wall> {
    const [left, right, top, bottom] = this.#read("walls").map((wall) => WALLS[wall]);
    return { left, right, top, bottom };
  }

  set walls(walls: Wall | Partial<Record<Side, Wall>>) {
    if (typeof walls !== "string") Object.keys(walls).forEach((side) => choose("a side", side, SIDES));
    this.#set("walls", SIDES.map((side) => choose("a wall", typeof walls === "string" ? walls : (walls[side] ?? "bounce"), WALLS)));
  }

  get gravity(): Vec2 { return vec(this.#read("gravity")); }
  set gravity(gravity: Vec2Like) { this.#set("gravity", parts(gravity)); }
  get wind(): Vec2 { return vec(this.#read("wind")); }
  set wind(wind: Vec2Like) { this.#set("wind", parts(wind)); }
  get bounce(): number { return this.#read("bounce")[0]; }
  set bounce(bounce: number) { this.#set("bounce", [bounce]); }
  get friction(): number { return this.#read("friction")[0]; }
  set friction(friction: number) { this.#set("friction", [friction]); }
  get attraction(): number { return this.#read("attraction")[0]; }
  set attraction(attraction: number) { this.#set("attraction", [attraction]); }
  get coulomb(): number { return this.#read("coulomb")[0]; }
  set coulomb(coulomb: number) { this.#set("coulomb", [coulomb]); }
  get electric(): Vec2 { return vec(this.#read("electric")); }
  set electric(field: Vec2Like) { this.#set("electric", parts(field)); }
  get magnetic(): number { return this.#read("magnetic")[0]; }
  set magnetic(field: number) { this.#set("magnetic", [field]); }

  /** The end of the latest step. */
  get time(): number {
    return this.#ask(Do.Time)[0];
  }

  /** In the order to draw them. */
  get bodies(): Body[] {
    return this.#ask(Do.Bodies).map((key) => this.#body(key));
  }

  get joints(): Joint[] {
    return this.#ask(Do.Joints).map((key) => this.#joints.get(key)!);
  }

  /** What met in the latest step, in order of time. */
  get contacts(): Contact[] {
    return rows(this.#ask(Do.Contacts), 9).map(([a, b, time, x, y, across, down, impulse, lasting]) =>
      ({ a: this.#body(a), b: this.other(b), time, point: vec([x, y]), normal: vec([across, down]), impulse, lasting: lasting > 0 }));
  }

  /** What this body met in the latest step, in order of time. */
  met(body: Body): Other[] {
    return this.contacts.flatMap(({ a, b }) => (a === body ? [b] : b === body ? [a] : []));
  }

  /** What ended a lasting contact in the latest step. */
  get partings(): Parting[] {
    return rows(this.#ask(Do.Partings), 2).map(([a, b]) => ({ a: this.#body(a), b: this.other(b) }));
  }

  /** A digest of all its motion, which is the same as in Rust. */
  get stateHash(): string {
    return this.#ask(Do.Hash).map((half) => half.toString(16).padStart(8, "0")).join("");
  }

  /** Adds a body, or throws an error that names the wrong value. */
  add(options: BodyOptions): Body;
  add(options: TrackOptions): Body;
  add(options: BodyOptions | TrackOptions): Body {
    const body = new Body(this, ++this.#lastKey, options);
    this.#bodies.set(this.#lastKey, body);
    return body;
  }

  /** Joins two bodies as they stand, or throws an error that says what is wrong. */
  join(options: JointOptions): Joint;
  join(options: PulleyOptions): Joint;
  join(options: JointOptions | PulleyOptions): Joint {
    const joint = new Joint(this, ++this.#lastKey, options);
    this.#joints.set(this.#lastKey, joint);
    return joint;
  }

  /** Moves on by so many seconds, or by a game's step. It throws if a wrong value was set since the last. */
  step(step: number | { time: number; dt: number }): void {
    hooks.stepped?.push(this);
    this.#keepGone(this.#ask(Do.Step, ...(typeof step === "number" ? [this.time, step] : [step.time, step.dt])));
  }

  /** Gives a name to a number, a body or a list of bodies, for formulas. To define it again changes the forces that use it. */
  define(name: string, meaning: number | Body | readonly Body[]): void {
    const key = (body: unknown): number => {
      if (body instanceof Body) return body.keyIn(this);
      throw new Error(`\`${name}\` must be defined as a number, a body or a list of bodies`);
    };
    const numbers = typeof meaning === "number" ? [meaning] : [meaning].flat().map(key);
    offerWithText(numbers, name);
    this.#ask(Do.Define, numbers.length, Number(typeof meaning !== "number"));
  }

  /** Moves on to the true time at which a formula holds, by `seconds` at most, and says whether it came to hold. */
  stepUntil(seconds: number, condition: string): boolean {
    bridge.offer(String(condition));
    return this.#wait(Do.Until, seconds) > 0;
  }

  /** Moves on to just after the next contact, by `seconds` at most, and gives it: any, or a body's, or that body's with another. */
  stepUntilContact(seconds: number, body?: Body, other?: Other): Contact | undefined {
    const keys = [body, other].map((it) => (typeof it === "string" ? choose("a side", it, SIDES) : (it?.keyIn(this) ?? NaN)));
    const index = this.#wait(Do.UntilContact, seconds, ...keys);
    return index < 0 ? undefined : this.contacts[index];
  }

  bodiesAt(point: Vec2Like): Body[] {
    return this.#ask(Do.At, ...parts(point)).map((key) => this.#body(key));
  }

  bodiesIn(area: Rect): Body[] {
    return this.#ask(Do.In, ...area).map((key) => this.#body(key));
  }

  /** What a straight line meets, nearest first. */
  ray(from: Vec2Like, to: Vec2Like): RayHit[] {
    return rows(this.#ask(Do.Ray, ...parts(from), ...parts(to)), 6).map(([key, x, y, across, down, distance]) =>
      ({ body: this.#body(key), point: vec([x, y]), normal: vec([across, down]), distance }));
  }

  /** @internal */
  other(key: number): Other {
    return SIDES[key] ?? this.#body(key);
  }

  /** @internal */
  forget(key: number): boolean {
    const body = this.#body(key);
    this.#gone.set(key, body);
    for (const [joint, { bodies }] of this.#joints) if (bodies.includes(body)) this.forgetJoint(joint);
    return this.#bodies.delete(key);
  }

  /** @internal */
  forgetJoint(key: number): void {
    this.#joints.delete(key);
  }

  /** Steps until something happens, and gives the outcome. */
  #wait(operation: Do, ...numbers: readonly number[]): number {
    hooks.stepped?.push(this);
    const [outcome, ...named] = this.#ask(operation, ...numbers);
    this.#keepGone(named);
    return outcome;
  }

  #keepGone(named: readonly number[]): void {
    this.#gone = new Map(named.map((key) => [key, this.#body(key)]));
  }

  #body(key: number): Body {
    return this.#bodies.get(key) ?? this.#gone.get(key)!;
  }

  #read(key: (typeof KEYS)[number]): number[] {
    return this.#ask(Do.Read, KEYS.indexOf(key));
  }

  #set(key: (typeof KEYS)[number], numbers: readonly number[]): void {
    this.#ask(Do.Set, KEYS.indexOf(key), ...numbers);
  }

  #ask(operation: Do, ...numbers: readonly number[]): number[] {
    return ask("world", this.handle, operation, ...numbers);
  }
}
