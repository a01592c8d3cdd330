import { finite, finiteVector, knownKeys, text } from "./check.js";
import type { Frame } from "./game.js";
import type { Step } from "./step.js";
import { vec, type Vec2, type Vec2Like } from "./vectors.js";

/** What particles are like. */
export interface ParticleOptions {
  /** The range of their first speeds: `[40, 160]` by default. */
  speed?: readonly [number, number];
  /** The range of their lives, in seconds: `[0.3, 0.7]` by default. */
  life?: readonly [number, number];
  /** The middle of the fan that they leave in: 0 by default. */
  direction?: number;
  /** The fan's width: 2π by default. */
  spread?: number;
  /** Their acceleration. */
  gravity?: Vec2Like;
  /** As a body's. */
  drag?: number;
  /** At birth, and at death: `[3, 0]` by default. */
  radius?: readonly [number, number];
  /** The same for their opacity: `[1, 1]` by default. */
  alpha?: readonly [number, number];
  /** A CSS colour: orange by default. */
  color?: string;
  /** They are drawn as this, on a square as wide as their discs would be. */
  image?: CanvasImageSource;
}

type Pair = readonly [number, number];

interface Particle {
  born: number;
  life: number;
  position: Pair;
  velocity: Pair;
}

/** The most at once. Past that, the oldest go. */
const MOST = 100_000;

const mix = ([from, to]: Pair, share: number): number => from * (1 - share) + to * share;

/** Sparks, dust or smoke. They meet nothing and need no updating. Their chance is their own, so they change nothing else in a run. */
export class Particles {
  /** The middle of the fan, for those still to come. */
  direction: number;
  readonly #looks: { radius: Pair; alpha: Pair; color: string; image?: CanvasImageSource };
  readonly #motion: { speed: Pair; life: Pair; spread: number; gravity: Pair; drag: number };
  /** Oldest first. */
  #particles: Particle[] = [];
  /** The state of Park and Miller's random source. */
  #state = 20_260_101;
  /** The share of a particle that a stream is yet to give. */
  #owed = 0;

  constructor(options: ParticleOptions = {}) {
    knownKeys("the options of `Particles`", options, ["speed", "life", "direction", "spread", "gravity", "drag", "radius", "alpha", "color", "image"]);
    const { speed = [40, 160], life = [0.3, 0.7], direction = 0, spread = 2 * Math.PI, gravity = [0, 0], drag = 0 } = options;
    const { radius = [3, 0], alpha = [1, 1], color = "orange", image } = options;
    this.direction = finite("direction", direction);
    this.#looks = { radius: finiteVector("radius", radius), alpha: finiteVector("alpha", alpha), color: text("color", color), image };
    this.#motion = {
      speed: finiteVector("speed", speed), life: finiteVector("life", life), spread: finite("spread", spread), gravity: finiteVector("gravity", gravity), drag: finite("drag", drag),
    };
  }

  /** Makes so many at once, as this step starts. There are at most 100,000, and past that the oldest go. */
  burst(step: Step, at: Vec2Like, count: number): void {
    const { time } = step;
    this.#add(time, at, Math.min(finite("count", count), MOST), () => time);
  }

  /** Makes so many a second, evenly through this step. Call it in each step for which the stream runs. */
  stream(step: Step, at: Vec2Like, rate: number): void {
    const [{ time, dt }, before] = [step, this.#owed];
    const due = Math.min(MOST, Math.max(0, finite("rate", rate) * dt));
    this.#owed = (before + due) % 1;
    this.#add(time, at, Math.floor(before + due), (n) => time + (dt * (n + 1 - before)) / due);
  }

  /** Where those that are alive at a moment are, each with the share of its life that has gone. */
  at(time: number): { position: Vec2; share: number }[] {
    const { gravity, drag } = this.#motion;
    return this.#particles.filter(({ born, life }) => time >= born && time - born < life).map(({ born, life, position, velocity }) => {
      // x = x₀ + v·s + g·(t − s)/k, where s = (1 − e⁻ᵏᵗ)/k.
      const age = time - born;
      const coast = drag * age < 1e-6 ? age : -Math.expm1(-drag * age) / drag;
      const fall = drag * age < 1e-6 ? (age * age) / 2 : (age - coast) / drag;
      return { position: vec(position.map((start, axis) => start + velocity[axis] * coast + gravity[axis] * fall)), share: age / life };
    });
  }

  /** Draws them as they are at the frame's moment. */
  draw(context: CanvasRenderingContext2D, frame: Frame): void {
    const [{ radius, alpha, color, image }, outer] = [this.#looks, context.globalAlpha];
    context.save();
    context.fillStyle = color;
    for (const { position: { x, y }, share } of this.at(finite("frame.time", frame?.time))) {
      const reach = Math.max(0, mix(radius, share));
      context.globalAlpha = outer * mix(alpha, share);
      context.beginPath();
      if (image) context.drawImage(image, x - reach, y - reach, 2 * reach, 2 * reach);
      else context.arc(x, y, reach, 0, 2 * Math.PI);
      context.fill();
    }
    context.restore();
  }

  #add(now: number, at: Vec2Like, count: number, birth: (n: number) => number): void {
    const [position, { speed, life, spread }, all] = [finiteVector("at", at), this.#motion, this.#particles];
    const chance = (): number => (this.#state = (this.#state * 48271) % 0x7fffffff) / 0x7fffffff;
    for (let n = 0; n < count; n++) {
      const [angle, length] = [this.direction + spread * (chance() - 0.5), mix(speed, chance())];
      all.push({ born: birth(n), life: mix(life, chance()), position, velocity: [length * Math.cos(angle), length * Math.sin(angle)] });
    }
    const firstAlive = all.findIndex((it) => it.born + it.life > now);
    all.splice(0, Math.max(firstAlive < 0 ? all.length : firstAlive, all.length - MOST));
  }
}
