import { SOUND_RATE, SOUND_SOURCE_NAMES, SoundSource } from "../boundary.js";
import { choose, finite } from "./check.js";
import { bridge, wasm } from "./module.js";

/** The shape of a tone. */
export type Wave = "sine" | "triangle" | "square" | "saw" | "noise";

const WAVES: readonly Wave[] = SOUND_SOURCE_NAMES.filter((name) => name !== "samples");

interface Manner {
  volume: number;
  pitch: number;
  pan: number;
  looped: boolean;
}

const PLAIN: Manner = { volume: 1, pitch: 1, pan: 0, looped: false };
/** By their addresses. Their samples are kept for as long as the page is. */
const files = new Map<string, Promise<number[]>>();

async function decode(address: string): Promise<number[]> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`the server says ${response.status}`);
  const audio = await new OfflineAudioContext(2, 1, SOUND_RATE).decodeAudioData(await response.arrayBuffer());
  const sides = [0, Math.min(1, audio.numberOfChannels - 1)].map((channel) => audio.getChannelData(channel));
  const samples = new Int16Array(2 * audio.length).map((_, n) => 32767 * Math.max(-1, Math.min(sides[n % 2][n >> 1], 1)));
  bridge.offer(new Uint8Array(samples.buffer));
  return [SoundSource.Samples, bridge.call(() => wasm().keep_samples(audio.sampleRate)), 0, 0];
}

/** A tone or a file, and how to play it, for `step.play`. It never changes: each method gives another. A number out of range is held to its nearer end. */
export class Sound {
  /** @internal What it comes from. Two with one source are one sound to `stop` and `timesPlayed`. */
  readonly source: readonly number[];
  readonly #manner: Manner;

  private constructor(source: readonly number[], manner: Manner) {
    [this.source, this.#manner] = [source, manner];
  }

  /** A note of so many hertz, up to 20,000, that fades away over so many seconds. */
  static tone(wave: Wave, hertz: number, seconds: number): Sound {
    return Sound.sweep(wave, finite("hertz", hertz), hertz, seconds);
  }

  /** A note that slides from one frequency to another. */
  static sweep(wave: Wave, from: number, to: number, seconds: number): Sound {
    choose("wave", wave, WAVES);
    return new Sound([SOUND_SOURCE_NAMES.indexOf(wave), finite("from", from), finite("to", to), finite("seconds", seconds)], PLAIN);
  }

  /** Fetches a file of any kind that the browser plays. In Node nothing is fetched, and the sound only counts in `timesPlayed`. */
  static async load(address: string | URL): Promise<Sound> {
    const name = String(address);
    if (!files.has(name)) files.set(name, globalThis.OfflineAudioContext ? decode(name) : Promise.resolve([SoundSource.Sine, 0, 0, -files.size]));
    const source = await files.get(name)!.catch((cause: Error) => {
      files.delete(name);
      throw new Error(`can't load the sound ${name}: ${cause.message}`, { cause });
    });
    return new Sound(source, PLAIN);
  }

  /** With its level multiplied by this, from 0 to 10. */
  volume(volume: number): Sound {
    return new Sound(this.source, { ...this.#manner, volume: finite("volume", volume) });
  }

  /** Played this many times as fast, from 0.01 to 100. At 2 it is an octave higher. */
  pitch(pitch: number): Sound {
    return new Sound(this.source, { ...this.#manner, pitch: finite("pitch", pitch) });
  }

  /** Placed from −1, on the left, to 1, on the right. */
  pan(pan: number): Sound {
    return new Sound(this.source, { ...this.#manner, pan: finite("pan", pan) });
  }

  /** Repeated until it is stopped. */
  looped(): Sound {
    return new Sound(this.source, { ...this.#manner, looped: true });
  }

  /** @internal As `game/src/sound.rs` takes it. */
  get numbers(): number[] {
    const { volume, pitch, pan, looped } = this.#manner;
    return [...this.source, volume, pitch, pan, Number(looped)];
  }
}
