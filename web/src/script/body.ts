import { BODY_COLLIDE_NAMES, BODY_KEY_NAMES, BODY_SHAPE_NAMES, BodyKey, BodyOperation, BodyShape } from "../boundary.js";
import { axes, choose, finite, finiteVector, flag, given, knownKeys, list, moment, number, refuse, vector, vectors } from "./check.js";
import { ask, bridge, offerWithText } from "./core.js";
import { type Rect, rows, vec, type Vec2, type Vec2Like } from "./vectors.js";
import type { Other, World } from "./world.js";

/** The part of a circle about a body's position that lies between two angles. From 0 to π is a bowl. */
export interface Arc {
  radius: number;
  from: number;
  to: number;
}

/** A circle's radius, a rectangle's width and height, or the points of a line or a polygon about its position. A line is always fixed. */
export type Shape = { circle: number } | { rect: Vec2Like } | { line: readonly Vec2Like[] } | { polygon: readonly Vec2Like[] };

/** A force along x and y. Each part is a number or a formula, as in `["-k * x", 0]`. */
export type ForceLaw = readonly [number | string, number | string] | { readonly x: number | string; readonly y: number | string };

/** What a body that walks can get over. */
export interface Gait {
  /** The highest step that it walks up, or down without falling: a quarter of its height by default. */
  step?: number;
  /** The steepest slope that it stands on, in radians: 50° by default, and 80° at most. */
  slope?: number;
}

/** The keys of a scene's `[[body]]`, with angles in radians as a canvas takes them. Those with no note here are properties of the `Body`. */
export type BodyOptions = Shape & {
  /** Its centre: the middle of the world by default, and `[0, 0]` for a line or a track. */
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
  layer?: number;
  collide?: "all" | "walls" | "none";
  paused?: boolean;
  torque?: number;
  /** It slides only along this line, which a number gives by its angle. Exact solver only. */
  axis?: "x" | "y" | number;
  /** Whether contacts and joints make it spin. By default they do only on a pin, or under the rigid solver. */
  turns?: boolean;
  /** Nothing moves it, not even a wall. */
  fixed?: boolean;
  /** It keeps its velocity and pushes others, as a paddle does. Only walls stop it. */
  driven?: boolean;
  /** For a fixed or driven body: it stops only what lands on it from above. */
  oneWay?: boolean;
  /** Bodies pass through it, and each entry is a contact. */
  sensor?: boolean;
  group?: number;
  /** The groups that it passes through. */
  ignore?: readonly number[];
  /** Makes this `rect` a character, which can `walk`, `jump` and `dropThrough`. Exact solver only. */
  walks?: boolean | Gait;
  tag?: unknown;
};

/** The same for an arc, or a smooth curve through up to 2,000 points. Both are fixed. */
export type TrackOptions = ({ arc: Arc } | { curve: readonly Vec2Like[] }) & Pick<BodyOptions, keyof BodyOptions>;

/** A body at one time. */
export interface Moment {
  position: Vec2;
  velocity: Vec2;
  angle: number;
}

const SHAPES: readonly string[] = BODY_SHAPE_NAMES;
const KEYS: readonly string[] = BODY_KEY_NAMES;
const OPTIONS = [...SHAPES, ...KEYS, "force", "tag"];
const ARC = ["radius", "from", "to"] as const;

/** A key's value, as two numbers. */
function encode(key: BodyKey, value: unknown): [number, number] {
  const name = BODY_KEY_NAMES[key];
  switch (key) {
    case BodyKey.Position: case BodyKey.Velocity: case BodyKey.Acceleration:
      return vector(name, value);
    case BodyKey.Paused: case BodyKey.Turns: case BodyKey.Fixed: case BodyKey.Driven: case BodyKey.OneWay: case BodyKey.Sensor:
      return [Number(flag(name, value)), 0];
    case BodyKey.Collide:
      return [choose(name, value, BODY_COLLIDE_NAMES), 0];
    case BodyKey.Axis:
      if (value === "x" || value === "y") return [value === "x" ? 0 : Math.PI / 2, 0];
      return [typeof value === "number" ? value : refuse("the axis", value, '"x", "y" or an angle'), 0];
    case BodyKey.Ignore:
      return [number("a group in `ignore`", value), 0];
    case BodyKey.Walks: {
      if (value !== true) knownKeys("`walks`, unless it is true or false,", value, ["step", "slope"]);
      const part = (key: keyof Gait): number => ((value as Gait)[key] === undefined ? NaN : finite(`walks.${key}`, (value as Gait)[key]));
      return [part("step"), part("slope")];
    }
    default:
      return [number(name, value), 0];
  }
}

