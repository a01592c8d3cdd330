import { freshSeed, Stage, wantsStillness } from "../stage.js";
import { type Game, Loop } from "./loop.js";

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

  function frame(elapsed: number, across: number, down: number): { over: boolean; drags: boolean } {
    loop.advance(elapsed);
    const { time, size, fps, ...state } = loop.state;
    const scale = Math.min(across / size.x, down / size.y);
    if (context && scale > 0) {
      const [width, height] = [size.x, size.y].map((side) => Math.max(Math.round(side * scale), 1));
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
      context.reset();
      context.scale(scale, scale);
      loop.game.draw?.(context, { time, size, fps });
    }
    return state;
  }

  const { x: width, y: height } = loop.state.size;
  const stage = new Stage(canvas, { frame, send: (event) => loop.send(event), fail: (error) => reportError(error) }, { width, height, fills: loop.fills });
  const waiting = new AbortController();
  const setPaused = (paused: boolean): void => {
    waiting.abort();
    stage.paused = paused;
  };
  stage.paused = wantsStillness();
  for (const type of ["pointerdown", "keydown"]) canvas.addEventListener(type, () => setPaused(false), { signal: waiting.signal });
  return {
    get game(): G { return loop.game; },
    get paused(): boolean { return stage.paused; },
    play: () => setPaused(false),
    pause: () => setPaused(true),
    restart(): void {
      if (loop.state.over) setPaused(false);
      loop = new Loop(make(), freshSeed());
      stage.refit();
    },
    stop(): void {
      waiting.abort();
      stage.stop();
    },
  };
}
