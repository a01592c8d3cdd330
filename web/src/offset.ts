import { make } from "./dom.js";

let startsAtBorder: boolean | undefined;

/** Whether offsets count from the outside of a border, as WebKit's do. The standard's count from the inside. */
function probe(): boolean {
  const box = document.documentElement.appendChild(make("div"));
  box.style.cssText = "all:initial;position:fixed;border:9px solid";
  const event = new MouseEvent("probe", { clientX: box.getBoundingClientRect().x });
  box.dispatchEvent(event);
  const { offsetX } = event;
  box.remove();
  return offsetX > -4;
}

/** Where an event is from the inside of its element's border, with every CSS transform undone. */
export function offsetIn({ clientLeft, clientTop }: Element, { offsetX, offsetY }: MouseEvent): number[] {
  startsAtBorder ??= probe();
  return startsAtBorder ? [offsetX - clientLeft, offsetY - clientTop] : [offsetX, offsetY];
}
