import {
  WORLD_CONTACT_NUMBERS, WORLD_KEY_NAMES, WORLD_PARTING_NUMBERS, WORLD_SIDE_NAMES, WORLD_SOLVER_NAMES, WORLD_WALL_NAMES,
  WorldKey, WorldOperation,
} from "../boundary.js";
import { Body, type BodyOptions, type TrackOptions } from "./body.js";
import { choose, given, group, knownKeys, number, rectangle, refuse, text, vector } from "./check.js";
import { ask, bridge, handleFor, hooks, offerWithText, release } from "./core.js";
import { Joint, type JointOptions, type PulleyOptions } from "./joint.js";
import { type Filter, Query } from "./query.js";
import { Roster } from "./roster.js";
import { Snapshot } from "./snapshot.js";
import { type Rect, rows, vec, type Vec2, type Vec2Like } from "./vectors.js";

// This is TypeScript's own declaration, so that the types work with or without its library `esnext.disposable`.
declare global {
  interface SymbolConstructor {
    readonly dispose: unique symbol;
  }
}

/** An edge of a world's area. */
export type Side = "left" | "right" | "top" | "bottom";
/** What an edge does: it bounces a body, wraps it to the opposite edge, or lets it go. */
export type Wall = "bounce" | "wrap" | "none";
/** A body, or the wall on a side. */
export type Other = Body | Side;

/** The keys of a scene's `[world]`. Each is a property of the `World` too, which says what it means. */
export interface WorldOptions {
  solver?: "exact" | "rigid";
  area?: Rect;
  walls?: Wall | Partial<Record<Side, Wall>>;
  gravity?: Vec2Like;
  wind?: Vec2Like;
  bounce?: number;
  friction?: number;
  attraction?: number;
  coulomb?: number;
  electric?: Vec2Like;
  magnetic?: number;
}

/** The end of a lasting contact: the two came apart, or one was paused or removed. */
export interface Parting {
  /** One of the two. */
  a: Body;
  /** The other. A wall is always here. */
  b: Other;
}

/** An impact, the beginning of a contact that lasts, or a body entering a sensor. */
export interface Contact extends Parting {
  /** When it happened, on the world's clock. */
  time: number;
  /** Where they touched. */
  point: Vec2;
  /** The direction from `a` into `b`, of length 1. */
  normal: Vec2;
  /** The momentum that passed between them, along the normal. */
  impulse: number;
  /** Whether the two stay together. Nothing more is then reported until their `Parting`. */
  lasting: boolean;
}

/** Where a ray, or a shape that is cast, first touches a body. */
export interface RayHit {
  body: Body;
  /** The point on its outline. */
  point: Vec2;
  /** The direction out of it there, of length 1. */
  normal: Vec2;
  /** How far the ray or the shape had come. */
  distance: number;
}

const OPTIONS = ["solver", ...WORLD_KEY_NAMES];

/** Bodies among walls, in pixels and seconds, with y down. Its memory is freed when it is collected. */
export class World {
  /** @internal */
  readonly handle = handleFor(this);
  /** @internal */
  roster = new Roster();
  /** `"exact"` by default. `"rigid"` brings shapes that tumble, and needs the import `carom/rigid`. */
  readonly solver: "exact" | "rigid";
  /** The first keys are the walls'. No key is used twice, even after a restore, so no object stands for another's body. */
  #nextKey: number = WORLD_SIDE_NAMES.length;
  #isFreed = false;

  /** Makes an empty world, or throws an error that names the wrong value. */
  constructor({ solver, ...options }?: WorldOptions);
  constructor(options: WorldOptions = {}) {
    const settings = given("a world's options", options, OPTIONS);
    const { solver = "exact" } = options;
    this.#ask(WorldOperation.Create, choose("solver", (this.solver = solver), WORLD_SOLVER_NAMES));
    for (const [key, value] of settings) Reflect.set(this, key, value);
    // A step of no time reports a value that is out of range.
    this.step(0);
  }

  /** What the walls enclose: `[0, 0, 640, 480]` by default. Bodies that are left outside are brought just inside. */
  get area(): Rect {
    const [left, top, width, height] = this.#read(WorldKey.Area);
    return [left, top, width, height];
  }

