// The parts of `crates/cli/src/web/playground.html` that all the rest use.
import { make } from "../dom.js";

/** The milliseconds for which a notice shows. */
const LASTING = 8000;

export const element = <T extends HTMLElement = HTMLElement>(id: string): T => document.getElementById(id) as T;

/** A text with what is between its backticks set as code. */
export const withCode = (text: string): (Node | string)[] => text.split(/`([^`]+)`/).map((piece, n) => (n % 2 ? make("code", "", {}, piece) : piece));

/** What a button is called, and what it does. */
export type Offer = [string, () => unknown];

let fading = 0;

/** Says what has just happened, for a while. */
export function notify(text: string, offer?: Offer): void {
  const notice = element("notice");
  const button = ([label, act]: Offer): HTMLElement => make("button", "", { onclick: () => [notify(""), act()] }, label);
  notice.replaceChildren(...(text ? [make("span", "", {}, text)] : []), ...(offer ? [button(offer)] : []));
  clearTimeout(fading);
  if (text) fading = setTimeout(() => notify(""), LASTING);
}

/** Shows what is wrong with the scene below its text, until the next. */
export function report(kind: "mistake" | "warning" | "", text = "", offer?: Offer): void {
  const message = Object.assign(element("message"), { className: kind });
  message.replaceChildren(...(text ? [make("span", "", {}, ...withCode(text))] : []), ...(offer ? [make("button", "", { onclick: offer[1] }, offer[0])] : []));
}

/** Keeps the page within what a phone's keyboard leaves of the screen, and lets its divider be moved. */
export function arrange(): void {
  const [app, panes, divider, view] = [element("app"), element("panes"), element("divider"), visualViewport!];
  const fit = (): unknown => view.scale < 1.01 && Object.assign(app.style, { height: `${view.height}px`, top: `${view.offsetTop}px` });
  for (const type of ["resize", "scroll"]) view.addEventListener(type, fit);

  const isStacked = (): boolean => getComputedStyle(panes).flexDirection === "column-reverse";
  const share = (picture: number): void => panes.style.setProperty("--share", `${100 * Math.min(Math.max(picture, 0.2), 0.8)}%`);
  divider.onpointerdown = ({ pointerId }): void => divider.setPointerCapture(pointerId);
  divider.onpointermove = ({ pointerId, x, y }): void => {
    const { right, top, width, height } = panes.getBoundingClientRect();
    if (divider.hasPointerCapture(pointerId)) share(isStacked() ? (y - top) / height : (right - x) / width);
  };

  for (const dialog of document.querySelectorAll("dialog")) {
    // Its content fills it, so only a press on the backdrop has it as a target.
    dialog.onmousedown = ({ target }): unknown => target !== dialog || dialog.close();
    dialog.querySelector<HTMLElement>(".close")!.onclick = (): void => dialog.close();
  }
}
