import { type Status, Tool, TOOL_KEYS } from "./boundary.js";
import { icon, make, pin, update } from "./dom.js";

/** In CSS pixels. */
export const BAR_HEIGHT = 40;
export const PLAY = "M7 4.5v11l9-5.5z";
const PAUSE = "M7 5v10M13 5v10";

/** What a bar and its menu do. */
export interface Actions {
  work(tool: Tool): void;
  goTo(step: number): void;
  /** Gives the keys back to the game. */
  focus(): void;
  saveRecording(play: number): void;
  /** It is missing where the browser doesn't allow that. */
  fillScreen?(): void;
}

/** A button that leaves the focus with the game, unless it is worked by keys. */
export function button(className: string, actions: Actions, act: () => void, ...children: (Node | string)[]): HTMLButtonElement {
  const onclick = ({ detail }: MouseEvent): void => {
    if (detail > 0) actions.focus();
    act();
  };
  return make("button", className, { onclick, onmousedown: (event) => event.preventDefault() }, ...children);
}

/** The tools' buttons and the timeline. It is docked below the canvas, or else floats there while the tools hold the game. */
export class Bar {
  readonly root: HTMLElement;
  readonly more: HTMLButtonElement;
  readonly #toggle: HTMLButtonElement;
  readonly #speed: HTMLButtonElement;
  readonly #timeline = make("input", "", { type: "range", ariaLabel: "Time" });
  readonly #time = make("span", "time roomy");
  #paused?: boolean;

  constructor(readonly actions: Actions) {
    const tool = (tool: Tool, ariaLabel: string, outline: string, className = ""): HTMLButtonElement =>
      Object.assign(button(className, actions, () => actions.work(tool), icon(outline)), { ariaLabel, title: `${ariaLabel} (${TOOL_KEYS[tool][0]})` });
    const screen = button("roomy", actions, () => actions.fillScreen!(), icon("M4 8V4h4m4 0h4v4m0 4v4h-4m-4 0H4v-4"));
    this.root = make("div", "bar", { role: "group", ariaLabel: "Playback", hidden: true },
      (this.#toggle = tool(Tool.Pause, "Pause or play", PAUSE)),
      tool(Tool.Restart, "Start over", "M4.6 11.5A5.6 5.6 0 1 0 5.5 6.7M5 3.5V7h3.5"),
      tool(Tool.Back, "Step back", "M5.5 5.5v9m9-9v9L8 10z", "spare"),
      tool(Tool.Forward, "Step forward", "M14.5 5.5v9m-9-9v9L12 10z", "spare"),
      this.#timeline,
      this.#time,
      (this.#speed = tool(Tool.Slow, "Slow motion", "", "spare")),
      Object.assign(screen, { ariaLabel: "Full screen", title: "Full screen", hidden: !actions.fillScreen }),
      (this.more = tool(Tool.Help, "Save, and keys", "M4.5 10h.5m4.75 0h.5m4.75 0h.5")));
    this.#timeline.oninput = (): void => actions.goTo(this.#timeline.valueAsNumber);
  }

  /** `canvas` is what it floats by, if it isn't docked. */
  show({ steps, first, last, rate, speed, paused, help }: Status, isShown: boolean, canvas?: HTMLElement): void {
    const [{ root }, timeline] = [this, this.#timeline];
    // The arrows are the timeline's only while the game stands still.
    if (isShown ? this.#paused && !paused && timeline.matches(":focus") : root.matches(":focus-within")) this.actions.focus();
    update(root, { popover: canvas && isShown ? "manual" : null, hidden: !isShown });
    if (!isShown) return;
    if (paused !== this.#paused) this.#toggle.querySelector("path")!.setAttribute("d", paused ? PLAY : PAUSE);
    this.#paused = paused;
    const time = `${(steps / rate).toFixed(2)} s`;
    update(timeline, { min: `${first}`, max: `${last}`, value: `${steps}`, ariaValueText: paused ? time : "Playing" });
    update(this.#time, { textContent: time });
    update(this.#speed, { textContent: speed < 1 ? `1/${1 / speed}` : "1×", className: speed < 1 ? "spare on" : "spare" });
    update(this.more, { ariaExpanded: `${help}` });
    if (!canvas) return void root.removeAttribute("style");
    const { top, right, bottom, width } = canvas.getBoundingClientRect();
    root.style.width = `${Math.min(width, innerWidth)}px`;
    root.togglePopover(true);
    pin(root, right, bottom + BAR_HEIGHT > innerHeight && top >= BAR_HEIGHT ? top : bottom + BAR_HEIGHT);
  }
}
