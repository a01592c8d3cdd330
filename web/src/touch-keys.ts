import { icon, make } from "./dom.js";
import type { Send } from "./events.js";
import { offsetIn } from "./offset.js";

/** The keys of each stick: right, down, left and up. */
const STICKS = [["KeyD", "KeyS", "KeyA", "KeyW"], ["ArrowRight", "ArrowDown", "ArrowLeft", "ArrowUp"]];
/** A game that asks about more other keys than this wants a keyboard. */
const MOST_BUTTONS = 6;
/** The pixels about a stick's centre in which it is at rest. */
const DEAD_ZONE = 10;
/** The share of a push that must be along an axis, which makes eight equal directions: sin 22.5°. */
const ALONG = 0.383;

/** A stick for the arrows, one for W, A, S and D, and a button for each other key. The game gets keys, so its recordings do. */
export class TouchKeys {
  readonly root = make("div", "keys", { ariaHidden: "true" });
  /** By their keys. One that is in use stays, while the game comes to ask about more. */
  #controls = new Map<string, HTMLElement>();
  #shown = "";

  constructor(readonly send: Send, readonly focus: () => void) {}

  /** `codes` has a space after each. */
  show(codes: string): void {
    if (codes === this.#shown) return;
    this.#shown = codes;
    const asked = codes.split(" ").filter(Boolean);
    const sticks = STICKS.filter((keys) => keys.filter((key) => asked.includes(key)).length > 1);
    const buttons = asked.filter((key) => !sticks.flat().includes(key)).map((key) => [key]);
    const all = [...sticks.slice(0, 1), ...(buttons.length > MOST_BUTTONS ? [] : buttons), ...sticks.slice(1)];
    const before = this.#controls;
    this.#controls = new Map(all.map((keys) => [`${keys}`, before.get(`${keys}`) ?? this.#control(keys)]));
    before.forEach((control, keys) => this.#controls.has(keys) || [control.dispatchEvent(new Event("pointerleave")), control.remove()]);
    [...this.#controls.values()].forEach((control, n) => control.parentNode || this.root.insertBefore(control, this.root.children[n] ?? null));
  }

  #control(keys: string[]): HTMLElement {
    const isStick = keys.length > 1;
    const face = isStick ? icon("M8 4l2-2 2 2m4 4l2 2-2 2m-4 4l-2 2-2-2m-4-4l-2-2 2-2") : keys[0].replace(/^(Key|Digit|Arrow)|(?<=.)(Left|Right)$/g, "");
    const control = make("div", isStick ? "stick" : "", {}, face);
    let held: string[] = [];
    const hold = (now: string[]): void => {
      for (const text of keys) if (now.includes(text) !== held.includes(text)) this.send({ type: now.includes(text) ? "keydown" : "keyup", text });
      control.classList.toggle("down", (held = now).length > 0);
    };
    const push = (event: PointerEvent): void => {
      const [x, y] = offsetIn(control, event).map((offset) => offset - control.clientWidth / 2);
      const least = Math.max(DEAD_ZONE, ALONG * Math.hypot(x, y));
      hold(keys.filter((_, n) => event.buttons > 0 && (!isStick || [x, y, -x, -y][n] > least)));
    };
    control.onpointerdown = (event): void => {
      // This keeps the focus from leaving again.
      event.preventDefault();
      this.focus();
      push(event);
    };
    control.onpointermove = control.onpointerup = push;
    control.onpointerleave = (): void => hold([]);
    control.oncontextmenu = (event): void => event.preventDefault();
    return control;
  }
}
