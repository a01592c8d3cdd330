import { type Actions, Bar, button, PLAY } from "./bar.js";
import { Tool, WIDGET_POINTER } from "./boundary.js";
import { icon, make, styleSheet, update } from "./dom.js";
import type { Send } from "./events.js";
import { Menu } from "./menu.js";
import rules from "./overlay.css";
import type { Hosted } from "./runtime.js";
import { TouchKeys } from "./touch-keys.js";
import { WidgetLayer } from "./widgets.js";

/** What a host knows beyond its runtime's status. */
export interface View {
  /** The canvas's size in CSS pixels. */
  width: number;
  height: number;
  /** How much of that it fills, which for pixel art may not be all. */
  share: number;
  /** Whether the page has paused it, rather than the tools. */
  waits: boolean;
  /** Whether it shows ▶ then, and once its game has quit. */
  invites: boolean;
  controls: boolean;
  /** Whether any of the canvas is within the window. */
  isInView: boolean;
  isFocused: boolean;
  /** Whether the player last used a finger, rather than keys or a mouse. */
  isTouched: boolean;
  notice: string;
}

let sheet: CSSStyleSheet | undefined;

/** All that lies over a canvas, and the bar below it. Its root fills the positioned element that it is put in, and lets pointers through. */
export class Overlay {
  readonly root = make("div");
  readonly #layer: HTMLElement;
  readonly #play: HTMLButtonElement;
  readonly #tag = make("div", "tag");
  readonly #hint = make("div", "hint");
  readonly #widgets: WidgetLayer;
  readonly #keys: TouchKeys;
  readonly #bar: Bar;
  readonly #menu: Menu;

  constructor(readonly canvas: HTMLCanvasElement, actions: Actions, send: Send, signal: AbortSignal) {
    this.#play = button("play", actions, () => [actions.focus(), actions.work(Tool.Pause)], icon(PLAY));
    Object.assign(this.#play, { ariaLabel: "Play", hidden: true });
    this.#widgets = new WidgetLayer(actions.focus, (at) => {
      for (const type of ["pointerdown", "pointerup", "pointerleave"] as const) send({ type, id: WIDGET_POINTER, ...at });
    });
    this.#keys = new TouchKeys(send, actions.focus);
    this.#bar = new Bar(actions);
    this.#menu = new Menu(actions, this.#bar.more, signal);
    this.#layer = make("div", "layer", {}, this.#keys.root, this.#play, this.#widgets.root, this.#tag, this.#hint, this.#bar.root, this.#menu.root);
    this.root.style.cssText = "all:initial;color:inherit;visibility:inherit;position:absolute;inset:0;pointer-events:none";
    const shadow = this.root.attachShadow({ mode: "open" });
    shadow.adoptedStyleSheets = [(sheet ??= styleSheet(rules))];
    shadow.append(this.#layer);
  }

  show({ status, widgets, recordings, timings }: Hosted, view: View): void {
    const [{ canvas }, { waits, controls, isTouched }] = [this, view];
    const { paused, speed, keys } = status;
    const [updating, drawing] = timings.map((mean) => mean.toFixed(1));
    const hasBar = controls || (paused && view.isInView && !waits && !status.over);
    const tags = [speed < 1 && !hasBar && `1/${1 / speed} speed`, status.overlay && `update ${updating} ms · draw ${drawing} ms · ${status.fps.toFixed(0)} fps`];
    // A game that is all there is in its window needs no ring to show where the keys go.
    const isRinged = keys && view.isFocused && !(view.width >= innerWidth && window === top);
    update(this.#layer, { className: `layer ${isTouched ? "touch" : isRinged ? "ringed" : ""}` });
    update(this.#play, { hidden: !(view.invites && (waits || status.over)) });
    update(this.#tag, { textContent: tags.filter(Boolean).join(" · ") });
    update(this.#hint, { textContent: view.notice || (keys && !(paused || view.isFocused || isTouched) ? "Click to use the keys" : "") });
    this.#widgets.show(widgets, { x: status.frameWidth, y: status.frameHeight }, { x: view.width * view.share, y: view.height * view.share }, status.widgetBehind, waits);
    this.#keys.show(isTouched && status.touchKeys && !paused ? keys : "");
    if (!this.root.isConnected) return;
    this.#bar.show(status, hasBar, controls ? undefined : canvas);
    this.#menu.show(status.help && view.isInView, canvas, recordings.length, widgets.length > 0);
  }
}
