/** The kinds of event, as recordings name them and in the order that `carom_input::numbered_event` numbers them. */
export const KINDS = [
  "pointermove", "pointerdown", "pointerup", "pointerleave", "wheel", "keydown", "keyup", "text",
  "paddown", "padup", "padmove", "focus", "blur", "resize",
] as const;

/** `carom_input::WIDGET_POINTER`. */
export const WIDGET_POINTER = 2 ** 32 - 1;

/** Something that the player did. `id` is a pointer's or a pad's, and `text` a key's code or what was typed. */
export interface GameEvent {
  type: (typeof KINDS)[number];
  id?: number;
  button?: number;
  x?: number;
  y?: number;
  text?: string;
}

/** Gives a game an event, and says whether it has a use for it. */
export type Send = (event: GameEvent) => boolean;

export function asNumbers({ type, id = 0, button = 0, x = 0, y = 0 }: GameEvent): [number, number, number, number, number] {
  return [KINDS.indexOf(type), id, button, x, y];
}
