// What a replay is compared with its recording by.
import type { Game } from "./game.js";
import type { Vec2 } from "./vectors.js";
import type { World } from "./world.js";

/** What a context's properties start as, for a game that reads them back. */
const DEFAULTS = { fillStyle: "#000000", strokeStyle: "#000000", font: "10px sans-serif", globalAlpha: 1, lineWidth: 1, textAlign: "start", textBaseline: "alphabetic" };

/** Browsers differ in the last bit of `Math.sin` and its kin, so what is only drawn is rounded. Pictures and paths have no text. */
const word = (value: unknown): string => (typeof value === "number" ? `${Math.round(value * 1024)}` : Object(value) === value ? "" : String(value));

/** Stands in for a context, the same in a page and in Node, and notes all that is done to it. */
function notingContext(size: Vec2, notes: string[]): CanvasRenderingContext2D {
  const properties: Record<string | symbol, unknown> = { ...DEFAULTS, canvas: { width: size.x, height: size.y } };
  const context: object = new Proxy(properties, {
    get: (_, key) => properties[key] ?? ((...values: unknown[]): object => {
      notes.push(`${String(key)}(${values.map(word)})`);
      // Whatever else is made, such as a gradient, is noted in the same way.
      return key === "measureText" ? { width: 6 * String(values[0]).length } : context;
    }),
    set: (_, key, value) => notes.push(`${String(key)}=${word((properties[key] = value))}`) > 0,
  });
  return context as CanvasRenderingContext2D;
}

/** A game's own `stateHash`, or else the worlds that it steps, what it draws, and those of its properties that are plain values. */
export function describeState(game: Game, worlds: World[], time: number, size: Vec2): string {
  if (game.stateHash) return String(game.stateHash());
  const notes = worlds.map((world) => (world.isFreed ? "" : world.stateHash));
  try {
    game.draw?.(notingContext(size, notes), { time, size, fps: 0, overlay: false });
  } catch (cause) {
    throw new Error(`a recording checks what the game draws, but \`draw\` needs a real canvas (${cause}); give the game a \`stateHash()\``, { cause });
  }
  const values = Object.entries(game).filter(([, value]) => Object(value) !== value);
  return [...notes, ...values.map(([key, value]) => `${key}:${String(value)}`)].join(";");
}
