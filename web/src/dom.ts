/** An element with these classes, properties and children. */
export function make<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  className = "",
  properties: Partial<HTMLElementTagNameMap[K]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const element = Object.assign(document.createElement(tag), { className }, properties);
  element.append(...children);
  return element;
}

/** A drawing of 20 by 20, in strokes of the text's colour. */
export function icon(outline: string): SVGSVGElement {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", "0 0 20 20");
  path.setAttribute("d", outline);
  svg.append(path);
  return svg as SVGSVGElement;
}

/** Unlike a `<style>`, this needs nothing of a page's content security policy. */
export function styleSheet(rules: string): CSSStyleSheet {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(rules);
  return sheet;
}

/** Sets the properties that differ, since setting one to what it is may still lay the page out again. */
export function update<T extends object>(target: T, values: Partial<T>): void {
  for (const key in values) if (target[key] !== values[key]) target[key] = values[key]!;
}

/** Puts a popover with its right and bottom edges there, or as near as the window has room for. */
export function pin(popover: HTMLElement, right: number, bottom: number): void {
  const { clientWidth, clientHeight } = document.documentElement;
  const [left, top] = [Math.min(right, clientWidth) - popover.offsetWidth, Math.min(bottom, clientHeight, innerHeight) - popover.offsetHeight];
  popover.style.inset = `${Math.max(top, 0)}px auto auto ${Math.max(left, 0)}px`;
}
