import { Panel } from "./panel.js";
import { GifRecorder } from "./gif.js";
import type { CanvasHost, State } from "./host.js";

/** The speeds that slow motion goes through. */
const SPEEDS = [1, 0.25, 0.05];
/** The steps that each repeat of a held key winds. */
const REPEAT = 3;

function save(file: Blob | null, download: string): void {
  if (!file) return;
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The keys that pause, slow and rewind a game in a page, as they do in a window. */
export class Tools {
  overlay = false;
  /** Whether they have paused the host, and so show its timeline. */
  holding = false;
  #help = false;
  #speed = 0;
  #state?: State;
  #timings = [0, 0];
  #panel?: Panel;
  readonly #recorder: GifRecorder;

  constructor(readonly host: CanvasHost) {
    this.#recorder = new GifRecorder(host.canvas);
  }

  get speed(): number {
    return SPEEDS[this.#speed];
  }

  /** Acts on a key that the game has no use for, and says whether it is one of theirs. */
  take({ key, repeat }: KeyboardEvent): boolean {
    const { host } = this;
    const help = (): unknown => (this.#help = !this.#help);
    const wind = (by: number): void => this.#goTo((this.#state?.steps ?? 0) + by * (repeat ? REPEAT : 1));
    const actions: Record<string, (() => unknown) | undefined> = {
      "?": help,
      F1: help,
      F2: () => (this.overlay = !this.overlay),
      F3: () => host.canvas.toBlob((file) => save(file, "carom.png")),
      F4: () => save(this.#recorder.gif(), "carom.gif"),
      F5: () => host.attempt(() => host.playable.restart()),
      F6: () => (this.#speed = (this.#speed + 1) % SPEEDS.length),
      F7: () => wind(-1),
      F8: () => this.#hold(!host.paused),
      F9: () => wind(1),
    };
    if (!actions[key]) return false;
    if (!repeat || key === "F7" || key === "F9") actions[key]();
    host.redraw();
    return true;
  }

  /** Takes note of a frame. */
  follow(state: State, elapsed: number): void {
    const { canvas, controls } = this.host;
    this.#state = state;
    if (elapsed > 0) {
      this.#timings = this.#timings.map((mean, n) => mean + (state.timings[n] - mean) / 20);
      // Only a canvas with the focus can be asked for a GIF.
      if (canvas.matches(":focus") || controls?.matches(":focus-within")) this.#recorder.keep(elapsed);
    }
    const [update, draw] = this.#timings.map((mean) => mean.toFixed(1));
    const speed = this.speed < 1 ? `1/${1 / this.speed} speed` : "";
    const timings = this.overlay ? `update ${update} ms · draw ${draw} ms` : "";
    if (!(this.#help || this.holding || speed || timings) || !canvas.isConnected) return this.hide();
    this.#panel ??= new Panel(canvas, (step) => this.#goTo(step));
    this.#panel.show({ help: this.#help, speed, timings, timeline: this.holding ? state : undefined });
  }

  hide(): void {
    this.#panel?.remove();
    this.#panel = undefined;
  }

  #hold(paused: boolean): void {
    if (paused) this.host.paused = this.holding = true;
    else this.host.playable.play();
  }

  #goTo(step: number): void {
    const { host } = this;
    if (!this.holding) this.#hold(true);
    host.attempt(() => host.playable.goTo(Math.max(step, 0)));
    host.redraw();
  }
}
