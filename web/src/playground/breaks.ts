// Wraps text in a worker, which has no page to do it.
import { encode } from "../bytes.js";
import { applyStyle, EM, type Line } from "../text.js";

const [words, letters] = (["word", "grapheme"] as const).map((granularity) => new Intl.Segmenter(undefined, { granularity }));
const context = new OffscreenCanvas(1, 1).getContext("2d")!;

/** These scripts may break between any two letters. */
const WIDE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}\u3001-\u303f\uff01-\uff60]/u;
const OPENS = /[\p{Ps}\p{Pi}\u00a0\u202f]/u;
const CLOSES = /^[ \t\p{Pe}\p{Pf}!?,.:;/、。，．：；！？ー\u00a0\u202f]/u;

/** The pieces that a line may end after: the common cases of Unicode's line breaking, with a dictionary for scripts that have no spaces. */
function unbreakable(text: string): string[] {
  const pieces: string[] = [];
  let [before, wasWord] = ["", false];
  for (const { segment, isWordLike = false } of words.segment(text)) {
    for (const next of WIDE.test(segment) ? Array.from(letters.segment(segment), (letter) => letter.segment) : [segment]) {
      const isAllowed = /[ \t\u200b?—–-]$/.test(before) || (wasWord && isWordLike) || WIDE.test(before + next);
      const isSign = /(^| )-$/.test(pieces.at(-1) ?? "") && /^\d/.test(next);
      const isKept = !isAllowed || isSign || OPENS.test(before) || CLOSES.test(next);
      pieces.push(isKept ? (pieces.pop() ?? "") + next : next);
      [before, wasWord] = [next, isWordLike];
    }
  }
  return pieces;
}

/** A `Breaks`. Spaces hang past a line's end, and a piece that is wider than a line breaks anywhere. */
export function breaksInWorker(line: Line, width: number): number[] {
  applyStyle(context, line, EM);
  const fits = (text: string): boolean => context.measureText(text.trimEnd()).width <= width * EM;
  const starts = [0];
  let text = "";
  const endLine = (): void => {
    starts.push(starts.at(-1)! + encode(text).length);
    text = "";
  };
  for (const piece of unbreakable(line.text)) {
    if (text && !fits(text + piece)) endLine();
    for (const next of fits(piece) ? [piece] : Array.from(letters.segment(piece), (letter) => letter.segment)) {
      if (text && next !== " " && !fits(text + next)) endLine();
      text += next;
    }
  }
  endLine();
  return starts;
}
