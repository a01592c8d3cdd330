import { EVENT_KIND_NAMES } from "./boundary.js";

/** The kinds of event, as recordings name them. */
export const KINDS = EVENT_KIND_NAMES.map((name) => name.toLowerCase()) as Lowercase<(typeof EVENT_KIND_NAMES)[number]>[];

/** Something that the player did. */
export interface GameEvent {
  type: (typeof KINDS)[number];
  /** A pointer's or a pad's, from 0. The mouse is pointer 0. */
  id?: number;
  /** A button's or a stick's number, as in a recording. */
  button?: number;
  x?: number;
  y?: number;
  /** A key's code, or what was typed. */
  text?: string;
}

/** Gives a game an event, and says whether it or a tool has a use for it. */
export type Send = (event: GameEvent) => boolean;
