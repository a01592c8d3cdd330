import { Outcome, Request, type Status, TOOL_KEYS } from "../boundary.js";
import type { GameEvent } from "../events.js";
import type { Hosted } from "../runtime.js";
import type { Widget } from "../widgets.js";
import type { Thread } from "./thread.js";
import type { Call, Turn } from "./worker.js";

export interface Watcher {
  /** A frame has been asked for. */
  onAsked(): void;
  /** It has come, and is on the canvas. */
  onTurn(turn: Turn): void;
  onError(error: Error): void;
}

/** Stands for the runtime in a worker. Calls gather until the worker is free, and go with the next frame. */
export class RemoteRuntime implements Hosted {
  status!: Status;
  widgets: Widget[] = [];
  timings = [0, 0];
  readonly recordings = [];
  readonly isBusy = false;
  readonly latency = 0.03;
  #calls: Call[] = [];
  /** The seconds that the next frame is to move on by, if one is wanted. */
  #wanted?: number;
  #isWaiting = false;

  constructor(readonly thread: Thread, readonly canvas: HTMLCanvasElement, first: Turn, readonly watcher: Watcher) {
    this.#take(first);
  }

  /** It has its canvas already, and its worker makes its GIFs. */
  drawOn(): void {}

  /** An answer can't be waited for. Nothing here scrolls, so a scene that takes input may have every touch. */
  ask(request: Request, ...numbers: (number | boolean)[]): number {
    if (request === Request.Claims) return Number(!this.status.passive);
    // Of a drag along the timeline, only the latest place matters.
    const isRepeat = (call: Call): boolean => Array.isArray(call) && call[0] === request && [Request.GoTo, Request.Fit].includes(request as never);
    this.#calls = [...this.#calls.filter((call) => !isRepeat(call)), [request, ...numbers]];
    return Outcome.Used;
  }

  send(_: Request, event: GameEvent): number {
    this.#calls.push(event);
    const { type, text = "" } = event;
    const isKey = (): boolean => this.status.keys.split(" ").includes(text) || TOOL_KEYS.some(([code]) => code === text);
    const isUsed = type === "keydown" ? isKey() : type === "text" ? text === "?" : type !== "wheel";
    return isUsed ? Outcome.Used : Outcome.Unused;
  }

  frame(elapsed: number): void {
    this.#wanted = (this.#wanted ?? 0) + elapsed;
    if (!this.#isWaiting) this.#turn().catch(this.watcher.onError);
  }

  sound(frames: number): Promise<Float32Array> {
    return this.thread.player.sound(frames);
  }

  async #turn(): Promise<void> {
    this.#isWaiting = true;
    while (this.#wanted !== undefined) {
      const asked = this.thread.player.turn(this.#calls.splice(0), this.#wanted);
      this.#wanted = undefined;
      this.watcher.onAsked();
      const turn = await asked;
      this.#take(turn);
      this.watcher.onTurn(turn);
    }
    this.#isWaiting = false;
  }

  #take({ status, widgets, timings, picture }: Turn): void {
    Object.assign(this, { status, widgets, timings });
    const [{ canvas }, { width, height }] = [this, picture];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    canvas.getContext("2d")!.drawImage(picture, 0, 0);
    picture.close();
  }
}