/** An option as its key and its value, which `ignore` repeats for each group. */
function setting([name, value]: [string, unknown]): number[] {
  const key: BodyKey = KEYS.indexOf(name);
  if (key === BodyKey.Walks && value === false) return [];
  return (key === BodyKey.Ignore ? list(name, value, "a list of groups") : [value]).flatMap((each) => [key, ...encode(key, each)]);
}

/** The numbers that give a shape of this kind. */
function measures(shape: BodyShape, size: unknown): number[] {
  const name = BODY_SHAPE_NAMES[shape];
  switch (shape) {
    case BodyShape.Circle:
      return [number(name, size)];
    case BodyShape.Rect:
      return vector(name, size, "[width, height]");
    case BodyShape.Arc:
      if (typeof size !== "object" || size === null) refuse(name, size, "{ radius, from, to }");
      return ARC.map((key) => number(`arc.${key}`, (size as Arc)[key]));
    case BodyShape.Line: case BodyShape.Polygon: case BodyShape.Curve:
      return vectors(name, size, "a list of points");
  }
}

/** @internal The one shape among these entries: its kind, and the numbers that give it. */
export function shapeAmong(entries: [string, unknown][], owner: string): [BodyShape, number[]] {
  const shapes = entries.filter(([name]) => SHAPES.includes(name));
  if (shapes.length !== 1) throw new Error(`${owner} needs just one of: ${SHAPES.join(", ")}`);
  const shape: BodyShape = SHAPES.indexOf(shapes[0][0]);
  return [shape, measures(shape, shapes[0][1])];
}

/** A force's two parts as text, with a zero between. */
function formulas(force: unknown): string {
  const both = axes(force);
  if (both.length === 2 && both.every((part) => typeof part === "number" || typeof part === "string")) return both.join("\0");
  return refuse("the force", force, "[x, y], each a number or a formula");
}

/** A body in a world, from `world.add`. To read or change one that has been removed throws. */
export class Body {
  /** What it was made as. An arc's or a curve's is a `line`, through enough of its points to draw it. */
  readonly shape: Readonly<Shape>;
  /** Anything of the game's own, such as a name or an object with its health. A snapshot doesn't hold it. */
  tag: unknown;
  readonly #world: World;
  readonly #key: number;

