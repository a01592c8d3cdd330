import { type Actions, button } from "./bar.js";
import { Tool, TOOL_KEYS } from "./boundary.js";
import { make, pin } from "./dom.js";

/** Lists the tools with their keys, and works them. It is in the top layer, so it may be larger than its game. */
export class Menu {
  readonly root = make("div", "menu", { popover: "manual", role: "group", ariaLabel: "Tools" });
  #isOpen = false;

  /** A press on anything but it and its `opener` closes it. */
  constructor(readonly actions: Actions, opener: HTMLElement, signal: AbortSignal) {
    const close = (): unknown => this.#isOpen && actions.work(Tool.Help);
    addEventListener("pointerdown", (event) => event.composedPath().some((it) => it === this.root || it === opener) || close(), { signal, capture: true });
    addEventListener("keydown", ({ key }) => key === "Escape" && close(), { signal });
  }

  /** It stands in the canvas's lower right corner. */
  show(isOpen: boolean, canvas: HTMLElement, recordings: number, hasWidgets: boolean): void {
    const { root, actions } = this;
    if (isOpen !== this.#isOpen) {
      if (root.matches(":focus-within")) actions.focus();
      root.replaceChildren(...(isOpen ? this.#rows(recordings, hasWidgets) : []));
      this.#isOpen = isOpen;
    }
    root.togglePopover(isOpen);
    if (!isOpen) return;
    const { right, bottom } = canvas.getBoundingClientRect();
    pin(root, right - 4, bottom - 4);
  }

  #rows(recordings: number, hasWidgets: boolean): HTMLElement[] {
    const { actions } = this;
    const row = (act: () => void, text: string, key = "", className = ""): HTMLElement =>
      button(className, actions, () => [actions.work(Tool.Help), act()], text, make("kbd", "", {}, key));
    // A finger has the bar for the first few.
    const tools = TOOL_KEYS.map(([key, effect], tool) =>
      row(() => tool === Tool.Help || actions.work(tool), effect, key, tool < Tool.Overlay || tool === Tool.Help ? "keyed" : ""));
    return [
      ...tools,
      ...Array.from({ length: recordings }, (_, play) => row(() => actions.saveRecording(play), `Save the recording${recordings > 1 ? ` of play ${play + 1}` : ""}`)),
      ...(actions.fillScreen ? [row(actions.fillScreen, "Full screen")] : []),
      ...(hasWidgets ? [make("div", "keyed", {}, "Go to a slider or a button", make("kbd", "", {}, "Tab"))] : []),
    ];
  }
}
