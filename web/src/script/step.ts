import { StepOperation as Do } from "../boundary.js";
import { decode } from "../bytes.js";
import { flag, number, refuse, text } from "./check.js";
import { Input } from "./input.js";
import { askStep, bridge } from "./module.js";
import { Random } from "./random.js";
import { Sound } from "./sound.js";
import { vec, type Vec2 } from "./vectors.js";

export const checkedSound = (sound: Sound): Sound => (sound instanceof Sound ? sound : refuse("the sound", sound, "a Sound, such as Sound.tone(…) gives"));

/** Refuses what JSON would lose in silence. */
export function toJson(key: string, value: unknown): string {
  const lost = (part: unknown): never => refuse(`the value to save as "${key}"`, part, "what JSON can hold");
  const isLost = (part: unknown): boolean => (typeof part === "number" ? !Number.isFinite(part) : part instanceof Map || part instanceof Set);
  return JSON.stringify(value, (_, part) => (isLost(part) ? lost(part) : part)) ?? lost(value);
}

/** What a game is told at each step, and what it may ask of its host. It is good only during `update`. */
export class Step {
  /** What the player is doing. */
  readonly input = new Input();
  /** The game's random source, which gives the same numbers as in Rust. */
  readonly random = new Random();
  /** @internal Where a test notes the sounds that are started. */
  played?: Sound[];

  /** When the step starts on the game's clock, in seconds. */
  get time(): number { return askStep(Do.Time)[0]; }
  /** Its length on that clock, which is zero while paused. */
  get dt(): number { return askStep(Do.Dt)[0]; }
  /** The canvas's size. It changes only under `resize: "fill"`. */
  get size(): Vec2 { return vec(askStep(Do.Size)); }
  /** Whether the game's clock is stopped. A paused game still gets steps and input. */
  get paused(): boolean { return askStep(Do.IsPaused)[0] > 0; }
  set paused(paused: boolean) { askStep(Do.SetPaused, Number(flag("paused", paused))); }
  /** The game's seconds to a real one, from 0 to 1,000. */
  get timeScale(): number { return askStep(Do.TimeScale)[0]; }
  set timeScale(scale: number) { askStep(Do.SetTimeScale, number("timeScale", scale)); }

  /** Starts a sound. */
  play(sound: Sound): void {
    bridge.offer(checkedSound(sound).numbers);
    askStep(Do.Play);
    this.played?.push(sound);
  }

  /** Stops a sound, however many times it is playing, and at whatever volume, pitch and pan. */
  stop(sound: Sound): void {
    bridge.offer(checkedSound(sound).numbers);
    askStep(Do.Stop);
  }

  /** What was last saved under this key, in this play or an earlier one. The game's settings must name its `saves`. */
  load<T>(key: string): T | undefined {
    bridge.offer(text("key", key));
    const json = decode(new Uint8Array(askStep(Do.Load)));
    return json === "" ? undefined : JSON.parse(json);
  }

  /** Keeps a value for later plays, as JSON. A game may keep 1,000 of them, and a megabyte in all. */
  save(key: string, value: unknown): void {
    bridge.offer(`${text("key", key)}\0${toJson(key, value)}`);
    askStep(Do.Save);
  }

  /** Forgets what was saved under this key. */
  erase(key: string): void {
    bridge.offer(text("key", key));
    askStep(Do.Erase);
  }

  /** Makes the game fill the screen, or stop filling it. A browser allows that only just after a key or a press. */
  toggleFullScreen(): void {
    askStep(Do.ToggleFullScreen);
  }

  /** Ends the game after this step. */
  quit(): void {
    askStep(Do.Quit);
  }
}
