import { MOUSE_NAMES, PAD_NAMES, PLAYERS, STICK_NAMES, StepOperation as Do, SwitchKind } from "../boundary.js";
import { decode } from "../bytes.js";
import { choose, refuse, text } from "./check.js";
import { askStep, bridge } from "./module.js";
import { rows, vec, type Vec2 } from "./vectors.js";

const prefixed = <P extends string, N extends string>(prefix: P, names: readonly N[]): `${P}${Capitalize<N>}`[] =>
  names.map((name) => `${prefix}${name[0].toUpperCase()}${name.slice(1)}` as `${P}${Capitalize<N>}`);

const MOUSE = prefixed("Mouse", MOUSE_NAMES);
const PAD = prefixed("Pad", PAD_NAMES);

/** A mouse or gamepad button, such as `"MouseLeft"` or `"PadSouth"`, or a key by its `KeyboardEvent.code`, such as `"Space"` or `"KeyW"`. */
export type Switch = (typeof MOUSE)[number] | (typeof PAD)[number] | (string & {});

/** The mouse or a touch. */
export interface Pointer {
  /** 0 for the mouse. */
  id: number;
  /** In the game's units. */
  position: Vec2;
  /** Whether it touches, or its left button is down. */
  down: boolean;
}

const maybe = (numbers: number[]): Vec2 | undefined => (numbers.length > 0 ? vec(numbers) : undefined);

const seat = (player: number, least: number): number =>
  Number.isInteger(player) && player >= least && player < PLAYERS ? player : refuse("player", player, `a whole number from 0 to ${PLAYERS - 1}`);

/** What a name is of, and its number if that is a button. */
export function switchOf(name: Switch): [SwitchKind, number] {
  const [mouse, pad] = [MOUSE, PAD].map((names: readonly string[]) => names.indexOf(text("a key's or a button's name", name)));
  return mouse >= 0 ? [SwitchKind.Mouse, mouse] : pad >= 0 ? [SwitchKind.Pad, pad] : [SwitchKind.Key, 0];
}

function state(question: Do, name: Switch, player: number): boolean {
  const numbers = [...switchOf(name), seat(player, -1)];
  bridge.offer(name);
  return askStep(question, ...numbers)[0] > 0;
}

/** What the player holds as a step begins, and did since the one before. A `player` is one gamepad's, from 0; with none it is anyone's. */
export class Input {
  /** Whether it is down. A tap too short to reach a step counts as held for one. */
  held(name: Switch, player = -1): boolean { return state(Do.Held, name, player); }
  /** Whether it went down. Each press is new in exactly one step. */
  pressed(name: Switch, player = -1): boolean { return state(Do.Pressed, name, player); }
  /** Whether it came up. */
  released(name: Switch, player = -1): boolean { return state(Do.Released, name, player); }
  /** Where a touch or the left button went down, if one did. */
  get click(): Vec2 | undefined { return maybe(askStep(Do.Click)); }
  /** Where the first finger is, or else the mouse. */
  get pointer(): Vec2 | undefined { return maybe(askStep(Do.Pointer)); }
  /** The pixels scrolled, to the right and downwards. A notch is 100. */
  get wheel(): Vec2 { return vec(askStep(Do.Wheel)); }
  /** What was typed. */
  get text(): string { return decode(new Uint8Array(askStep(Do.Text))); }
  /** The direction of the arrow keys and of gamepads, of length 1 at most. */
  get arrows(): Vec2 { return vec(askStep(Do.Arrows)); }
  /** The direction of the keys W, A, S and D, of length 1 or 0. */
  get wasd(): Vec2 { return vec(askStep(Do.Wasd)); }
  /** Whether the canvas has the keyboard. */
  get focused(): boolean { return askStep(Do.IsFocused)[0] > 0; }

  /** The mouse and every touch, oldest first. */
  get pointers(): Pointer[] {
    return rows(askStep(Do.Pointers), 4).map(([id, down, x, y]) => ({ id, down: down > 0, position: vec([x, y]) }));
  }

  /** Where a player's stick is, from −1 to 1 along each axis, with y down. */
  stick(player: number, stick: "left" | "right"): Vec2 {
    return vec(askStep(Do.Stick, seat(player, 0), choose("the stick", stick, STICK_NAMES)));
  }
}
