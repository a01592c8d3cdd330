import { BAR_HEIGHT } from "./bar.js";
import { Tool } from "./boundary.js";
import { make, styleSheet } from "./dom.js";
import rules from "./element.css";
import { wantsStillness } from "./host.js";
import type { SceneContact, SceneRule } from "./instance.js";
import { loadScene } from "./load.js";
import { notice, type Player } from "./player.js";
import { recall, remember, USUAL } from "./shapes.js";

export type { SceneContact, SceneRule };

/** The events of a `<carom-scene>`. It also sends `load` as each scene starts. */
export interface SceneEvents extends HTMLElementEventMap {
  /** Two things have met. */
  contact: CustomEvent<SceneContact>;
  /** The scene has a mistake, or has stopped. `preventDefault()` hides the element's own notice. */
  error: ErrorEvent;
  /** A rule has fired. */
  rule: CustomEvent<SceneRule>;
}

/** Under this width, in CSS pixels, a scene takes the shape of its tall size. The gallery's stylesheet has the same number. */
const NARROW = 560;
/** A page may set these before the element is defined. */
const PROPERTIES = ["src", "seed", "theme", "alt", "record", "controls", "paused"] as const;
/** On a server there are no elements, and importing this does nothing. */
const Base = globalThis.HTMLElement ?? class {};
let sheet: CSSStyleSheet | undefined;
let made = 0;

/** `<carom-scene>` plays the scene file at its `src`, or else the one that is its text. */
export class SceneElement extends Base {
  static readonly observedAttributes = ["src", "seed", "theme", "record", "paused", "alt", "controls", "width", "height"];
  readonly #root = this.attachShadow({ mode: "open" });
  readonly #size = new CSSStyleSheet();
  readonly #room = make("div", "room");
  readonly #loading = make("div", "loading", { role: "status" }, "Loading…");
  readonly #watcher = new MutationObserver(() => this.#reload());
  /** The events that are gathered. A gas has thousands of contacts in a step, so that waits until somebody listens. */
  readonly #heard = new Set<string>();
  /** Those of the players before this one. */
  readonly #recordings: string[] = [];
  /** What its shape is remembered by, if it has no `src`. */
  readonly #ordinal = String(made++);
  #player?: Player;
  #shape = USUAL;
  /** Counts loads, so that one which has been overtaken can tell. */
  #load = 0;
  /** Whether it is in a page. Moving it there doesn't count as leaving. */
  #isPlaced = false;
  /** Whether an error has left it with nothing that plays. */
  #isStuck = false;
  /** Whether it has been told to play, even for a reader who wants less motion. */
  #wasPlayed = false;

  /** @internal */
  constructor() {
    super();
    // A container takes no width from its content, so an empty picture asks for the scene's, and shrinks as a canvas would.
    const strut = Object.assign(document.createElementNS("http://www.w3.org/2000/svg", "svg"), { ariaHidden: "true" });
    this.#root.adoptedStyleSheets = [(sheet ??= styleSheet(rules)), this.#size];
    this.#root.append(strut, make("div", "sizer", {}, make("div")), make("div", "stage", {}, this.#room));
    this.#resize();
    // One that was in the page before this script has listeners that can't be known.
    if (this.isConnected) this.#heard.add("contact").add("rule");
  }

