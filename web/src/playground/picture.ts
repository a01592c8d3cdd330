// Puts a picture that was dropped into the scene's text.
import type { Text, TransactionSpec } from "@codemirror/state";
import { pathOf, tokenBefore, tokens, valueOf } from "./toml.js";

/** The longest side of a new body, in pixels. */
const SIDE = 120;

/** The edit that gives it to the body whose lines are at `place`, or else to a new one. */
export function withPicture(document: Text, name: string, { width, height }: ImageBitmap, place?: number | null): TransactionSpec {
  const edit = (from: number, to: number, insert: string): TransactionSpec => ({ changes: { from, to, insert }, selection: { anchor: from + insert.length }, scrollIntoView: true });
  const image = `image = "${name}"`;
  if (place && tokenBefore(document, document.lineAt(place).to).state.table.join() === "body") {
    const all = [...tokens(document)];
    const isHeader = ({ style }: (typeof all)[number]): boolean => style === "heading";
    const start = all.findLastIndex((token) => isHeader(token) && token.from <= document.lineAt(place).to);
    const [rest, end] = [all.slice(start + 1), all.slice(start + 1).findIndex(isHeader)];
    const old = rest.slice(0, end < 0 ? undefined : end).find(({ style, state }) => style === "propertyName" && pathOf(state).join() === "body,image");
    const line = document.lineAt((old ?? all[start]).from);
    return old ? edit(line.from, line.to, image) : edit(line.to, line.to, `\n${image}`);
  }
  const scale = Math.min(SIDE / Math.max(width, height), 1) / (Number(valueOf(document, "view.scale")) || 1);
  const sides = [width, height].map((side) => Number((side * scale).toPrecision(3))).join(", ");
  const gap = document.length === 0 ? "" : document.lineAt(document.length).length === 0 ? "\n" : "\n\n";
  return edit(document.length, document.length, `${gap}[[body]]\nrect = [${sides}]\n${image}\n`);
}
