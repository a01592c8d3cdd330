import { decode } from "../bytes.js";
import { bridge } from "./core.js";
import { askStep, Do } from "./step.js";
import { choose, vec, type Vec2 } from "./vectors.js";

const MOUSE = ["MouseLeft", "MouseMiddle", "MouseRight", "MouseBack", "MouseForward"] as const;
const PAD = [
  "PadSouth", "PadEast", "PadWest", "PadNorth", "PadLeftBumper", "PadRightBumper", "PadLeftTrigger", "PadRightTrigger",
  "PadSelect", "PadStart", "PadLeftStick", "PadRightStick", "PadUp", "PadDown", "PadLeft", "PadRight", "PadHome",
] as const;

/** A mouse or gamepad button, or a key by its `KeyboardEvent.code`, such as `"Space"` or `"KeyW"`. */
export type Switch = (typeof MOUSE)[number] | (typeof PAD)[number] | (string & {});

/** The mouse, which is 0, or a touch. */
export interface Pointer {
  id: number;
  position: Vec2;
  down: boolean;
}

const maybe = (numbers: number[]): Vec2 | undefined => (numbers.length > 0 ? vec(numbers) : undefined);

function state(name: Switch, player: number): number[] {
  bridge.offer(name);
  const [mouse, pad] = [MOUSE, PAD].map((names: readonly string[]) => names.indexOf(name));
  return askStep(Do.Switch, mouse, pad, player);
}

/** What the player holds as a step begins, and did since the one before. A `player` is one gamepad's, from 0. */
export class Input {
  held(name: Switch, player = -1): boolean { return state(name, player)[0] > 0; }
  /** Each press is new in exactly one step. */
  pressed(name: Switch, player = -1): boolean { return state(name, player)[1] > 0; }
  released(name: Switch, player = -1): boolean { return state(name, player)[2] > 0; }
  /** Where a touch or the left button went down, if one did. */
  get click(): Vec2 | undefined { return maybe(askStep(Do.Click)); }
  /** Where the first finger is, or else the mouse. */
  get pointer(): Vec2 | undefined { return maybe(askStep(Do.Pointer)); }
  /** The pixels scrolled. */
  get wheel(): Vec2 { return vec(askStep(Do.Wheel)); }
  /** What was typed. */
  get text(): string { return decode(new Uint8Array(askStep(Do.Text))); }
  /** The direction of the arrow keys and of gamepads, of length 1 at most. */
  get arrows(): Vec2 { return vec(askStep(Do.Arrows)); }
  get wasd(): Vec2 { return vec(askStep(Do.Wasd)); }
  get focused(): boolean { return askStep(Do.Focused)[0] > 0; }

  get pointers(): Pointer[] {
    const numbers = askStep(Do.Pointers);
    return Array.from({ length: numbers.length / 4 }, (_, n) =>
      ({ id: numbers[4 * n], down: numbers[4 * n + 1] > 0, position: vec(numbers.slice(4 * n + 2)) }));
  }

  stick(player: number, stick: "left" | "right"): Vec2 {
    return vec(askStep(Do.Stick, player, choose("the stick", stick, ["left", "right"])));
  }
}
