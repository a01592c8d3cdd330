import { choose, describe, flag, knownKeys, number, refuse, text, vector } from "./check.js";
import { withText } from "./offers.js";
import type { Step } from "./step.js";
import type { Vec2, Vec2Like } from "./vectors.js";

/** How a game wants to be shown and stepped. */
export interface Settings {
  /** 640 × 480 by default. */
  size?: Vec2Like;
  /** Whether it is scaled to fit its canvas, as by default, or takes the canvas's size. */
  resize?: "fit" | "fill";
  /** The steps in a second: 60 by default. */
  rate?: number;
  /** With none, a page picks a new one for each play, and `Headless` takes 0. */
  seed?: number;
  /** Whether a touch screen shows a stick and buttons for the keys that it asks about, as by default. */
  touchKeys?: boolean;
  /** Whether it is fitted at a whole number of pixels to a unit, with its images unsmoothed. */
  pixelArt?: boolean;
  /** Whether each frame is drawn over the one before. It is then drawn once at the start, and once after each step. */
  keepsFrame?: boolean;
  /** The name that its saves are kept under, of letters, digits, `-` and `_`. */
  saves?: string;
}

/** What a frame shows. */
export interface Frame {
  /** Its moment, which usually falls inside the latest step. */
  time: number;
  /** The canvas's size, in the game's units. */
  size: Vec2;
  /** Measured over the last quarter of a second. */
  fps: number;
  /** Whether the player has turned the overlay on, so that a game may show its workings too. */
  overlay: boolean;
}

/** Something that is updated in fixed steps, and drawn for each frame. */
export interface Game {
  /** They are read once, when it has been made. */
  settings?: Settings;
  /** Moves it on by one step. */
  update?(step: Step): void;
  /** The context is cleared, unless frames are kept, and scaled to the game's size. */
  draw?(context: CanvasRenderingContext2D, frame: Frame): void;
  /** What a replay is compared with its recording by, in place of its worlds, its own values and what it draws. */
  stateHash?(): string | number;
}

export const checkedSeed = (seed: unknown): number =>
  Number.isSafeInteger(seed) && (seed as number) >= 0 ? (seed as number) : refuse("the seed", seed, "a whole number, from 0");

/** Refuses what isn't a game, and gives its settings as `game/src/scripted.rs` takes them. */
export function settingsOf(game: Game): Uint8Array {
  if (typeof game === "function") throw new Error("the game is a function; call that to make the game");
  if (game instanceof Promise) throw new Error("the game is a promise; `await` what it needs first, and make it with a function that isn't `async`");
  if (typeof game !== "object" || game === null) throw new Error(`the game is ${describe(game)}; it must be an object with \`update\` and \`draw\``);
  for (const key of ["update", "draw", "stateHash"] as const) if (typeof (game[key] ?? Object) !== "function") refuse(key, game[key], "a function");
  const settings = game.settings ?? {};
  knownKeys("a game's `settings`", settings, ["size", "resize", "rate", "seed", "touchKeys", "pixelArt", "keepsFrame", "saves"]);
  const { size = [640, 480], resize = "fit", rate = 60, seed, touchKeys = true, pixelArt = false, keepsFrame = false, saves } = settings;
  const fills = choose("resize", resize, ["fit", "fill"]);
  const flags = [flag("touchKeys", touchKeys), flag("pixelArt", pixelArt), flag("keepsFrame", keepsFrame), saves !== undefined].map(Number);
  const numbers = [...vector("size", size), number("rate", rate), seed === undefined ? NaN : checkedSeed(seed), fills, ...flags];
  return withText(numbers, saves === undefined ? "" : text("saves", saves));
}
