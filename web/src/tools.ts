import { Panel } from "./panel.js";
import { Reel } from "./reel.js";
import type { Stage, State } from "./stage.js";

/** The paces that slow motion goes through. */
const PACES = [1, 0.25, 0.05];
/** The steps that each repeat of a held key winds. */
const REPEAT = 3;

function save(file: Blob | null, download: string): void {
  if (!file) return;
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The keys that pause, slow and rewind a stage, as they do a window. */
export class Tools {
  overlay = false;
  /** Whether they have paused the stage, and so show its timeline. */
  holding = false;
  #help = false;
  #pace = 0;
  #state?: State;
  #timings = [0, 0];
  #panel?: Panel;
  readonly #reel: Reel;

  constructor(readonly stage: Stage) {
    this.#reel = new Reel(stage.canvas);
  }

  get pace(): number {
    return PACES[this.#pace];
  }

  /** Acts on a key that the game has no use for, and says whether it is one of theirs. */
  take({ key, repeat }: KeyboardEvent): boolean {
    const { stage } = this;
    const help = (): unknown => (this.#help = !this.#help);
    const wind = (by: number): void => this.#goTo((this.#state?.steps ?? 0) + by * (repeat ? REPEAT : 1));
    const actions: Record<string, (() => unknown) | undefined> = {
      "?": help,
      F1: help,
      F2: () => (this.overlay = !this.overlay),
      F3: () => stage.canvas.toBlob((file) => save(file, "carom.png")),
      F4: () => save(this.#reel.gif(), "carom.gif"),
      F5: () => stage.attempt(() => stage.show.restart()),
      F6: () => (this.#pace = (this.#pace + 1) % PACES.length),
      F7: () => wind(-1),
      F8: () => this.#hold(!stage.paused),
      F9: () => wind(1),
    };
    if (!actions[key]) return false;
    if (!repeat || key === "F7" || key === "F9") actions[key]();
    stage.redraw();
    return true;
  }

  /** Takes note of a frame. */
  follow(state: State, elapsed: number): void {
    const { canvas } = this.stage;
    this.#state = state;
    if (elapsed > 0) {
      this.#timings = this.#timings.map((mean, n) => mean + (state.timings[n] - mean) / 20);
      // Only a canvas with the focus can be asked for a GIF.
      if (canvas.matches(":focus")) this.#reel.keep(elapsed);
    }
    const [update, draw] = this.#timings.map((mean) => mean.toFixed(1));
    const pace = this.pace < 1 ? `1/${1 / this.pace} speed` : "";
    const timings = this.overlay ? `update ${update} ms · draw ${draw} ms` : "";
    if (!(this.#help || this.holding || pace || timings) || !canvas.isConnected) return this.hide();
    this.#panel ??= new Panel(canvas, (step) => this.#goTo(step));
    this.#panel.show({ help: this.#help, pace, timings, timeline: this.holding ? state : undefined });
  }

  hide(): void {
    this.#panel?.remove();
    this.#panel = undefined;
  }

  #hold(paused: boolean): void {
    if (paused) this.stage.paused = this.holding = true;
    else this.stage.show.play();
  }

  #goTo(step: number): void {
    const { stage } = this;
    if (!this.holding) this.#hold(true);
    stage.attempt(() => stage.show.goTo(Math.max(step, 0)));
    stage.redraw();
  }
}
