const KEYS = [
  ["F8", "Pause, or play on"],
  ["F7", "A step back; hold to rewind"],
  ["F9", "A step forward; hold to go on"],
  ["F6", "Slow motion"],
  ["F5", "Start over"],
  ["F2", "Shapes, contacts and timings"],
  ["F3", "Save a picture"],
  ["F4", "Save the last 5 seconds as a GIF"],
  ["? F1", "Show or hide these keys"],
  ["Tab", "Go to a slider or a button"],
];
const PLATE = "position:absolute;background:#0f172ae6;padding:6px 10px;border-radius:6px;";

/** What the tools have to show. */
export interface Reading {
  help: boolean;
  speed: string;
  timings: string;
  /** While it is paused. */
  timeline?: { steps: number; first: number; last: number; rate: number };
}

function element<K extends keyof HTMLElementTagNameMap>(tag: K, style: string, ...children: (Node | string)[]): HTMLElementTagNameMap[K] {
  const made = document.createElement(tag);
  made.style.cssText = style;
  made.append(...children);
  return made;
}

/** Lies over a canvas in the top layer, so that it moves nothing in the page. */
export class Panel {
  readonly #speed = element("div", `${PLATE}left:8px`);
  readonly #timings = element("div", `${PLATE}right:8px`);
  readonly #slider = Object.assign(element("input", "flex:1;min-width:0;accent-color:#38bdf8"), { type: "range", ariaLabel: "Time" });
  readonly #time = element("span", "min-width:4em;text-align:right");
  readonly #timeline = element("div", `${PLATE}inset:0 0 auto;border-radius:0;gap:12px;align-items:center;pointer-events:auto`, this.#slider, this.#time);
  readonly #keys = element("div", `${PLATE}inset:0;margin:auto;width:max-content;height:max-content;padding:14px 20px;grid-template-columns:auto auto;gap:4px 16px`,
    ...KEYS.flatMap(([key, effect]) => [element("span", "color:#38bdf8;text-align:right", key), element("span", "", effect)]));
  readonly #root = element("div", "position:fixed;margin:0;padding:0;border:0;overflow:visible;background:none;color:#fff;font:14px/1.4 system-ui;pointer-events:none",
    this.#speed, this.#timings, this.#timeline, this.#keys);
  readonly #end = new AbortController();

  constructor(readonly canvas: HTMLCanvasElement, goTo: (step: number) => void) {
    this.#slider.oninput = (): void => goTo(this.#slider.valueAsNumber);
    // The keys go to the canvas.
    this.#slider.onchange = (): void => canvas.focus({ preventScroll: true });
    canvas.after(Object.assign(this.#root, { popover: "manual" }));
    this.#root.showPopover();
    addEventListener("scroll", () => this.#place(), { capture: true, signal: this.#end.signal });
  }

  show({ help, speed, timings, timeline }: Reading): void {
    const shown = [[this.#keys, help && "grid"], [this.#speed, speed && "block"], [this.#timings, timings && "block"], [this.#timeline, timeline && "flex"]] as const;
    for (const [part, display] of shown) part.style.display = display || "none";
    this.#speed.style.top = this.#timings.style.top = timeline ? "42px" : "8px";
    [this.#speed.textContent, this.#timings.textContent] = [speed, timings];
    if (timeline) {
      const { steps, first, last, rate } = timeline;
      Object.assign(this.#slider, { min: first, max: last, value: steps, disabled: first === last });
      this.#time.textContent = `${(steps / rate).toFixed(2)} s`;
    }
    this.#place();
  }

  remove(): void {
    this.#end.abort();
    this.#root.remove();
  }

  #place(): void {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    Object.assign(this.#root.style, { inset: `${top}px auto auto ${left}px`, width: `${width}px`, height: `${height}px` });
  }
}
