import { freshSeed, type Playable, CanvasHost, type State, timed, type View, wantsStillness } from "../host.js";
import { type Game, Loop } from "./loop.js";
import { drawOverlay } from "./overlay.js";

/** A game that is playing on a canvas. */
export interface Play<G> {
  readonly game: G;
  readonly paused: boolean;
  play(): void;
  pause(): void;
  /** Makes the game again. */
  restart(): void;
  /** Ends it for good, and removes all its listeners. */
  stop(): void;
}

/**
 * Plays the game that `make` gives. Size the canvas with CSS, or leave it at the game's size. For a reader
 * who wants less motion, it stands still until it is clicked or gets a key.
 */
export function run<G extends Game>(canvas: HTMLCanvasElement, make: () => G): Play<G> {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("the canvas already has a context that isn't 2D");
  let loop = new Loop(make(), freshSeed());

  const draw = (view: View): void => {
    const { time, size, fps } = loop.state;
    const scale = Math.min(view.width / size.x, view.height / size.y);
    if (!(scale > 0)) return;
    const [width, height] = [size.x, size.y].map((side) => Math.max(Math.round(side * scale), 1));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    context.reset();
    context.scale(scale, scale);
    loop.game.draw?.(context, { time, size, fps, overlay: view.overlay });
    if (view.overlay) new Set(loop.worlds).forEach((world) => drawOverlay(context, world, time));
  };
  const restart = (): void => {
    if (loop.state.over) setPaused(false);
    loop = new Loop(make(), freshSeed());
    host.refit();
  };
  const playable: Playable = {
    frame(elapsed, view): State {
      const timings = timed(() => loop.advance(elapsed, view.speed), () => draw(view));
      const { state, rate } = loop;
      return { ...state, first: state.steps, last: state.steps, rate, timings };
    },
    send: (event) => loop.send(event),
    // A seek only goes forward.
    goTo: (step) => loop.seek(step / loop.rate),
    play: () => setPaused(false),
    restart,
    fail: (error) => reportError(error),
  };
  const { x: width, y: height } = loop.state.size;
  const host = new CanvasHost(canvas, playable, { width, height, fills: loop.fills });
  const waiting = new AbortController();
  const setPaused = (paused: boolean): void => {
    waiting.abort();
    host.paused = paused;
  };
  host.paused = wantsStillness();
  for (const type of host.paused ? ["pointerdown", "keydown"] : []) canvas.addEventListener(type, () => setPaused(false), { signal: waiting.signal });
  return {
    get game(): G { return loop.game; },
    get paused(): boolean { return host.paused; },
    play: () => setPaused(false),
    pause: () => setPaused(true),
    restart,
    stop(): void {
      waiting.abort();
      host.stop();
    },
  };
}
