import { Pad, PLAYERS } from "./boundary.js";
import type { Send } from "./events.js";

/** A stick nearer its centre than this is at rest. */
const DEAD_ZONE = 0.1;

/** Turns the state of the browser's gamepads into events. */
export class Pads {
  readonly #known = new Map<string, number | boolean>();
  #hasWarned = false;

  /** Sends what has changed. While they aren't `heeded`, all count as let go. */
  poll(send: Send, heeded: boolean): void {
    const pads = heeded ? connected() : [];
    for (let id = 0; id < PLAYERS && (pads.some(Boolean) || this.#known.size > 0); id++) {
      const pad = pads[id];
      // Of a layout that the browser doesn't know, only the first stick and four buttons are mostly what they seem.
      const isMapped = pad?.mapping === "standard";
      if (pad && !isMapped && !this.#hasWarned) {
        this.#hasWarned = true;
        console.warn(`Carom: ${pad.id} has no standard layout`);
      }
      for (let button = 0; button <= Pad.Home; button++) {
        const down = (isMapped || button <= Pad.North) && !!pad?.buttons[button]?.pressed;
        if (this.#changed(`${id}b${button}`, down)) send({ type: down ? "paddown" : "padup", id, button });
      }
      for (const stick of [0, 1]) {
        const raw = [0, 1].map((axis) => ((isMapped || stick === 0) && pad?.axes[2 * stick + axis]) || 0);
        const [x, y] = Math.hypot(...raw) < DEAD_ZONE ? [0, 0] : raw;
        const moved = [this.#changed(`${id}x${stick}`, x), this.#changed(`${id}y${stick}`, y)];
        if (moved.includes(true)) send({ type: "padmove", id, button: stick, x, y });
      }
    }
  }

  #changed(key: string, value: number | boolean): boolean {
    const changed = (this.#known.get(key) ?? 0) !== (value || 0);
    if (value) this.#known.set(key, value);
    else this.#known.delete(key);
    return changed;
  }
}

/** A page that isn't secure has none, and a frame that isn't allowed them throws. */
function connected(): (Gamepad | null)[] {
  try {
    return navigator.getGamepads();
  } catch {
    return [];
  }
}