  /** The scene file's address, as it was given. With none, the scene is the element's text. */
  get src(): string { return this.getAttribute("src") ?? ""; }
  set src(src: string) { this.#reflect("src", src); }
  /** What replaces the scene's seed, if anything does. */
  get seed(): string { return this.getAttribute("seed") ?? ""; }
  set seed(seed: string | number) { this.#reflect("seed", seed); }
  /** What replaces the scene's theme, if anything does. */
  get theme(): string { return this.getAttribute("theme") ?? ""; }
  set theme(theme: string) { this.#reflect("theme", theme); }
  /** What a screen reader calls it, in place of the scene's title. */
  get alt(): string { return this.getAttribute("alt") ?? ""; }
  set alt(alt: string) { this.#reflect("alt", alt); }
  /** Whether each play is recorded. */
  get record(): boolean { return this.hasAttribute("record"); }
  set record(record: boolean) { this.toggleAttribute("record", !!record); }
  /** Whether it has a bar of buttons below the picture. */
  get controls(): boolean { return this.hasAttribute("controls"); }
  set controls(controls: boolean) { this.toggleAttribute("controls", !!controls); }

  /** Whether it stands still: by the `paused` attribute, by the tools, for a reader who wants less motion, or with no scene. */
  get paused(): boolean {
    return this.#player?.host.paused ?? true;
  }

  set paused(paused: boolean) {
    this.toggleAttribute("paused", !!paused);
    this.#wasPlayed ||= !paused && !!this.#player;
    if (this.#isStuck && !paused) this.#reload();
    else if (this.#player) this.#player.host.paused = !!paused;
  }

  /** The steps that the scene has taken. */
  get steps(): number {
    return this.#player?.instance.status.steps ?? 0;
  }

  /** With the `record` attribute: the latest play so far, for `carom --input`. It outlasts the element's removal. */
  get recording(): string {
    return this.recordings.at(-1) ?? "";
  }

  /** The same for every play, oldest first. Each restart and each new scene begins another. */
  get recordings(): string[] {
    return [...this.#recordings, ...(this.#player?.host.recordings ?? [])];
  }

  /** Plays on. After an error, it loads the scene again. */
  play(): void {
    this.paused = false;
  }

  /** Stands still, and shows a button that plays on. */
  pause(): void {
    this.paused = true;
  }

  /** Starts over. After an error, it loads the scene again. */
  restart(): void {
    if (this.#isStuck) this.#reload();
    else this.#player?.host.work(Tool.Restart);
  }

  /** A formula's value at the moment that is shown, or NaN if it names a body that is gone. It throws for a mistake, and before `load`. */
  get(formula: string): number {
    return this.#loaded().instance.get(String(formula));
  }

  /** Gives a value to a variable or a quantity, as a slider would. It throws for a mistake, and before `load`. */
  set(name: string, value: number): void {
    const { instance, host } = this.#loaded();
    instance.set(String(name), value);
    if (!host.paused) return;
    // It holds from the latest step's end, which a paused scene then shows.
    instance.seek(instance.status.steps / instance.status.rate);
    host.redraw();
  }

  override addEventListener<K extends keyof SceneEvents>(type: K, listener: (event: SceneEvents[K]) => unknown, options?: boolean | AddEventListenerOptions): void;
  override addEventListener(type: string, listener: EventListenerOrEventListenerObject, options?: boolean | AddEventListenerOptions): void;
  override addEventListener(type: string, listener: EventListenerOrEventListenerObject, options?: boolean | AddEventListenerOptions): void {
    this.#heard.add(type);
    super.addEventListener(type, listener, options);
  }

  /** @internal */
  connectedCallback(): void {
    if (this.#isPlaced) return this.#player?.host.rest();
    for (const key of PROPERTIES.filter((key) => Object.hasOwn(this, key))) {
      const value = this[key];
      Reflect.deleteProperty(this, key);
      Reflect.set(this, key, value);
    }
    this.#isPlaced = true;
    this.#watcher.observe(this, { childList: true, characterData: true, subtree: true });
    this.#reload();
  }

  /** @internal */
  disconnectedCallback(): void {
    this.#player?.host.rest();
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.#watcher.disconnect();
      this.#isPlaced = false;
      this.#load++;
      this.#replace(undefined);
    });
  }

  /** @internal */
  attributeChangedCallback(name: string, before: string | null, value: string | null): void {
    if (value === before) return;
    // A property that was set early hides this class's own until the element is placed.
    if (name === "paused") void (this.#isPlaced && (this.paused = value !== null));
    else if (name === "alt") this.#label();
    else if (["controls", "width", "height"].includes(name)) this.#resize();
    else this.#reload();
  }

  #reflect(name: string, value: string | number | null): void {
    if ((value ?? "") === "") this.removeAttribute(name);
    else this.setAttribute(name, String(value));
  }

  #loaded(): Player {
    if (!this.#player) throw new Error("no scene has loaded yet; wait for the `load` event");
    return this.#player;
  }

  #reload(): void {
    if (!this.#isPlaced) return;
    const load = ++this.#load;
    const isWanted = (): boolean => load === this.#load;
    this.#isStuck = false;
    this.#room.append(this.#loading);
    if (!this.#player) {
      this.#shape = recall(this.src || this.#ordinal);
      this.#resize();
    }
    loadScene(this, isWanted).then(
      (begin) => {
        if (!isWanted() || !begin) return;
        this.#replace(begin({
          paused: this.hasAttribute("paused") || (wantsStillness() && !this.#wasPlayed),
          controls: this.controls,
          screen: this,
          onFrame: () => this.#tell(),
          onPlay: () => this.play(),
          onError: (error) => this.#fail(error as Error, true),
        }));
        this.dispatchEvent(new Event("load"));
      },
      (error: Error) => isWanted() && this.#fail(error, false),
    );
  }

  #replace(player: Player | undefined): void {
    const hadFocus = this.matches(":focus-within");
    this.#recordings.push(...(this.#player?.host.recordings ?? []));
    this.#player?.dispose();
    this.#player = player;
    this.#room.replaceChildren(...(player?.elements ?? []));
    if (!player) return;
    this.#isStuck = false;
    this.#shape = player.instance.status;
    remember(this.src || this.#ordinal, this.#shape);
    player.instance.isHeard = (type): boolean => this.#heard.has(type);
    this.#resize();
    this.#label();
    if (hadFocus) player.canvas.focus({ preventScroll: true });
  }

  /** Asks the page for the room that the scene and its bar need. What it shows is fitted to whatever it gets. */
  #resize(): void {
    const [across, down] = ["width", "height"].map((name) => Math.max(parseFloat(this.getAttribute(name) ?? ""), 0));
    const [shape, controls] = [this.#shape, this.hasAttribute("controls")];
    const width = across || (down * shape.width) / shape.height || shape.width;
    const ratio = across && down ? `${across}/${down}` : `${shape.width}/${shape.height}`;
    const isTall = shape.tallWidth > 0 && shape.tallWidth < shape.width;
    const tall = isTall ? `@container (width<${Math.min(NARROW, width)}px){.sizer>*{aspect-ratio:${shape.tallWidth}/${shape.tallHeight}}}` : "";
    this.#size.replaceSync(`:host{--bar:${controls ? BAR_HEIGHT : 0}px}svg{width:${width}px}.sizer>*{aspect-ratio:${ratio}}${tall}`);
    if (!this.#player || this.#player.host.view.controls === controls) return;
    this.#player.host.view.controls = controls;
    this.#player.host.redraw();
  }

  #label(): void {
    if (!this.#player) return;
    const file = /([^/]+)\.toml([?#]|$)/.exec(this.src)?.[1];
    this.#player.canvas.ariaLabel = this.getAttribute("alt") ?? (this.#player.instance.status.title || file || "Animation");
  }

  #tell(): void {
    for (const [type, detail] of this.#player?.instance.happenings.splice(0) ?? []) this.dispatchEvent(new CustomEvent(type, { detail }));
  }

  /** After a mistake, the scene before it plays on. A listener that prevents the default shows the error itself. */
  #fail(error: Error, hasStopped: boolean): void {
    const lineno = Number(/^line (\d+)/.exec(error.message)?.[1] ?? 0);
    this.#isStuck = this.#player?.host.isStopped ?? true;
    this.#loading.remove();
    this.#room.querySelector(".notice")?.remove();
    if (this.dispatchEvent(new ErrorEvent("error", { message: error.message, error, lineno, cancelable: true }))) {
      this.#room.append(notice(error, hasStopped ? (): void => this.restart() : undefined));
    }
  }
}

declare global {
  interface HTMLElementTagNameMap {
    "carom-scene": SceneElement;
  }
}

if (globalThis.customElements && !customElements.get("carom-scene")) customElements.define("carom-scene", SceneElement);
