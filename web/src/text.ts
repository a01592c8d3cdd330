import { Direction } from "./boundary.js";
import type { Reader } from "./bridge.js";
import { type Bytes, encode } from "./bytes.js";
import { firstFace } from "./first-face.js";
import type { Context } from "./instance.js";
import { uniqueName } from "./unique.js";

/** The size that text is measured at. Above 256, Chromium measures marks less finely. */
export const EM = 250;
/** The most measurements that are remembered. */
const REMEMBERED = 4096;
/** An exported page brings Inter. Elsewhere it is used if the page or the system has it. */
const DEFAULT_FONT = "Inter, system-ui, sans-serif";
const STARTS_RIGHT_TO_LEFT = /^\P{L}*(?=\p{L})[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufeff\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/** A line of text and its styles. The spacings are in font sizes. */
export interface Line {
  text: string;
  families: string;
  language: string;
  weight: number;
  italic: boolean;
  tabular: boolean;
  direction: "ltr" | "rtl";
  letterSpacing: number;
  wordSpacing: number;
}

/** The bytes at which a paragraph's lines start, and its end, for a width in font sizes. */
export type Breaks = (line: Line, width: number) => number[];

/** Measures and wraps a game's text with the browser's fonts. */
export class TextMeasurer {
  readonly #context = new OffscreenCanvas(1, 1).getContext("2d")!;
  readonly #known = new Map<string, number[]>();
  readonly #faces = new Map<number, FontFace>();

  constructor(readonly fonts: FontFaceSet, readonly breaks: Breaks) {}

  keepFont(address: number, bytes: Bytes): void {
    const face = new FontFace(`carom-${uniqueName()}`, firstFace(bytes));
    this.fonts.add(face);
    this.#faces.set(address, face);
    face.load().then(() => this.#known.clear(), () => console.warn("Carom: the browser refused a font file"));
  }

  forgetFont(address: number): void {
    const face = this.#faces.get(address);
    if (face) this.fonts.delete(face);
    this.#faces.delete(address);
  }

  dispose(): void {
    this.#faces.forEach((face) => this.fonts.delete(face));
  }

  read(message: Reader): Line {
    const [text, named, language] = [message.words(), message.words(), message.words()];
    const [file, weight, italic, tabular, way, letterSpacing, wordSpacing] = message.numbers(7);
    const families = [this.#faces.get(file)?.family ?? named, DEFAULT_FONT].filter(Boolean).join();
    const direction = (way === Direction.Auto ? STARTS_RIGHT_TO_LEFT.test(text) : way === Direction.RightToLeft) ? "rtl" : "ltr";
    return { text, families, language, weight, italic: italic > 0, tabular: tabular > 0 && direction === "ltr", direction, letterSpacing, wordSpacing };
  }

  /** What `carom_web::fonts` asks for. */
  measure(message: Reader): number[] {
    const [line, width] = [this.read(message), message.number()];
    const key = JSON.stringify([line, width]);
    const answer = this.#known.get(key) ?? (width < 0 ? this.#extent(line) : this.breaks(line, width));
    if (this.#known.size >= REMEMBERED) this.#known.clear();
    this.#known.set(key, answer);
    return answer;
  }

  #extent(line: Line): number[] {
    const context = this.#context;
    applyStyle(context, line, EM);
    const [top, bottom, ascent] = ["top", "bottom", "alphabetic"].map((textBaseline) => Object.assign(context, { textBaseline }).measureText("").fontBoundingBoxAscent);
    const ink = context.measureText(line.text);
    const [left, up] = [ink.actualBoundingBoxLeft, ink.actualBoundingBoxAscent];
    // WebKit's top and bottom are the ascent and descent, which are more than an em apart.
    const emTop = (EM * (ascent - top)) / (bottom - top || EM);
    const box = [-left, -up, left + ink.actualBoundingBoxRight, up + ink.actualBoundingBoxDescent];
    const lengths = [line.tabular ? pieces(context, line).width : ink.width, ascent, context.measureText("").fontBoundingBoxDescent, emTop, ...box];
    return [...lengths.map((length) => length / EM), Number(line.direction === "rtl")];
  }
}

const stylesOf = (line: Line, size: number): { font: string; direction: Line["direction"]; letterSpacing: string; wordSpacing: string } => ({
  font: `${line.italic ? "italic " : ""}${line.weight} ${size}px ${line.families}`,
  direction: line.direction,
  letterSpacing: `${line.letterSpacing * size}px`,
  wordSpacing: `${line.wordSpacing * size}px`,
});

/** Readies a context to draw the line from the left end of its baseline. */
export function applyStyle(context: Context, line: Line, size: number): void {
  // The first font stays if the browser can't read the second's families.
  context.font = `${size}px ${DEFAULT_FONT}`;
  const lang = line.language || "inherit";
  Object.assign(context, { lang, textAlign: "left", textRendering: "geometricPrecision" }, stylesOf(line, size));
}

/** A line with tabular digits, which a canvas can't ask its font for: each digit and what lies between, with its x. */
export function pieces(context: Context, { text }: Line): { placed: [string, number][]; width: number } {
  const zero = context.measureText("0").width;
  let width = 0;
  const placed = text.split(/(\d)/).map((piece, n): [string, number] => {
    const own = context.measureText(piece).width;
    const room = n % 2 ? zero : own;
    return [piece, (width += room) - (room + own) / 2];
  });
  return { placed, width };
}

/** A canvas can't wrap, so the page does. */
export function breaksInPage(line: Line, width: number): number[] {
  const box = Object.assign(document.createElement("div"), { lang: line.language });
  box.style.cssText = "all:initial;position:fixed;visibility:hidden;white-space:pre-wrap;overflow-wrap:anywhere";
  Object.assign(box.style, stylesOf(line, EM), { width: `${width * EM}px`, lineHeight: `${4 * EM}px` });
  const [text, range] = [box.appendChild(new Text(line.text)), new Range()];
  document.documentElement.append(box);
  const [starts, top] = [[0], box.getBoundingClientRect().top];
  let [unit, byte] = [0, 0];
  for (const letter of line.text) {
    range.setStart(text, unit);
    range.setEnd(text, (unit += letter.length));
    // Only the bottom tells, since in WebKit a line's first letter also has an empty rectangle on the line before.
    if (range.getBoundingClientRect().bottom - top > (starts.length * 4 + 1) * EM) starts.push(byte);
    byte += encode(letter).length;
  }
  box.remove();
  return [...starts, byte];
}
