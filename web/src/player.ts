import { WIDGET_POINTER } from "./events.js";
import { GameInstance, type SceneContact, type SceneRule } from "./instance.js";
import { Painter } from "./painter.js";
import type { FileCache } from "./files.js";
import { Speaker } from "./speaker.js";
import { freshSeed, type Playable, CanvasHost, type State, type View, wantsStillness } from "./host.js";
import { WidgetLayer } from "./widgets.js";

/** The milliseconds between refreshes of the text that stands in for the picture. */
const DESCRIBE_EVERY = 1000;

export interface Options {
  seed?: bigint;
  record?: boolean;
  /** Whether it waits to be played. */
  paused?: boolean;
  onContacts?(contacts: SceneContact[]): void;
  onRules?(rules: SceneRule[]): void;
  onError(error: Error): void;
}

/** A game that is compiled to wasm, on a canvas of its own. */
export class Player {
  /** Shows over the canvas while it is paused. */
  readonly button = Object.assign(document.createElement("button"), { textContent: "▶", ariaLabel: "Play" });
  readonly #speaker = new Speaker();
  readonly #host: CanvasHost;
  readonly #widgets: WidgetLayer;
  /** The canvas's size in CSS pixels. */
  #room = { x: 0, y: 0 };
  #described = -Infinity;

  /** The game at its start, with nothing yet running. */
  static async load(module: WebAssembly.Module, cache: FileCache, options: Options): Promise<() => Player> {
    const canvas = document.createElement("canvas");
    const painter = new Painter(canvas);
    const instance = await cache.supply(async () => start(await GameInstance.load(module, cache.files, painter), options));
    return () => new Player(canvas, instance, painter, options);
  }

  private constructor(readonly canvas: HTMLCanvasElement, readonly instance: GameInstance, readonly painter: Painter, readonly options: Options) {
    Object.assign(canvas, { role: "figure", ariaLabel: instance.title || "Animation" });
    canvas.style.cssText = "display:block;width:100%;height:100%;outline-offset:-2px";
    this.button.style.cssText = "position:absolute;inset:0;margin:auto;width:64px;height:64px;border:0;border-radius:50%;background:#000a;color:#fff;font:24px system-ui;cursor:pointer";
    this.button.onclick = (): void => {
      this.paused = false;
      canvas.focus();
    };
    const playable: Playable = {
      send: (event) => instance.send(event),
      frame: (elapsed, view) => this.#frame(elapsed, view),
      goTo: (step) => {
        this.button.hidden = true;
        instance.goTo(step);
      },
      play: () => (this.paused = false),
      restart: () => (instance.state.over ? (this.paused = false) : this.restart()),
      fail: (error) => options.onError(error as Error),
    };
    this.#widgets = new WidgetLayer(canvas, (at) => this.#press(at));
    this.#host = new CanvasHost(canvas, playable, instance.shape, this.#widgets.root);
    this.paused = (options.paused ?? false) || wantsStillness();
  }

  /** What the page must place, in this order, within a positioned element. */
  get elements(): HTMLElement[] {
    return [this.canvas, this.button, this.#widgets.root];
  }

  get paused(): boolean {
    return this.#host.paused;
  }

  set paused(paused: boolean) {
    // A game that has quit can only start over.
    if (!paused && this.instance.state.over) this.restart();
    this.#host.paused = paused;
    this.button.hidden = !paused;
    this.#showWidgets();
  }

  /** The play so far as a recording, if one is being made. */
  get recording(): string {
    if (this.instance.recording) this.instance.hash();
    return this.instance.recording;
  }

  restart(): void {
    start(this.instance, this.options);
    this.#host.refit();
  }

  /** Gives a value to a scene's variable or quantity. It holds from the latest step's end, which a paused scene then shows. */
  set(name: string, value: number): void {
    this.instance.set(name, value);
    if (!this.paused) return;
    const { steps, rate } = this.instance.state;
    this.instance.seek(steps / rate);
    this.#host.redraw();
  }

  dispose(): void {
    this.#host.stop();
    this.#speaker.dispose();
    this.painter.dispose();
  }

  #press(at: { x: number; y: number }): void {
    if (this.#host.waiting) return this.#showWidgets();
    for (const type of ["pointerdown", "pointerup", "pointerleave"] as const) this.#host.attempt(() => this.instance.send({ type, id: WIDGET_POINTER, ...at }));
  }

  #showWidgets({ size, widgetBehind } = this.instance.state): void {
    if (size) this.#widgets.show(this.instance.widgets, size, this.#room, widgetBehind, this.#host.waiting);
  }

  #frame(elapsed: number, view: View): State {
    const { instance, options } = this;
    const contacts: SceneContact[] = [];
    const rules: SceneRule[] = [];
    instance.contacts = options.onContacts && contacts;
    instance.rules = options.onRules && rules;
    const timings = instance.frame(elapsed, view);
    const { state } = instance;
    if (state.sounds) this.#speaker.feed(elapsed, (frames) => instance.sound(frames));
    if (state.over) this.button.hidden = false;
    this.#room = { x: view.width / view.density, y: view.height / view.density };
    this.#showWidgets(state);
    if (view.width > 0 && (elapsed === 0 || performance.now() - this.#described > DESCRIBE_EVERY)) {
      this.canvas.textContent = [...new Set(this.painter.texts)].join("\n");
      this.#described = performance.now();
    }
    options.onContacts?.(contacts);
    options.onRules?.(rules);
    return { ...state, timings };
  }
}

function start(instance: GameInstance, { seed, record = false }: Options): GameInstance {
  instance.start(seed ?? BigInt(freshSeed()), seed !== undefined, record);
  return instance;
}

export function parseSeed(text: string | null | undefined): bigint | undefined {
  if (text === null || text === undefined) return undefined;
  if (/^\d+$/.test(text) && BigInt(text) < 2n ** 64n) return BigInt(text);
  throw new Error(`the seed is "${text}"; it must be a whole number, from 0`);
}

/** What a page replaces in a scene, for the file `carom:set`. A scene takes these as it is read. */
export const overrides = (seed: bigint | undefined, theme: string | null): string =>
  (seed === undefined ? "" : `\0seed=${seed}`) + (theme ? `\0theme=${encodeURIComponent(theme)}` : "");

/** An element that shows an error, over the foot of a canvas or in place of one. */
export function notice(error: Error): HTMLElement {
  const element = Object.assign(document.createElement("div"), { role: "alert", textContent: error.message });
  element.style.cssText = "position:sticky;bottom:0;padding:12px 16px;background:#7f1d1d;color:#fff;font:14px/1.4 ui-monospace,monospace;white-space:pre-wrap;overflow-wrap:anywhere";
  return element;
}
