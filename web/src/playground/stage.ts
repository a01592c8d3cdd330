import { Outcome, Request } from "../boundary.js";
import { make, update } from "../dom.js";
import { CanvasHost, wantsStillness } from "../host.js";
import type { Work } from "./link.js";
import { RemoteRuntime } from "./remote.js";
import { Thread } from "./thread.js";
import type { Mistake, Turn } from "./worker.js";

/** The milliseconds that a worker may take before the stage says that it is at work. */
const SLOW = 400;
/** And those for which that is remembered. */
const LATELY = 3000;

export interface Audience {
  /** The latest work is playing. */
  onStart(): void;
  /** It couldn't be read, or with `hasStopped`, it has failed as it played. */
  onMistake(mistake: Mistake, work: Work, hasStopped: boolean): void;
  onWarning(message: string): void;
  /** The player has saved a picture or a GIF with the tools. */
  onSave(file: Blob, ending: string): void;
}

interface Shown {
  host: CanvasHost;
  runtime: RemoteRuntime;
}

/** Plays the work, each version of it in a worker of its own. One that has a mistake leaves the one before playing. */
export class Stage {
  readonly #room = make("div", "room");
  readonly #state = make("div", "state", { role: "status" });
  #shown?: Shown;
  /** The one that is starting. */
  #next?: Thread;
  /** The one that is making a GIF. */
  #filming?: Thread;
  #slow = 0;
  #waitedAt = -Infinity;

  constructor(readonly root: HTMLElement, readonly audience: Audience) {
    root.append(this.#room, this.#state);
  }

  /** Whether a worker is keeping it waiting, or has lately. */
  get isSlow(): boolean {
    return this.#isWaiting || performance.now() - this.#waitedAt < LATELY;
  }

  get #isWaiting(): boolean {
    return this.#state.textContent.endsWith("…");
  }

  /** Shows nothing, and forgets the pause and the moment. */
  clear(): void {
    this.#next?.end();
    this.#end();
    this.#next = this.#shown = undefined;
    this.#room.replaceChildren();
    this.#say("");
  }

  /** Plays it, in the slow motion of the scene that is shown, and if that is paused, at its moment. */
  async play(work: Work): Promise<void> {
    this.#next?.end();
    const warnings: string[] = [];
    const thread: Thread = (this.#next = new Thread(work, {
      loading: (name) => this.#sayIfSlow(name ? `Loading ${name}…` : "Working…"),
      warn: (message) => (thread === this.#next ? warnings.push(message) : this.#next || this.audience.onWarning(message)),
      progress: (share) => this.#say(`Making the GIF: ${Math.round(100 * share)}%`),
    }));
    const started = await this.#start(thread).catch(({ message }: Error): Mistake => ({ message }));
    if (thread !== this.#next) return;
    this.#next = undefined;
    this.#say("");
    if ("message" in started) {
      thread.end();
      return this.audience.onMistake(started, work, false);
    }
    this.#show(thread, started);
    this.audience.onStart();
    warnings.forEach(this.audience.onWarning);
  }

  /** A PNG of the moment that is shown. */
  async picture(): Promise<Blob> {
    if (!this.#shown) throw new Error("There is no picture until the scene plays.");
    return this.#shown.runtime.thread.player.picture();
  }

  async #start({ player, work, supplier }: Thread): Promise<Turn | Mistake> {
    const mistake = await player.start(work.scene, supplier);
    if (mistake) return mistake;
    const { width, height } = this.#room.getBoundingClientRect();
    const fresh = { speed: 1, paused: wantsStillness(), steps: 0, rate: 1, overlay: false };
    await player.resume([width, height, devicePixelRatio], this.#shown?.runtime.status ?? fresh);
    return player.turn([], 0);
  }

  #show(thread: Thread, first: Turn): void {
    const hadFocus = this.#room.matches(":focus-within");
    const canvas = make("canvas", "", { role: "figure", ariaLabel: first.status.title || "The scene" });
    const stop = (error: Error): void => {
      host.stop();
      this.#say("");
      this.audience.onMistake(error, thread.work, true);
    };
    const isQuiet = (): boolean => !this.#next && this.#filming !== thread;
    let described = -Infinity;
    const runtime = new RemoteRuntime(thread, canvas, first, {
      onAsked: () => isQuiet() && this.#sayIfSlow("Working…"),
      onTurn: ({ status, texts, saves }) => {
        if (isQuiet()) this.#say("");
        // The text that stands in for the picture changes only now and then.
        if (status.paused || performance.now() - described > 1000) [canvas.textContent, described] = [texts.join("\n"), performance.now()];
        for (const outcome of saves) this.#save(thread, outcome).catch(stop);
        host.refresh();
      },
      onError: stop,
    });
    this.#end();
    const host = new CanvasHost(canvas, runtime, { paused: false, controls: true, screen: this.root, onFrame: () => {}, onError: (error) => stop(error as Error) });
    // The host has told it to play.
    runtime.ask(Request.Pause, first.status.paused);
    this.#shown = { host, runtime };
    this.#room.replaceChildren(canvas, host.overlay.root);
    if (hadFocus) canvas.focus();
  }

  async #save(thread: Thread, outcome: Outcome): Promise<void> {
    const { player } = thread;
    if (outcome === Outcome.Picture) return this.audience.onSave(await player.picture(), "png");
    if (this.#filming === thread) return;
    this.#filming = thread;
    this.audience.onSave(await player.clip(), "gif");
    this.#filming = undefined;
    this.#say("");
  }

  #end(): void {
    this.#shown?.host.stop();
    this.#shown?.runtime.thread.end();
  }

  #say(textContent: string): void {
    clearTimeout(this.#slow);
    if (this.#isWaiting) this.#waitedAt = performance.now();
    update(this.#state, { textContent });
  }

  #sayIfSlow(text: string): void {
    clearTimeout(this.#slow);
    if (this.#isWaiting) this.#say(text);
    else this.#slow = setTimeout(() => this.#say(text), SLOW);
  }
}
