import { BAR_HEIGHT } from "../bar.js";
import { Tool } from "../boundary.js";
import { CanvasHost, wantsStillness } from "../host.js";
import { flag, knownKeys, refuse } from "./check.js";
import { cover } from "./cover.js";
import type { Game } from "./game.js";
import { PLAY_KEYS, type PlayOptions, started } from "./headless.js";
import type { ScriptRuntime } from "./runtime.js";

/** How a game is played on a canvas. */
export interface RunOptions extends PlayOptions {
  /** Whether it has a bar of buttons, in a margin below the canvas. */
  controls?: boolean;
}

/** A game that is playing on a canvas. Its methods may be called from `update`, and then act once that step is over. */
export interface Play<G> {
  /** The one that is shown. A restart makes another, and so does a rewind. */
  readonly game: G;
  /** Whether it stands still: by `pause`, by the tools, or since it has quit or stopped. */
  readonly paused: boolean;
  /** With the option `record`: the latest play so far. */
  readonly recording: string;
  /** The same for every play, oldest first. Each restart begins another. */
  readonly recordings: string[];
  /** Plays on. A game that has quit or thrown starts over. */
  play(): void;
  /** Stands still, and takes no input. */
  pause(): void;
  /** Makes the game again. */
  restart(): void;
  /** Ends it for good, and takes all that it added out of the page. */
  stop(): void;
}

/**
 * Plays the game that `make` gives, which is called again to start over and to rewind. Size the canvas with CSS, or
 * leave it at the game's size. For a reader who wants less motion, it stands still until it is clicked or gets a key.
 */
export function run<G extends Game>(canvas: HTMLCanvasElement, make: () => G): Play<G>;
export function run<G extends Game>(canvas: HTMLCanvasElement, make: () => G, options: RunOptions): Play<G>;
export function run<G extends Game>(canvas: HTMLCanvasElement, make: () => G, options: RunOptions = {}): Play<G> {
  if (typeof canvas?.getContext !== "function") refuse("canvas", canvas, "a <canvas> element");
  if (!canvas.getContext("2d")) throw new Error("the canvas already has a context that isn't 2D");
  if (typeof make !== "function") refuse("make", make, "a function that makes the game, as in () => game");
  knownKeys("the options of `run`", options, [...PLAY_KEYS, "controls"]);
  const controls = flag("controls", options.controls ?? false);
  const [waiting, earlier, { marginBottom }] = [new AbortController(), [] as string[], canvas.style];
  let runtime: ScriptRuntime<G>;
  let host: CanvasHost;
  let isEnded = false;

  function begin(paused: boolean): void {
    const next = started(make, options);
    earlier.push(...(runtime?.recordings ?? []));
    runtime?.free();
    const onFrame = (): void => cover(canvas, host.overlay.root, host.view.width, host.view.height);
    host = new CanvasHost(canvas, (runtime = next), { paused, controls, screen: canvas, onFrame, onPlay: () => setPaused(false), onError: (error) => reportError(error) });
    // Once it has been played, the game has its own ways to say that it waits.
    host.view.invites = paused;
  }

  /** A step that is taken again, for a rewind, has had its say already. */
  const unlessReplayed = (act: () => unknown) => (): void => void (isEnded || runtime.stepping === "replayed" || act());

  function setPaused(paused: boolean): void {
    waiting.abort();
    host.view.invites = false;
    if (host.isStopped && !paused) begin(false);
    else host.paused = paused;
  }

  function restart(): void {
    // The old game mustn't take the rest of this frame's steps.
    if (runtime.stepping) runtime.step.quit();
    if (host.isStopped) begin(false);
    else host.work(Tool.Restart);
  }

  function stop(): void {
    if (runtime.stepping) runtime.step.quit();
    isEnded = true;
    waiting.abort();
    void host.recordings;
    host.stop();
    if (controls) canvas.style.marginBottom = marginBottom;
    queueMicrotask(() => runtime.free());
  }

  begin(wantsStillness());
  if (controls) canvas.style.marginBottom = `${BAR_HEIGHT + (parseFloat(getComputedStyle(canvas).marginBottom) || 0)}px`;
  for (const type of wantsStillness() ? ["pointerdown", "keydown"] : []) canvas.addEventListener(type, () => setPaused(false), { signal: waiting.signal });
  return {
    get game(): G { return runtime.game; },
    get paused(): boolean { return host.paused; },
    get recording(): string { return this.recordings.at(-1) ?? ""; },
    get recordings(): string[] { return [...earlier, ...host.recordings]; },
    play: unlessReplayed(() => setPaused(false)),
    pause: unlessReplayed(() => setPaused(true)),
    restart: unlessReplayed(restart),
    stop: unlessReplayed(stop),
  };
}
