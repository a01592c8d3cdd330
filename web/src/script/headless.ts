import { Request, SwitchKind } from "../boundary.js";
import { type GameEvent, KINDS } from "../events.js";
import { LOCAL_SAVES } from "../saves.js";
import { choose, describe, finite, finiteVector, flag, given, knownKeys, refuse, text } from "./check.js";
import { checkedSeed, type Game } from "./game.js";
import { switchOf } from "./input.js";
import { ScriptRuntime } from "./runtime.js";
import type { Sound } from "./sound.js";
import { checkedSound, toJson } from "./step.js";
import type { Vec2Like } from "./vectors.js";

/** What decides a play, apart from its game. */
export interface PlayOptions {
  /** What replaces the game's seed, or the recording's. */
  seed?: number;
  /** Whether the play is recorded. */
  record?: boolean;
  /** A recording to play first. Other input is ignored until it ends. */
  input?: string;
}

/** The same for a test. */
export interface TestOptions extends PlayOptions {
  /** What earlier plays are to have saved. A test never touches the player's own saves. */
  saves?: Record<string, unknown>;
}

export const PLAY_KEYS = ["seed", "record", "input"];

/** A runtime at its game's start. */
export function started<G extends Game>(make: () => G, { seed, record = false, input }: PlayOptions, spareSeed?: number, saves = LOCAL_SAVES): ScriptRuntime<G> {
  const runtime = new ScriptRuntime(make, input === undefined ? input : text("input", input), spareSeed);
  runtime.saves = saves;
  runtime.start(seed === undefined ? seed : BigInt(checkedSeed(seed)), flag("record", record));
  return runtime;
}

/** Plays a game with no page, for its tests. Input waits for the steps that follow it. */
export class Headless<G extends Game> {
  readonly game: G;
  readonly #runtime: ScriptRuntime<G>;
  readonly #played: Sound[] = [];
  readonly #saves = new Map<string, string>();
  #time = 0;
  /** Where the mouse is. */
  #mouse = { x: 0, y: 0 };

  /** The game at time zero, with its own seed or else 0. */
  constructor(game: G);
  constructor(game: G, options: PlayOptions);
  constructor(game: G, options: TestOptions);
  constructor(game: G, options: TestOptions = {}) {
    knownKeys("the options of `Headless`", options, [...PLAY_KEYS, "saves"]);
    const { saves = {} } = options;
    for (const [key, value] of given("`saves`", saves, Object.keys(Object(saves)))) this.#saves.set(key, toJson(key, value));
    this.#runtime = started(() => game, options, 0, {
      read: () => [...this.#saves],
      write: (_, changes) => changes.forEach(([key, value]) => (value === undefined ? this.#saves.delete(key) : this.#saves.set(key, value))),
    });
    [this.game, this.#runtime.step.played] = [game, this.#played];
  }

  /** The game after a whole recording. It throws if the run goes differently, and says when. */
  static replay<G extends Game>(game: G, recording: string): Headless<G> {
    if (text("the recording", recording).trim() === "") throw new Error("the recording is empty");
    const play = new Headless(game, { input: recording });
    return play.advance(play.#runtime.replaySeconds);
  }

  /** Whether the game has quit. */
  get over(): boolean {
    return this.#runtime.status.over;
  }

  /** With the option `record`: the play so far. */
  get recording(): string {
    if (this.#runtime.recordings.length === 0) throw new Error("the play isn't recorded; start it with `new Headless(game, { record: true })`");
    this.#runtime.hash();
    return this.#runtime.recordings[0];
  }

  /** What it has saved, with what it started with. That can start the next play. A replay saves nothing. */
  get saves(): Record<string, unknown> {
    return Object.fromEntries(Array.from(this.#saves, ([key, json]) => [key, JSON.parse(json)]));
  }

  /** The digest of its state that recordings hold. */
  get stateHash(): string {
    return this.#runtime.hash();
  }

  /** Plays on for so many seconds, up to a day. It throws if a replay goes differently. */
  advance(seconds: number): this {
    if (!(typeof seconds === "number" && seconds >= 0 && seconds <= 86400)) refuse("the time to advance", seconds, "from 0 to 86400");
    this.#runtime.seek((this.#time += seconds), true);
    return this;
  }

  /** How often this sound has been started, at any volume, pitch and pan. */
  timesPlayed(sound: Sound): number {
    const source = `${checkedSound(sound).source}`;
    return this.#played.filter((played) => `${played.source}` === source).length;
  }

  /** Sends any event. */
  send(event: GameEvent): this {
    knownKeys("an event", event, ["type", "id", "button", "x", "y", "text"]);
    choose("an event's type", event.type, KINDS);
    for (const key of ["id", "button"] as const) if (!Number.isInteger(event[key] ?? 0) || event[key]! < 0) refuse(key, event[key], "a whole number, from 0");
    const [x, y] = [finite("x", event.x ?? 0), finite("y", event.y ?? 0)];
    if (/key|text/.test(event.type)) text("text", event.text);
    if (!this.#runtime.send(Request.Feed, event)) {
      const advice = 'use a code such as "Space", "KeyW", "ArrowUp", "MouseLeft" or "PadSouth"';
      throw new Error(event.text === undefined ? `there is no button ${event.button}` : `${describe(event.text)} isn't a key or a button; ${advice}`);
    }
    if (/pointer(move|down|up)/.test(event.type) && !event.id) this.#mouse = { x, y };
    return this;
  }

  /** Moves the mouse. */
  point(at: Vec2Like): this {
    const [x, y] = finiteVector("at", at);
    return this.send({ type: "pointermove", x, y });
  }

  /** Presses and releases the left button there. */
  click(at: Vec2Like): this {
    const [x, y] = finiteVector("at", at);
    return this.send({ type: "pointerdown", x, y }).send({ type: "pointerup", x, y });
  }

  /** Presses a key or a button, and keeps it down. It is named as for `input.held`, and a pad is the first player's. */
  hold(key: string): this {
    return this.#change(key, "down");
  }

  /** Releases a key or a button. */
  release(key: string): this {
    return this.#change(key, "up");
  }

  /** Presses and releases a key or a button. */
  press(key: string): this {
    return this.hold(key).release(key);
  }

  #change(name: string, way: "down" | "up"): this {
    const [kind, button] = switchOf(name);
    if (kind === SwitchKind.Key) return this.send({ type: `key${way}`, text: name });
    return this.send(kind === SwitchKind.Pad ? { type: `pad${way}`, button } : { type: `pointer${way}`, button, ...this.#mouse });
  }
}
