import { ask, bridge, offerWithText } from "./core.js";
import { choose, parts, type Rect, rows, vec, type Vec2, type Vec2Like } from "./vectors.js";
import type { Other, World } from "./world.js";

/** The part of a circle about a body's position that lies between two angles. */
export interface Arc {
  radius: number;
  from: number;
  to: number;
}

/** A circle's radius, a rectangle's width and height, or the points of a line or a polygon. */
export type Shape = { circle: number } | { rect: Vec2Like } | { line: readonly Vec2Like[] } | { polygon: readonly Vec2Like[] };

/** A force along x and y. Each part is a number or a formula, as in `["-k * x", 0]`. */
export type ForceLaw = readonly [number | string, number | string] | { readonly x: number | string; readonly y: number | string };

/** The keys of a scene's `[[body]]`, with angles in radians as a canvas takes them. */
export type BodyOptions = Shape & {
  /** Its centre: the middle of the world by default. */
  position?: Vec2Like;
  velocity?: Vec2Like;
  acceleration?: Vec2Like;
  /** Its formulas may use `time`, its own `x`, `y`, `vx`, `vy` and `mass`, and what the world has defined. */
  force?: ForceLaw;
  angle?: number;
  spin?: number;
  mass?: number;
  bounce?: number;
  friction?: number;
  drag?: number;
  quadraticDrag?: number;
  charge?: number;
  /** It slides only along this line. */
  axis?: "x" | "y" | number;
  layer?: number;
  collide?: "all" | "walls" | "none";
  paused?: boolean;
  torque?: number;
  turns?: boolean;
  fixed?: boolean;
  driven?: boolean;
  oneWay?: boolean;
  sensor?: boolean;
  /** From 0 to 63. */
  group?: number;
  /** The groups that it passes through. */
  ignore?: readonly number[];
};

/** The same for an arc, or a smooth curve through points. */
export type TrackOptions = ({ arc: Arc } | { curve: readonly Vec2Like[] }) & Pick<BodyOptions, keyof BodyOptions>;

/** A body at one time. */
export interface Moment {
  position: Vec2;
  velocity: Vec2;
  angle: number;
}

// `script/body.rs` numbers these in this order.
const SHAPES = ["circle", "rect", "line", "polygon", "arc", "curve"];
const KEYS = [
  "position", "velocity", "acceleration", "angle", "spin", "mass", "bounce", "friction", "drag", "layer", "collide",
  "paused", "torque", "quadraticDrag", "charge", "axis", "turns", "fixed", "driven", "oneWay", "sensor", "group", "ignore", "force",
] as const;
const COLLIDE = ["all", "walls", "none"] as const;
const enum Do { Add, Read, Contains, Touching, Ground, Bounds, Set, Impulse, Force, ImpulseAt, Torque, Inertia, MoveTo, TurnTo, Outline, Forces, SetForce, Remove }

/** A key's number, and its value as two numbers. */
function setting(key: string, value: unknown): number[] {
  const number = choose("a body's key", key, [...KEYS, ...SHAPES]);
  if (key === "collide") return [number, choose(key, value, COLLIDE), 0];
  if (key === "axis" && typeof value !== "number") return [number, (choose(key, value, ["x", "y"]) * Math.PI) / 2, 0];
  return [number, ...(number < 3 ? parts(value as Vec2Like) : [Number(value), 0])];
}

/** The numbers that give a shape of this kind. */
function measures(kind: string, size: unknown): readonly number[] {
  if (kind === "circle") return [Number(size)];
  if (kind === "rect") return parts(size as Vec2Like);
  if (kind === "arc") return (["radius", "from", "to"] as const).map((key) => (size as Arc)[key]);
  return (size as Vec2Like[]).flatMap(parts);
}

/** A force's two parts as text, with a zero between. */
function formulas(force: ForceLaw): string {
  const both: unknown[] = Array.isArray(force) ? force : ["x", "y"].map((axis) => Reflect.get(Object(force), axis));
  if (both.length === 2 && both.every((part) => typeof part === "number" || typeof part === "string")) return both.join("\0");
  throw new Error(`force is ${JSON.stringify(force)}; it must be [x, y], each a number or a formula`);
}

/** A body in a world, from `world.add`. Reading one that has been removed throws. */
export class Body {
  /** What it was made as. */
  /** A track's is a line through enough of its points to draw it. */
  readonly shape: Readonly<Shape>;
  readonly #world: World;
  readonly #key: number;

