import { Refusal, Runtime } from "../runtime.js";
import { hooks } from "./core.js";
import { type Game, settingsOf } from "./game.js";
import { bridge, imports, wasm } from "./module.js";
import { drawOverlay } from "./overlay.js";
import { describeState } from "./state.js";
import { Step } from "./step.js";
import { vec } from "./vectors.js";
import type { World } from "./world.js";

/** A game as it was made once. A rewind or a GIF makes another, and plays that up to an earlier moment. */
interface Made<G> {
  game: G;
  /** Those that its latest step moved. */
  worlds: World[];
}

/** The numbers of games that have been freed, for the next to take. */
const spare: number[] = [];
let numbers = 0;

function release(number: number): void {
  wasm().close(number);
  spare.push(number);
}

const litter = new FinalizationRegistry<number>(release);

/** The runtime of a game that is written in JavaScript. Its memory is freed when it is collected. */
export class ScriptRuntime<G extends Game> extends Runtime {
  static {
    const called = (): ScriptRuntime<Game> => Runtime.called as ScriptRuntime<Game>;
    Object.assign(imports, Runtime.imports(bridge), {
      make: () => called().#guard(() => called().#make()) ?? 0,
      update: (id: number, isReplayed: number) => called().#guard(() => called().#update(id, isReplayed > 0)) ?? false,
      resize: (width: number, height: number, scale: number, isKept: number) => called().#resize(width, height, scale, isKept > 0),
      draw: (id: number, ...frame: number[]) => called().#guard(() => called().#draw(id, frame)),
      describe(id: number, time: number, ...size: number[]): void {
        const { game, worlds } = called().#made.get(id)!;
        bridge.offer(called().#guard(() => describeState(game, worlds, time, vec(size))) ?? "");
      },
      forget: (id: number) => called() && called().#forget(id),
    });
  }

  /** The one that is being updated, or else the one that is shown. */
  game!: G;
  /** While the game is in its `update`: whether that step is a new one, or is being taken again. */
  stepping?: "new" | "replayed";
  readonly step = new Step();
  /** The length of the recording that it plays first, in seconds. */
  readonly replaySeconds: number;
  readonly #made = new Map<number, Made<G>>();
  /** An exception mustn't unwind through wasm, so the game's is held until that has returned. */
  readonly #thrown: unknown[] = [];
  #ids = 0;
  #page?: HTMLCanvasElement;
  #context?: CanvasRenderingContext2D;

  /** With `spareSeed`, a game that has no seed takes that and not a new one. */
  constructor(readonly make: () => G, input?: string, readonly spareSeed?: number) {
    super(bridge, wasm(), spare.pop() ?? numbers++);
    litter.register(this, this.number, this);
    bridge.offer(input ?? "");
    this.replaySeconds = this.call(() => wasm().open(this.number, input !== undefined));
  }

  drawOn(canvas: HTMLCanvasElement): void {
    this.#page ??= canvas;
    this.#context = canvas.getContext("2d")!;
  }

  /** Frees it at once. It can't be called again. */
  free(): void {
    this.#made.clear();
    if (litter.unregister(this)) this.call(() => release(this.number));
  }

  protected override freshSeed(): number {
    return this.spareSeed ?? super.freshSeed();
  }

  protected override call<T>(act: () => T): T {
    try {
      const result = super.call(act);
      if (this.#thrown.length === 0) return result;
    } catch (error) {
      this.#thrown.push(error);
    }
    throw this.#thrown.splice(0)[0];
  }

  #guard<T>(act: () => T): T | undefined {
    try {
      return this.#thrown.length > 0 ? undefined : act();
    } catch (error) {
      this.#thrown.push(error);
    }
  }

  #make(): number {
    const { make } = this;
    const game = make();
    bridge.offer(settingsOf(game));
    this.game ??= game;
    this.#made.set(++this.#ids, { game, worlds: [] });
    return this.#ids;
  }

  #forget(id: number): void {
    const isShown = this.#made.get(id)?.game === this.game;
    this.#made.delete(id);
    if (isShown) this.game = [...this.#made.values()].at(-1)?.game ?? this.game;
  }

  #update(id: number, isReplayed: boolean): boolean {
    const [made, outer, shown] = [this.#made.get(id)!, hooks.onStep, this.game];
    // A replay on what the live game also has would spoil that.
    const refuseIf = (shares: (other: Made<G>) => boolean): void => {
      if (isReplayed && [...this.#made.values()].some((other) => other !== made && shares(other))) throw new Refusal("To replay, `make` must give a new game and worlds");
    };
    refuseIf(({ game }) => game === made.game);
    [this.game, this.stepping, made.worlds] = [made.game, isReplayed ? "replayed" : "new", []];
    hooks.onStep = (world): void => {
      refuseIf(({ worlds }) => worlds.includes(world));
      made.worlds.push(world);
    };
    try {
      made.game.update?.(this.step);
      return true;
    } finally {
      [hooks.onStep, this.stepping] = [outer, undefined];
      if (isReplayed) this.game = shown;
    }
  }

  #resize(width: number, height: number, scale: number, isKept: boolean): void {
    const context = this.#context!;
    const { canvas } = context;
    if (canvas.width !== width || canvas.height !== height) {
      const old = isKept ? new OffscreenCanvas(canvas.width, canvas.height) : undefined;
      old?.getContext("2d")!.drawImage(canvas, 0, 0);
      Object.assign(canvas, { width, height });
      if (old) context.drawImage(old, 0, 0, width, height);
    }
    // This undoes the styles of the frame before, and leaves its picture.
    if (isKept) context.restore();
    else context.reset();
    context.save();
    context.beginPath();
    context.scale(scale, scale);
  }

  #draw(id: number, [time, width, height, fps, overlay]: number[]): void {
    const [{ game, worlds }, context] = [this.#made.get(id)!, this.#context!];
    if (context.canvas === this.#page) this.game = game;
    if (game.settings?.pixelArt) context.imageSmoothingEnabled = false;
    game.draw?.(context, { time, size: vec([width, height]), fps, overlay: overlay > 0 });
    if (overlay) new Set(worlds).forEach((world) => world.isFreed || drawOverlay(context, world, time));
  }
}
