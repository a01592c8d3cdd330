import type { GameEvent, Send } from "./events.js";
import { listen } from "./listen.js";
import { Pads } from "./pads.js";
import { Tools } from "./tools.js";

/** The most pixels along a side of a game. */
const LARGEST = 16384;
/** What a game that is standing still needn't hear of. */
const FLEETING = ["pointermove", "pointerdown", "wheel", "keydown", "text"];

/** How a game stands after a frame. */
export interface State {
  over: boolean;
  drags: boolean;
  /** The step that it shows, the first and last that it can, and the steps in a second. */
  steps: number;
  first: number;
  last: number;
  rate: number;
  /** The frame's size, in the game's units. */
  size?: { x: number; y: number };
  /** The milliseconds that it took to update, and to draw. */
  timings: [number, number];
}

/** How a frame is to be shown. */
export interface View {
  /** The pixels that it must fit in. */
  width: number;
  height: number;
  /** The pixels to a CSS pixel. */
  density: number;
  speed: number;
  overlay: boolean;
}

/** A game, as a host drives it. */
export interface Playable {
  send: Send;
  /** Moves on by so many seconds, and draws. */
  frame(elapsed: number, view: View): State;
  goTo(step: number): void;
  play(): void;
  restart(): void;
  /** It has stopped for this error. */
  fail(error: unknown): void;
}

export interface Shape {
  width: number;
  height: number;
  /** Whether it takes the canvas's size, rather than being fitted to it. */
  fills: boolean;
  /** Its second size, for a phone. */
  tall?: { x: number; y: number };
}

/** Plays a game on a canvas: keeps it sized and sharp, feeds it input, and rests while nobody can see it. */
export class CanvasHost {
  readonly #end = new AbortController();
  readonly #pads = new Pads();
  readonly #tools: Tools;
  /** The canvas's content box, within its padding box. */
  #box?: DOMRectReadOnly;
  #size: [number, number];
  #paused = false;
  #inView = true;
  #request = 0;
  /** When the latest frame was, while frames follow one another. */
  #last?: number;

  constructor(readonly canvas: HTMLCanvasElement, readonly playable: Playable, readonly shape: Shape, readonly controls?: HTMLElement) {
    const { signal } = this.#end;
    const { width, height } = shape;
    this.#size = [width, height];
    this.#tools = new Tools(this);
    // With its size contained, the layout doesn't follow the pixels, which would grow it for ever.
    const containIntrinsicSize = `${width}px ${height}px`;
    const aspectRatio = `${width}/${height}`;
    Object.assign(canvas.style, { contain: "size", containIntrinsicSize, aspectRatio, objectFit: "contain" });
    if (!canvas.hasAttribute("tabindex")) canvas.tabIndex = 0;

    const sizes = new ResizeObserver(([{ contentRect }]) => {
      this.#box = contentRect;
      this.refit();
    });
    const views = new IntersectionObserver((entries) => {
      this.#inView = entries[entries.length - 1].isIntersecting;
      this.#schedule();
    });
    sizes.observe(canvas);
    views.observe(canvas);
    signal.addEventListener("abort", () => [sizes, views].forEach((observer) => observer.disconnect()));
    document.addEventListener("visibilitychange", () => this.#schedule(), { signal });
    addEventListener("resize", () => this.redraw(), { signal });
    canvas.addEventListener("contextrestored", () => this.redraw(), { signal });
    listen(canvas, controls, (event) => this.#send(event), (event) => this.#place(event), (event) => this.#tools.take(event), signal);
    this.#schedule();
  }

  get paused(): boolean {
    return this.#paused;
  }

  set paused(paused: boolean) {
    this.#paused = paused;
    this.#tools.holding &&= paused;
    this.#schedule();
  }

  /** Whether it waits to be played, and so takes no presses. */
  get waiting(): boolean {
    return this.#paused && !this.#tools.holding;
  }

  /** Tells the game the canvas's size, if it fills that, and draws it. */
  refit(): void {
    if (this.shape.fills && this.#box?.width && this.#box.height) {
      const [x, y] = [this.#box.width, this.#box.height].map((side) => Math.min(Math.max(side, 1), LARGEST));
      this.#size = [x, y];
      this.#send({ type: "resize", x, y });
    }
    this.redraw();
  }

  redraw(): void {
    this.#draw(0);
  }

  /** Stops for good, and lets go of the page. */
  stop(): void {
    this.#end.abort();
    this.#tools.hide();
    this.#schedule();
  }

  get #running(): boolean {
    return !this.#paused && this.#inView && !document.hidden && !this.#end.signal.aborted;
  }

  #schedule(): void {
    cancelAnimationFrame(this.#request);
    if (!this.#running) return void (this.#last = undefined);
    this.#request = requestAnimationFrame((now) => {
      const elapsed = (now - (this.#last ?? now)) / 1000;
      this.#last = now;
      this.#pads.poll((event) => this.#send(event), document.hasFocus());
      this.#draw(elapsed);
      this.#schedule();
    });
  }

  #draw(elapsed: number): void {
    const { width = 0, height = 0 } = this.#box ?? {};
    const { speed, overlay } = this.#tools;
    const density = devicePixelRatio;
    const state = this.attempt(() => this.playable.frame(elapsed, { width: width * density, height: height * density, density, speed, overlay }));
    if (state?.size && !this.shape.fills) this.#size = [state.size.x, state.size.y];
    if (state) this.#tools.follow(state, elapsed);
    this.canvas.style.touchAction = state?.drags ? "none" : "manipulation";
    this.#paused ||= state?.over ?? false;
  }

  #send(event: GameEvent): boolean {
    if (!this.#running && !this.#tools.holding && FLEETING.includes(event.type)) return false;
    return this.attempt(() => this.playable.send(event)) ?? false;
  }

  /** Does something to the game, unless that has stopped. An error stops it. */
  attempt<T>(act: () => T): T | undefined {
    try {
      return this.#end.signal.aborted ? undefined : act();
    } catch (error) {
      this.stop();
      this.playable.fail(error);
    }
  }

  /** An event's offset has every CSS transform undone already, and starts inside the border. */
  #place({ offsetX, offsetY }: PointerEvent): { x: number; y: number } {
    const [width, height] = this.#size;
    const box = this.#box ?? new DOMRect(0, 0, width, height);
    const scale = Math.min(box.width / width, box.height / height) || 1;
    const x = (offsetX - box.x - box.width / 2) / scale + width / 2;
    return { x, y: (offsetY - box.y - box.height / 2) / scale + height / 2 };
  }
}

/** Does these in turn, and gives the milliseconds that each took. */
export function timed(update: () => void, draw: () => void): [number, number] {
  const time = (act: () => void): number => {
    const start = performance.now();
    act();
    return performance.now() - start;
  };
  return [time(update), time(draw)];
}

export const wantsStillness = (): boolean => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Short enough for a person to type. */
export const freshSeed = (): number => crypto.getRandomValues(new Uint32Array(1))[0];
