import { SOUND_RATE as RATE } from "./boundary.js";
import type { Hosted } from "./runtime.js";

/** How many seconds of sound wait in the browser. More survives a slow frame, and less is more prompt. */
const AHEAD = 0.07;

/** Plays a game's mixed sound through Web Audio. */
export class Speaker {
  #context?: AudioContext;
  /** The frame at which what has been queued ends. */
  #end = 0;
  #wasFed = false;

  /** Whether it has had sound to play, which the browser won't until the player has done something. */
  get isBlocked(): boolean {
    return this.#wasFed && navigator.userActivation?.hasBeenActive === false;
  }

  /** Keeps the sound going for another frame of `elapsed` seconds. */
  async feed(elapsed: number, runtime: Pick<Hosted, "sound" | "latency">): Promise<void> {
    this.#wasFed = true;
    if (this.isBlocked) return void runtime.sound(Math.round(Math.min(elapsed, 1) * RATE));
    const context = (this.#context ??= new AudioContext({ sampleRate: RATE }));
    // Safari's is "interrupted" after a call or a locked screen, and may refuse until that is over.
    if (context.state !== "running") context.resume().catch(() => {});
    const now = Math.ceil(context.currentTime * RATE);
    const start = Math.max(this.#end, now);
    const length = now + Math.round(Math.max(AHEAD, Math.min(2 * elapsed, 0.5)) * RATE) - start;
    if (length <= 0) return;
    this.#end = start + length;
    const [levels, buffer] = [await runtime.sound(length), context.createBuffer(2, length, RATE)];
    for (const side of [0, 1]) buffer.copyToChannel(levels.filter((_, n) => n % 2 === side), side);
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start(start / RATE + (runtime.latency ?? 0));
  }

  dispose(): void {
    void this.#context?.close();
    this.#context = undefined;
  }
}
