// Real form controls that stand for a game's sliders and buttons, for keyboards and screen readers.
import type { Reader } from "./bridge.js";
import { make, update } from "./dom.js";

type Point = { x: number; y: number };

/** A `carom_canvas::Widget`. */
export interface Widget {
  label: string;
  /** Its left, top, right and bottom. */
  area: number[];
  /** The x and y of its start, and of its end. */
  track: number[];
  /** A slider's min, max, step and value. */
  range?: number[];
  text?: string;
}

export function readWidgets(message: Reader): Widget[] {
  const widgets: Widget[] = [];
  while (message.more) {
    const widget = { label: message.words(), area: message.numbers(4), track: message.numbers(4) };
    widgets.push(message.number() ? { ...widget, range: message.numbers(4), text: message.words() } : widget);
  }
  return widgets;
}

/** Whether a key is pressed on a control that has a use for it. */
export function worksControl(event: KeyboardEvent): boolean {
  const [[target], { key }] = [event.composedPath(), event];
  return target instanceof HTMLInputElement ? /^(Arrow|Page|Home|End)/.test(key) : target instanceof HTMLButtonElement && /^(Enter| )$/.test(key);
}

/** An unseen control over one widget. */
class Control {
  readonly box = make("div", "widget");
  readonly element: HTMLInputElement | HTMLButtonElement;
  #widget!: Widget;
  /** What the element was last made to show. */
  #shown = "";
  /** While it is disabled, this puts its value back. */
  #undo?: () => void;

  constructor(readonly isSlider: boolean, press: (at: Point) => void) {
    const element = this.box.appendChild(make(isSlider ? "input" : "button"));
    this.element = element;
    element.type = isSlider ? "range" : "button";
    element.addEventListener(isSlider ? "input" : "click", () => {
      const { track: [left, y, right], range: [min, max] = [0, 1] } = this.#widget;
      const share = Math.min((Number(element.value) - min) / (max - min), 1) || 0;
      // The game has the last word on the value.
      this.#shown = "";
      if (this.#undo) return this.#undo();
      press({ x: left * (1 - share) + right * share, y });
    });
  }

  /** While the game is `behind`, the element has a newer value than the widget, and keeps it. */
  show(widget: Widget, size: Point, behind: boolean, disabled: boolean): void {
    const shown = JSON.stringify([widget, size, behind, disabled]);
    if (shown === this.#shown) return;
    [this.#widget, this.#shown] = [widget, shown];
    this.#undo = disabled ? (): void => this.show(widget, size, behind, disabled) : undefined;
    const { label, area: [left, top, right, bottom], range, text } = widget;
    const sides = [top / size.y, 1 - right / size.x, 1 - bottom / size.y, left / size.x];
    this.box.style.inset = sides.map((share) => `${100 * share}%`).join(" ");
    Object.assign(this.element, { ariaLabel: label, ariaDisabled: disabled });
    if (!range) return;
    // A browser counts steps in decimals, so rounding errors must go.
    const [start, end, step, value] = range.map((number) => Number(number.toPrecision(14)));
    const [min, high] = [Math.min(start, end), Math.max(start, end)];
    // A range input stops at its last whole step, so one more stands for an end that is past that.
    const places = (high - min) / step;
    const max = Math.abs(places - Math.round(places)) > 1e-6 ? high + step : high;
    Object.assign(this.element, { min, max, step, ariaValueMax: high, ariaValueText: text }, behind || { value: value < high ? value : max });
  }
}

/** Lies over the picture, which is fitted in its canvas. Pointers go through it. */
export class WidgetLayer {
  readonly root = make("div", "widgets");
  readonly #controls: Control[] = [];

  constructor(readonly focusCanvas: () => void, readonly press: (at: Point) => void) {}

  /** Follows a frame of this size, which is fitted in a canvas of so many CSS pixels. */
  show(widgets: Widget[], size: Point, room: Point, behind: boolean, disabled: boolean): void {
    const [controls, { root }] = [this.#controls, this];
    const changed = controls.findIndex(({ isSlider }, n) => !widgets[n] || isSlider !== !!widgets[n].range);
    for (const { box } of changed < 0 ? [] : controls.splice(changed)) {
      if (box.matches(":focus-within")) this.focusCanvas();
      box.remove();
    }
    if (widgets.length === 0) return;
    const scale = Math.min(room.x / size.x, room.y / size.y);
    update(root.style, { width: `${size.x * scale}px`, height: `${size.y * scale}px` });
    widgets.forEach((widget, n) => {
      if (!controls[n]) root.append((controls[n] = new Control(!!widget.range, this.press)).box);
      controls[n].show(widget, size, behind, disabled);
    });
  }
}