  set area(area: Rect) { this.#set(WorldKey.Area, ...rectangle("area", area)); }

  /** What each edge does, set for all sides or for some. A side that isn't named bounces. */
  get walls(): Record<Side, Wall> {
    const walls = this.#read(WorldKey.Walls).map((wall, side) => [WORLD_SIDE_NAMES[side], WORLD_WALL_NAMES[wall]]);
    return Object.fromEntries(walls);
  }

  set walls(walls: Wall | Partial<Record<Side, Wall>>) {
    if (typeof walls !== "string") knownKeys("`walls` by side", walls, WORLD_SIDE_NAMES);
    const wall = (side: Side): number =>
      typeof walls === "string" ? choose("walls", walls, WORLD_WALL_NAMES) : choose(`walls.${side}`, walls[side] ?? "bounce", WORLD_WALL_NAMES);
    this.#set(WorldKey.Walls, ...WORLD_SIDE_NAMES.map(wall));
  }

  /** The acceleration that every body has, in px/s², to ±10⁹. There is none by default. */
  get gravity(): Vec2 { return vec(this.#read(WorldKey.Gravity)); }
  set gravity(gravity: Vec2Like) { this.#set(WorldKey.Gravity, ...vector("gravity", gravity)); }
  /** The air's velocity in px/s, which acts through each body's drag. There is none by default. */
  get wind(): Vec2 { return vec(this.#read(WorldKey.Wind)); }
  set wind(wind: Vec2Like) { this.#set(WorldKey.Wind, ...vector("wind", wind)); }
  /** That of bodies with none of their own, from 0 to 1: 1 by default. */
  get bounce(): number { return this.#read(WorldKey.Bounce)[0]; }
  set bounce(bounce: number) { this.#set(WorldKey.Bounce, number("bounce", bounce)); }
  /** That of bodies with none of their own, from 0 to 100: 0 by default. */
  get friction(): number { return this.#read(WorldKey.Friction)[0]; }
  set friction(friction: number) { this.#set(WorldKey.Friction, number("friction", friction)); }
  /** G, by which all bodies pull each other with a force G·m₁·m₂/r²: 0 by default. */
  get attraction(): number { return this.#read(WorldKey.Attraction)[0]; }
  set attraction(attraction: number) { this.#set(WorldKey.Attraction, number("attraction", attraction)); }
  /** k, by which all charges push each other with a force k·q₁·q₂/r²: 0 by default. Exact solver only. */
  get coulomb(): number { return this.#read(WorldKey.Coulomb)[0]; }
  set coulomb(coulomb: number) { this.#set(WorldKey.Coulomb, number("coulomb", coulomb)); }
  /** An even field E, which gives each charge a force q·E. Exact solver only. */
  get electric(): Vec2 { return vec(this.#read(WorldKey.Electric)); }
  set electric(field: Vec2Like) { this.#set(WorldKey.Electric, ...vector("electric", field)); }
  /** An even field B out of the screen, in which a positive charge circles clockwise at q·B/m radians a second. Exact solver only. */
  get magnetic(): number { return this.#read(WorldKey.Magnetic)[0]; }
  set magnetic(field: number) { this.#set(WorldKey.Magnetic, number("magnetic", field)); }

  /** The end of the latest step, in seconds. */
  get time(): number {
    return this.#ask(WorldOperation.Time)[0];
  }

  /** In the order to draw them: by rising `layer`, and then as they were added. */
  get bodies(): Body[] {
    return this.#ask(WorldOperation.Bodies).map((key) => this.roster.body(key));
  }

  /** In the order that they were made. */
  get joints(): Joint[] {
    return this.#ask(WorldOperation.Joints).map((key) => this.roster.joints.get(key)!);
  }

  /** What met in the latest step, in order of time. A body here may have been removed since. */
  get contacts(): Contact[] {
    return this.#contacts(WorldOperation.Contacts);
  }

  /** Those with `a` in the first group and `b` in the second. Bodies that have been removed are left out. */
  contactsBetween(first: number, second: number): (Contact & { b: Body })[] {
    return this.#contacts(WorldOperation.ContactsBetween, group("first", first), group("second", second)) as (Contact & { b: Body })[];
  }

  /** What this body met in the latest step, in order of time. */
  met(body: Body): Other[] {
    this.#keyOf("body", body);
    return this.contacts.flatMap(({ a, b }) => (a === body ? [b] : b === body ? [a] : []));
  }

  /** The lasting contacts that ended in the latest step, or through changes made before it. A body here may have been removed. */
  get partings(): Parting[] {
    return rows(this.#ask(WorldOperation.Partings), WORLD_PARTING_NUMBERS).map(([a, b]) => ({ a: this.roster.body(a), b: this.roster.other(b) }));
  }

  /** A digest of all its motion in 16 hexadecimal digits, which is the same as in Rust. */
  get stateHash(): string {
    return this.#ask(WorldOperation.Hash).map((half) => half.toString(16).padStart(8, "0")).join("");
  }

  /** @internal */
  get isFreed(): boolean {
    return this.#isFreed;
  }

  /** Adds a body, or throws an error that names the wrong value. */
  add(options: BodyOptions): Body;
  /** The same for an arc or a curve. */
  add(options: TrackOptions): Body;
  add(options: BodyOptions | TrackOptions): Body {
    const key = this.#nextKey++;
    const body = new Body(this, key, options);
    this.roster.bodies.set(key, body);
    return body;
  }

  /** Joins two bodies as they stand, or throws an error that says what is wrong. */
  join(options: JointOptions): Joint;
  /** The same for a rope over a pulley. */
  join(options: PulleyOptions): Joint;
  join(options: JointOptions | PulleyOptions): Joint {
    const key = this.#nextKey++;
    const joint = new Joint(this, key, options);
    this.roster.joints.set(key, joint);
    return joint;
  }

  /** Moves on by so many seconds, up to 3,600, or by a game's step. It throws if a value out of range was set since the last. */
  step(step: number | { time: number; dt: number }): void {
    const { time, dt } = typeof step === "number" ? { time: this.time, dt: step } : Object(step);
    if (typeof time !== "number" || typeof dt !== "number") refuse("step", step, "a number of seconds or a game's step");
    hooks.onStep?.(this);
    this.roster.keepGone(this.#ask(WorldOperation.Step, time, dt));
  }

  /** Gives a name to a number, a body or a list of bodies, for formulas. To define it again changes the forces that use it. */
  define(name: string, meaning: number | Body | readonly Body[]): void {
    text("name", name);
    if (typeof meaning === "number") {
      bridge.offer(name);
      return void this.#ask(WorldOperation.DefineNumber, meaning);
    }
    const keys = Array.from(Array.isArray(meaning) ? meaning : [meaning], (body) => {
      if (body instanceof Body) return body.keyIn(this);
      throw new Error(`\`${name}\` must be defined as a number, a body or a list of bodies`);
    });
    offerWithText(keys, name);
    this.#ask(WorldOperation.DefineBodies, keys.length);
  }

  /** Moves on to the true time at which a formula holds, by `seconds` at most, and says whether it came to hold. */
  stepUntil(seconds: number, condition: string): boolean {
    bridge.offer(text("condition", condition));
    return this.#wait(WorldOperation.StepUntil, number("seconds", seconds)) > 0;
  }

  /** Moves on to just after the next contact, by `seconds` at most, and gives it: any, or a body's, or that body's with another. */
  stepUntilContact(seconds: number, body?: Body, other?: Other): Contact | undefined {
    const keys = [body == null ? NaN : this.#keyOf("body", body), other == null ? NaN : this.#keyOf("other", other)];
    const index = this.#wait(WorldOperation.StepUntilContact, number("seconds", seconds), ...keys);
    return Number.isNaN(index) ? undefined : this.contacts[index];
  }

  /** Those of its bodies that pass a filter, to ask about. The cost of a question grows with what is near. */
  query(filter: Filter = {}): Query {
    return new Query(this, filter);
  }

  /** The bodies that hold a point, front first. Like the next two, it sees sensors and paused bodies, and no wall. */
  bodiesAt(point: Vec2Like): Body[] {
    return this.query().bodiesAt(point);
  }

  /** The bodies that reach into an area, front first. */
  bodiesIn(area: Rect): Body[] {
    return this.query().bodiesIn(area);
  }

  /** What a straight line enters, nearest first. A body that it starts in is left out. */
  ray(from: Vec2Like, to: Vec2Like): RayHit[] {
    return this.query().ray(from, to);
  }

  /** Throws at once if a value out of range has been set, as the next `step` would. */
  check(): void {
    this.#ask(WorldOperation.Check);
  }

  /** Everything about the world, down to the forces in its contacts. */
  snapshot(): Snapshot {
    return new Snapshot(this);
  }

  /**
   * Goes back to one of its own snapshots, after which the same calls give the same run, to the bit. Bodies and joints that
   * were removed since work again, and those that were added since read as removed.
   */
  restore(snapshot: Snapshot): void {
    if (!(snapshot instanceof Snapshot)) refuse("snapshot", snapshot, "what `world.snapshot()` gave");
    snapshot.applyTo(this);
  }

  /** Frees its memory now, where the collector would wait until the script rests. Its bodies and joints read as removed, and any other use throws. */
  free(): void {
    release(this);
    [this.#isFreed, this.roster] = [true, new Roster()];
  }

  /** The same, for `using`. */
  [Symbol.dispose](): void {
    this.free();
  }

  #keyOf(name: string, other: unknown): number {
    if (typeof other === "string") return choose("a side", other, WORLD_SIDE_NAMES);
    return other instanceof Body ? other.keyIn(this) : refuse(name, other, "a body or a side");
  }

  /** Steps until something happens, and gives the outcome. */
  #wait(operation: WorldOperation, ...numbers: readonly number[]): number {
    hooks.onStep?.(this);
    const [outcome, ...gone] = this.#ask(operation, ...numbers);
    this.roster.keepGone(gone);
    return outcome;
  }

  #contacts(operation: WorldOperation, ...numbers: readonly number[]): Contact[] {
    const { roster } = this;
    return rows(this.#ask(operation, ...numbers), WORLD_CONTACT_NUMBERS).map(([a, b, time, x, y, across, down, impulse, lasting]) =>
      ({ a: roster.body(a), b: roster.other(b), time, point: vec([x, y]), normal: vec([across, down]), impulse, lasting: lasting > 0 }));
  }

  #read(key: WorldKey): number[] {
    return this.#ask(WorldOperation.Read, key);
  }

  #set(key: WorldKey, ...numbers: readonly number[]): void {
    this.#ask(WorldOperation.Set, key, ...numbers);
  }

  #ask(operation: WorldOperation, ...numbers: readonly number[]): number[] {
    return ask("world", this.handle, operation, ...numbers);
  }
}