  /** @internal */
  constructor(world: World, key: number, options: BodyOptions | TrackOptions) {
    const given = Object.entries(options).filter(([, value]) => value !== undefined);
    const shapes = given.filter(([name]) => SHAPES.includes(name));
    if (shapes.length !== 1) throw new Error(`a body needs just one of: ${SHAPES.join(", ")}`);
    const [[kind, size]] = shapes as [[string, unknown]];
    const numbers = measures(kind, size);
    const settings = given.filter(([name]) => name !== kind && name !== "force").flatMap(([name, value]) =>
      name === "ignore" ? (value as number[]).flatMap((group) => setting(name, group)) : setting(name, value));
    [this.#world, this.#key] = [world, key];
    offerWithText([...numbers, ...settings], options.force === undefined ? "" : formulas(options.force));
    this.#ask(Do.Add, SHAPES.indexOf(kind), numbers.length, numbers.length + settings.length);
    this.shape = kind === "arc" || kind === "curve" ? { line: rows(this.#ask(Do.Outline), 2).map(vec) } : ({ [kind]: size } as Shape);
  }

  get position(): Vec2 { return vec(this.#read("position")); }
  set position(position: Vec2Like) { this.#set("position", position); }
  get velocity(): Vec2 { return vec(this.#read("velocity")); }
  set velocity(velocity: Vec2Like) { this.#set("velocity", velocity); }
  /** Its own, apart from gravity. */
  get acceleration(): Vec2 { return vec(this.#read("acceleration")); }
  set acceleration(acceleration: Vec2Like) { this.#set("acceleration", acceleration); }
  get angle(): number { return this.#read("angle")[0]; }
  set angle(angle: number) { this.#set("angle", angle); }
  get spin(): number { return this.#read("spin")[0]; }
  set spin(spin: number) { this.#set("spin", spin); }
  get mass(): number { return this.#read("mass")[0]; }
  set mass(mass: number) { this.#set("mass", mass); }
  get bounce(): number { return this.#read("bounce")[0]; }
  set bounce(bounce: number) { this.#set("bounce", bounce); }
  get friction(): number { return this.#read("friction")[0]; }
  set friction(friction: number) { this.#set("friction", friction); }
  get drag(): number { return this.#read("drag")[0]; }
  set drag(drag: number) { this.#set("drag", drag); }
  get layer(): number { return this.#read("layer")[0]; }
  set layer(layer: number) { this.#set("layer", layer); }
  get collide(): "all" | "walls" | "none" { return COLLIDE[this.#read("collide")[0]]; }
  set collide(collide: "all" | "walls" | "none") { this.#set("collide", collide); }
  get paused(): boolean { return this.#read("paused")[0] > 0; }
  set paused(paused: boolean) { this.#set("paused", paused); }
  get torque(): number { return this.#read("torque")[0]; }
  set torque(torque: number) { this.#set("torque", torque); }
  get quadraticDrag(): number { return this.#read("quadraticDrag")[0]; }
  set quadraticDrag(drag: number) { this.#set("quadraticDrag", drag); }
  get charge(): number { return this.#read("charge")[0]; }
  set charge(charge: number) { this.#set("charge", charge); }

  /** What its own force comes to. It is zero under the rigid solver. Two zeros take it away. */
  get force(): Vec2 {
    return this.ownForce();
  }

  set force(force: ForceLaw) {
    bridge.offer(formulas(force));
    this.#ask(Do.SetForce);
  }

  /** The angle of the line that it slides along, if it has one. */
  get axis(): number | undefined {
    return this.#read("axis")[0];
  }

  /** Its moment of inertia about its centre of mass. */
  get inertia(): number {
    return this.#ask(Do.Inertia)[0];
  }

  get speed(): number {
    const { x, y } = this.velocity;
    return Math.sqrt(x * x + y * y);
  }

  /** The upright box around it. */
  get bounds(): Rect {
    const [left, top, width, height] = this.#ask(Do.Bounds);
    return [left, top, width, height];
  }

  /** The bodies and walls that it rests against. */
  get touching(): Other[] {
    return this.#ask(Do.Touching).map((code) => this.#world.other(code));
  }

  /** What it stands on, if anything. */
  get ground(): Other | undefined {
    return this.#ask(Do.Ground).map((code) => this.#world.other(code))[0];
  }

  /** The body at a time within the latest step, such as a frame's. */
  at(time: number): Moment {
    return { position: vec(this.#read("position", time)), velocity: vec(this.#read("velocity", time)), angle: this.#read("angle", time)[0] };
  }

  /** How its lasting contacts push it: at a time within the latest step, or else at its end. It is zero under the rigid solver. */
  normalForce(time = NaN): Vec2 {
    return vec(this.#ask(Do.Forces, time));
  }

  /** The same for the friction on it. */
  frictionForce(time = NaN): Vec2 {
    return vec(this.#ask(Do.Forces, time).slice(2));
  }

  /** The same for its own `force`. */
  ownForce(time = NaN): Vec2 {
    return vec(this.#ask(Do.Forces, time).slice(4));
  }

  contains(point: Vec2Like): boolean {
    return this.#ask(Do.Contains, ...parts(point))[0] > 0;
  }

  /** Sends a fixed or driven body there during the next step, pushing what is in its way. Any other is put there at once. */
  moveTo(position: Vec2Like): void {
    this.#ask(Do.MoveTo, ...parts(position));
  }

  /** The same for its angle. */
  turnTo(angle: number): void {
    this.#ask(Do.TurnTo, angle);
  }

  /** Adds to its momentum. Struck `at` a point off its centre, a body that turns spins too. */
  applyImpulse(impulse: Vec2Like, at?: Vec2Like): void {
    this.#ask(at ? Do.ImpulseAt : Do.Impulse, ...parts(impulse), ...(at ? parts(at) : []));
  }

  /** Pushes it during the next step. */
  applyForce(force: Vec2Like): void {
    this.#ask(Do.Force, ...parts(force));
  }

  /** Turns it during the next step. */
  applyTorque(torque: number): void {
    this.#ask(Do.Torque, torque);
  }

  /** @internal */
  keyIn(world: World): number {
    if (world !== this.#world) throw new Error("the body is in another world");
    return this.#key;
  }

  /** Takes it out of its world with its joints, if it is still there. */
  remove(): void {
    if (this.#world.forget(this.#key)) this.#ask(Do.Remove);
  }

  #read(key: (typeof KEYS)[number], time = NaN): number[] {
    return this.#ask(Do.Read, KEYS.indexOf(key), time);
  }

  #set(key: (typeof KEYS)[number], value: unknown): void {
    this.#ask(Do.Set, ...setting(key, value));
  }

  #ask(operation: Do, ...numbers: readonly number[]): number[] {
    return ask("body", this.#world.handle, operation, this.#key, ...numbers);
  }
}