  /** @internal */
  constructor(world: World, key: number, options: BodyOptions | TrackOptions) {
    const entries = given("a body's options", options, OPTIONS);
    const [[shape, numbers], { force, tag }] = [shapeAmong(entries, "a body"), options];
    const settings = entries.filter(([name]) => KEYS.includes(name)).flatMap(setting);
    [this.#world, this.#key, this.tag] = [world, key, tag];
    offerWithText([...numbers, ...settings], force === undefined ? "" : formulas(force));
    this.#ask(BodyOperation.Add, shape, numbers.length, numbers.length + settings.length);
    const isTrack = shape === BodyShape.Arc || shape === BodyShape.Curve;
    this.shape = isTrack ? { line: rows(this.#ask(BodyOperation.Outline), 2).map(vec) } : ({ [SHAPES[shape]]: Reflect.get(options, SHAPES[shape]) } as Shape);
  }

  /** Its centre, to ±10⁹. When set, it jumps there, or to the nearest place inside the walls. */
  get position(): Vec2 { return vec(this.#read(BodyKey.Position)); }
  set position(position: Vec2Like) { this.#set(BodyKey.Position, position); }
  /** In px/s, to ±10⁷. It is exactly zero at rest and while the body is paused. */
  get velocity(): Vec2 { return vec(this.#read(BodyKey.Velocity)); }
  set velocity(velocity: Vec2Like) { this.#set(BodyKey.Velocity, velocity); }
  /** Its own in px/s², which adds to gravity, to ±10⁹. */
  get acceleration(): Vec2 { return vec(this.#read(BodyKey.Acceleration)); }
  set acceleration(acceleration: Vec2Like) { this.#set(BodyKey.Acceleration, acceleration); }
  /** How far it has turned, in radians clockwise. */
  get angle(): number { return this.#read(BodyKey.Angle)[0]; }
  set angle(angle: number) { this.#set(BodyKey.Angle, angle); }
  /** In radians a second. */
  get spin(): number { return this.#read(BodyKey.Spin)[0]; }
  set spin(spin: number) { this.#set(BodyKey.Spin, spin); }
  /** From 10⁻¹² to 10³⁰: its area by default. */
  get mass(): number { return this.#read(BodyKey.Mass)[0]; }
  set mass(mass: number) { this.#set(BodyKey.Mass, mass); }
  /** The coefficient of restitution, from 0 to 1, or to 2 for a fixed or driven body: the world's by default. */
  get bounce(): number { return this.#read(BodyKey.Bounce)[0]; }
  set bounce(bounce: number) { this.#set(BodyKey.Bounce, bounce); }
  /** The coefficient μ, from 0 to 100: the world's by default. */
  get friction(): number { return this.#read(BodyKey.Friction)[0]; }
  set friction(friction: number) { this.#set(BodyKey.Friction, friction); }
  /** It adds an acceleration of −drag·(v − wind). From 0, the default, to 10⁴ a second. */
  get drag(): number { return this.#read(BodyKey.Drag)[0]; }
  set drag(drag: number) { this.#set(BodyKey.Drag, drag); }
  /** k, which adds an acceleration of −k·|v − wind|·(v − wind). From 0, the default, to 10⁴. Exact solver only. */
  get quadraticDrag(): number { return this.#read(BodyKey.QuadraticDrag)[0]; }
  set quadraticDrag(drag: number) { this.#set(BodyKey.QuadraticDrag, drag); }
  /** What the world's `coulomb`, `electric` and `magnetic` act on: 0 by default. Exact solver only. */
  get charge(): number { return this.#read(BodyKey.Charge)[0]; }
  set charge(charge: number) { this.#set(BodyKey.Charge, charge); }
  /** A steady torque on a body that turns: 0 by default. */
  get torque(): number { return this.#read(BodyKey.Torque)[0]; }
  set torque(torque: number) { this.#set(BodyKey.Torque, torque); }
  /** A higher one comes later in `world.bodies`, and so is drawn in front: 0 by default. */
  get layer(): number { return this.#read(BodyKey.Layer)[0]; }
  set layer(layer: number) { this.#set(BodyKey.Layer, layer); }
  /** What it meets: `"all"` by default. */
  get collide(): "all" | "walls" | "none" { return BODY_COLLIDE_NAMES[this.#read(BodyKey.Collide)[0]]; }
  set collide(collide: "all" | "walls" | "none") { this.#set(BodyKey.Collide, collide); }
  /** The one collision group that it is in, a whole number from 0 to 63: 0 by default. */
  get group(): number { return this.#read(BodyKey.Group)[0]; }
  set group(group: number) { this.#set(BodyKey.Group, group); }
  /** While it is, it neither moves nor collides. It then goes on as it was going. */
  get paused(): boolean { return this.#read(BodyKey.Paused)[0] > 0; }
  set paused(paused: boolean) { this.#set(BodyKey.Paused, paused); }

  /** Its own force, which two zeros take away. It reads as the vector that it comes to, or as zero under the rigid solver. */
  get force(): Vec2 {
    return this.ownForce();
  }

  set force(force: ForceLaw) {
    bridge.offer(formulas(force));
    this.#ask(BodyOperation.SetForce);
  }

  /** The angle of the line that it slides along, if it has one. */
  get axis(): number | undefined {
    return this.#read(BodyKey.Axis)[0];
  }

  /** Its moment of inertia about its centre of mass. */
  get inertia(): number {
    return this.#ask(BodyOperation.Inertia)[0];
  }

  /** The length of its velocity. */
  get speed(): number {
    const { x, y } = this.velocity;
    return Math.sqrt(x * x + y * y);
  }

  /** The upright box around it. */
  get bounds(): Rect {
    const [left, top, width, height] = this.#ask(BodyOperation.Bounds);
    return [left, top, width, height];
  }

  /** The bodies and walls that it is in lasting contact with, sensors included. */
  get touching(): Other[] {
    return this.#ask(BodyOperation.Touching).map((key) => this.#world.roster.other(key));
  }

  /** What it stands on, if anything: a lasting contact no steeper than 60°, or for one that walks, than its `slope`. */
  get ground(): Other | undefined {
    return this.#ask(BodyOperation.Ground).map((key) => this.#world.roster.other(key))[0];
  }

  /** The direction out of that, of length 1. */
  get groundNormal(): Vec2 | undefined {
    return rows(this.#ask(BodyOperation.GroundNormal), 2).map(vec)[0];
  }

  /** Whether it is out of its world. This never throws. */
  get removed(): boolean {
    return !this.#world.roster.bodies.has(this.#key);
  }

  /** The body at a time within the latest step, such as a frame's. A time outside that gives its nearer end. */
  at(time: number): Moment {
    const then = moment(time);
    return { position: vec(this.#read(BodyKey.Position, then)), velocity: vec(this.#read(BodyKey.Velocity, then)), angle: this.#read(BodyKey.Angle, then)[0] };
  }

  /** How its lasting contacts push it: at a time within the latest step, or else at its end. It is zero under the rigid solver. */
  normalForce(time?: number): Vec2 {
    return vec(this.#ask(BodyOperation.NormalForce, moment(time)));
  }

  /** The same for the friction on it. */
  frictionForce(time?: number): Vec2 {
    return vec(this.#ask(BodyOperation.FrictionForce, moment(time)));
  }

  /** The same for its own `force`. */
  ownForce(time?: number): Vec2 {
    return vec(this.#ask(BodyOperation.OwnForce, moment(time)));
  }

  /** Whether a point of the world is inside it. */
  contains(point: Vec2Like): boolean {
    return this.#ask(BodyOperation.Contains, ...finiteVector("point", point))[0] > 0;
  }

  /** Sends a fixed or driven body there during the next step, pushing what is in its way. Any other is put there at once. */
  moveTo(position: Vec2Like): void {
    this.#ask(BodyOperation.MoveTo, ...vector("position", position));
  }

  /** The same for its angle. */
  turnTo(angle: number): void {
    this.#ask(BodyOperation.TurnTo, number("angle", angle));
  }

  /** Adds to its momentum, unless it is fixed or driven. Struck `at` a point of the world off its centre, a body that turns spins too. */
  applyImpulse(impulse: Vec2Like, at?: Vec2Like): void {
    if (at == null) this.#ask(BodyOperation.ApplyImpulse, ...vector("impulse", impulse));
    else this.#ask(BodyOperation.ApplyImpulseAt, ...vector("impulse", impulse), ...finiteVector("at", at));
  }

  /** Pushes it throughout the next step. */
  applyForce(force: Vec2Like): void {
    this.#ask(BodyOperation.ApplyForce, ...vector("force", force));
  }

  /** Turns it throughout the next step. */
  applyTorque(torque: number): void {
    this.#ask(BodyOperation.ApplyTorque, number("torque", torque));
  }

  /** For one that walks: keeps it going at this speed along x from now on, on the ground and in the air. */
  walk(speed: number): void {
    this.#ask(BodyOperation.Walk, number("speed", speed));
  }

  /** For one that walks: sends it upwards at this speed, and that of any lift under it. It does so in mid-air too. */
  jump(speed: number): void {
    this.#ask(BodyOperation.Jump, number("speed", speed));
  }

  /** For one that walks: lets it fall through the one-way body that it stands on. */
  dropThrough(): void {
    this.#ask(BodyOperation.DropThrough);
  }

  /** @internal */
  keyIn(world: World): number {
    if (world !== this.#world) throw new Error("the body is in another world");
    return this.#key;
  }

  /** Takes it out of its world with its joints, if it is still there. */
  remove(): void {
    if (this.removed) return;
    this.#ask(BodyOperation.Remove);
    this.#world.roster.remove(this.#key);
  }

  #read(key: BodyKey, time = NaN): number[] {
    return this.#ask(BodyOperation.Read, key, time);
  }

  #set(key: BodyKey, value: unknown): void {
    this.#ask(BodyOperation.Set, key, ...encode(key, value));
  }

  #ask(operation: BodyOperation, ...numbers: readonly number[]): number[] {
    return ask("body", this.#world.handle, operation, this.#key, ...numbers);
  }
}
