import { KitOperation } from "../boundary.js";
import { finite, finiteRectangle, finiteVector, knownKeys, refuse } from "./check.js";
import { ask } from "./core.js";
import type { Frame } from "./game.js";
import type { Step } from "./step.js";
import { type Rect, vec, type Vec2, type Vec2Like } from "./vectors.js";

/** How a camera behaves. */
export interface CameraOptions {
  /** An area of the world that it never shows past, however it is moved, zoomed or shaken. */
  bounds?: Rect;
  /** The seconds by which it trails what it follows: 0 by default. */
  lag?: number;
  /** The canvas's units to one of the world's: 1 by default. */
  zoom?: number;
}

type Pair = readonly [number, number];

/** The seconds that a shake lasts, and how fast it swings along x and y, in radians a second. */
const [SHAKE_SECONDS, SHAKE_RATES] = [0.4, [71, 93]];

const each = (part: (axis: 0 | 1) => number): Pair => [part(0), part(1)];

/** A view of a world that is larger than the canvas. It moves as Rust's does. */
export class Camera {
  readonly #bounds?: Rect;
  readonly #lag: number;
  #zoom = 1;
  #size: Pair = [640, 480];
  /** Until it is moved, it shows the world just as the canvas would. */
  #center?: Pair;
  /** Where it was as it last followed something, and that step's start and length. */
  #before?: [center: Pair, start: number, seconds: number];
  #shake: [strength: number, time: number] = [0, 0];

  constructor(options: CameraOptions = {}) {
    knownKeys("a camera's options", options, ["bounds", "lag", "zoom"]);
    const { bounds, lag = 0, zoom = 1 } = options;
    [this.#bounds, this.#lag, this.zoom] = [bounds === undefined ? bounds : finiteRectangle("bounds", bounds), finite("lag", lag), zoom];
  }

  /** The canvas's units to one of the world's. */
  get zoom(): number { return this.#zoom; }
  set zoom(zoom: number) { this.#zoom = finite("zoom", zoom) > 0 ? zoom : refuse("zoom", zoom, "over 0"); }

  /** The point of the world in the middle of the canvas. When set, it jumps there, and so does the next `follow`. */
  get center(): Vec2 { return vec(this.#confined(this.#center, this.#size)); }
  set center(center: Vec2Like) { [this.#center, this.#before] = [finiteVector("center", center), undefined]; }

  /** Moves towards a point in the course of this step. The first call jumps there. */
  follow(step: Step, target: Vec2Like): void {
    const [to, { time, dt, size }] = [finiteVector("target", target), step];
    this.#size = [size.x, size.y];
    const from = this.#confined(this.#before ? this.#center : to, this.#size);
    // Browsers differ in the last bit of `Math.exp`, and a game may aim through its camera.
    const left = this.#lag > 0 ? ask("kit", 0, KitOperation.Exp, -dt / this.#lag)[0] : 0;
    [this.#before, this.#center] = [[from, time, dt], this.#confined(each((axis) => to[axis] * (1 - left) + from[axis] * left), this.#size)];
  }

  /** Shakes by up to so many of the canvas's units, for 0.4 s. A weaker shake doesn't cut a stronger one short. */
  shake(step: Step, strength: number): void {
    if (finite("strength", strength) > this.#shaking(step.time)) this.#shake = [strength, step.time];
  }

  /** Where a point on the canvas, such as the pointer, is in the world. */
  toWorld(step: Step, point: Vec2Like): Vec2 {
    const [at, size] = [finiteVector("point", point), finiteVector("size", step.size)];
    const center = this.#confined(this.#center, size);
    return vec(each((axis) => center[axis] + (at[axis] - size[axis] / 2) / this.#zoom));
  }

  /** Calls `draw` with the context in the world's units, as seen at the frame's moment, and then puts it back as it was. */
  show(context: CanvasRenderingContext2D, frame: Frame, draw: () => void): void {
    const size = finiteVector("frame.size", frame?.size);
    const end = this.#confined(this.#center, size);
    const [from, start, seconds] = this.#before ?? [end, 0, 0];
    const share = seconds > 0 ? Math.min(1, Math.max(0, (frame.time - start) / seconds)) : 1;
    const swing = (axis: 0 | 1): number => (Math.sin(SHAKE_RATES[axis] * (frame.time - this.#shake[1])) * this.#shaking(frame.time)) / this.#zoom;
    const [x, y] = this.#confined(each((axis) => from[axis] * (1 - share) + end[axis] * share + swing(axis)), size);
    context.save();
    context.transform(this.#zoom, 0, 0, this.#zoom, size[0] / 2 - x * this.#zoom, size[1] / 2 - y * this.#zoom);
    try {
      draw();
    } finally {
      context.restore();
    }
  }

  #shaking(time: number): number {
    const left = Math.min(1, Math.max(0, 1 - (time - this.#shake[1]) / SHAKE_SECONDS));
    return this.#shake[0] * left * left;
  }

  #confined(center: Pair | undefined, size: Pair): Pair {
    const bounds = this.#bounds;
    return each((axis) => {
      const wanted = center?.[axis] ?? size[axis] / 2;
      if (!bounds) return wanted;
      const [middle, play] = [bounds[axis] + bounds[axis + 2] / 2, Math.max(0, bounds[axis + 2] - size[axis] / this.#zoom) / 2];
      return Math.min(middle + play, Math.max(middle - play, wanted));
    });
  }
}
