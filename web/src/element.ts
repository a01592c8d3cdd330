import { type Bytes, encode } from "./bytes.js";
import type { SceneContact, SceneRule } from "./instance.js";
import { MATH } from "./math.js";
import { notice, type Options, overrides, parseSeed, Player } from "./player.js";
import { sharedTypesetter, withPlayer } from "./players.js";
import { FileCache } from "./files.js";

export type { SceneContact, SceneRule };

export interface SceneEvents extends HTMLElementEventMap {
  contact: CustomEvent<SceneContact>;
  error: ErrorEvent;
  rule: CustomEvent<SceneRule>;
}

const STYLE = ":host{display:inline-block;position:relative;max-width:100%;vertical-align:top}:host([hidden]){display:none}";
/** Under this width, in CSS pixels, a scene takes the shape of its tall size. The gallery's stylesheet has the same number. */
const NARROW = 560;
/** On a server there are no elements, and importing this does nothing. */
const Base = globalThis.HTMLElement ?? class {};

async function download(address: URL): Promise<Bytes> {
  const response = await fetch(address).catch(() => {
    throw new Error(`can't fetch ${address}${address.protocol === "file:" ? ": a page on disk can't read files, so serve it or write the scene inline" : ""}`);
  });
  if (!response.ok) throw new Error(`can't fetch ${address}: the server says ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

/**
 * A player's elements. A container query gives one with a tall size that shape, so it depends on the width alone. A container
 * takes no width from its content, so an empty picture asks for the scene's, and shrinks as the canvas would.
 */
function layOut({ elements, instance }: Player): Element[] {
  const { width, tall } = instance.shape;
  if (!tall || tall.x >= width) return elements;
  const textContent = `@container (width<${Math.min(NARROW, width)}px){canvas{aspect-ratio:${tall.x}/${tall.y}!important}}`;
  const [strut, container] = [document.createElementNS("http://www.w3.org/2000/svg", "svg"), document.createElement("div")];
  strut.style.cssText = `display:block;width:${width}px;max-width:100%;height:0`;
  container.style.cssText = "container-type:inline-size;height:100%";
  container.append(...elements);
  return [Object.assign(document.createElement("style"), { textContent }), Object.assign(strut, { ariaHidden: "true" }), container];
}

/** `<carom-scene>` plays the scene file at its `src`, or else the one that is its text. */
export class SceneElement extends Base {
  static readonly observedAttributes = ["src", "seed", "theme", "record", "paused", "alt"];
  readonly #root = this.attachShadow({ mode: "open" });
  readonly #style = Object.assign(document.createElement("style"), { textContent: STYLE });
  readonly #watcher = new MutationObserver(() => this.#reload());
  readonly #options: Options = { onError: (error) => this.#fail(error) };
  #player?: Player;
  /** Counts loads, so that one which has been overtaken can tell. */
  #load = 0;

  /** Whether it stands still: by the `paused` attribute, for a reader who wants less motion, or with no scene. */
  get paused(): boolean {
    return this.#player?.paused ?? true;
  }

  set paused(paused: boolean) {
    this.toggleAttribute("paused", paused);
    if (this.#player) this.#player.paused = paused;
  }

  /** The steps that the scene has taken. */
  get steps(): number {
    return this.#player?.instance.state.steps ?? 0;
  }

  /** With the `record` attribute: the play so far, for `carom --input`. */
  get recording(): string {
    return this.#player?.recording ?? "";
  }

  play(): void {
    this.paused = false;
  }

  pause(): void {
    this.paused = true;
  }

  restart(): void {
    this.#player?.restart();
  }

  /** A formula's value at the moment that is shown, or NaN if it names a body that is gone. It throws for a mistake, and before `load`. */
  get(formula: string): number {
    return this.#loaded().instance.get(String(formula));
  }

  /** Gives a value to a variable or a quantity, as a slider would. It throws for a mistake, and before `load`. */
  set(name: string, value: number): void {
    this.#loaded().set(String(name), value);
  }

  override addEventListener<K extends keyof SceneEvents>(type: K, listener: (event: SceneEvents[K]) => unknown, options?: boolean | AddEventListenerOptions): void;
  override addEventListener(type: string, listener: EventListenerOrEventListenerObject, options?: boolean | AddEventListenerOptions): void;
  override addEventListener(type: string, listener: EventListenerOrEventListenerObject, options?: boolean | AddEventListenerOptions): void {
    // A gas has thousands of contacts in a step, so they are gathered only once somebody listens.
    const tell = (details: unknown[]): void => details.forEach((detail) => this.dispatchEvent(new CustomEvent(type, { detail })));
    if (type === "contact") this.#options.onContacts = tell;
    if (type === "rule") this.#options.onRules = tell;
    super.addEventListener(type, listener, options);
  }

  /** @internal */
  connectedCallback(): void {
    this.#watcher.observe(this, { childList: true, characterData: true, subtree: true });
    this.#reload();
  }

  /** @internal */
  disconnectedCallback(): void {
    this.#watcher.disconnect();
    this.#load++;
    this.#replace(undefined);
  }

  /** @internal */
  attributeChangedCallback(name: string, before: string | null, value: string | null): void {
    if (name === "paused") this.paused = value !== null;
    else if (name === "alt") this.#label();
    else if (value !== before && this.isConnected) this.#reload();
  }

  #loaded(): Player {
    if (!this.#player) throw new Error("no scene has loaded yet; wait for the `load` event");
    return this.#player;
  }

  #reload(): void {
    const load = ++this.#load;
    this.#prepare(load).then(
      (begin) => {
        if (load !== this.#load || !begin) return;
        this.#options.paused = this.hasAttribute("paused");
        this.#replace(begin());
        this.dispatchEvent(new Event("load"));
      },
      (error: Error) => load === this.#load && this.#fail(error),
    );
  }

  async #prepare(load: number): Promise<(() => Player) | undefined> {
    // Attributes that are set together are read together.
    await Promise.resolve();
    // Until the page is parsed, its text may be cut short.
    if (document.readyState === "loading") await new Promise((parsed) => addEventListener("DOMContentLoaded", parsed, { once: true }));
    if (load !== this.#load) return;
    const source = this.getAttribute("src");
    const address = new URL(source ?? "", document.baseURI);
    const scene = source ? await download(address) : encode(this.textContent);
    const seed = parseSeed(this.getAttribute("seed"));
    const given = new Map([["carom:scene", scene], ["carom:set", encode(overrides(seed, this.getAttribute("theme")))]]);
    const path = (name: string): string => name.split("/").map(encodeURIComponent).join("/");
    const cache: FileCache = new FileCache(async (name) => {
      if (!name.startsWith(MATH)) return given.get(name) ?? download(new URL(path(name), address));
      const typeset = await sharedTypesetter().catch((error: Error) => () => encode(`!${error.message}`));
      cache.typeset = typeset;
      return typeset(name.slice(MATH.length));
    });
    await Promise.all([...given.keys()].map((name) => cache.load(name, false)));
    const options = Object.assign(this.#options, { seed, record: this.hasAttribute("record") });
    return withPlayer((module) => Player.load(module, cache, options));
  }

  #replace(player: Player | undefined): void {
    this.#player?.dispose();
    this.#player = player;
    this.#root.replaceChildren(this.#style, ...(player ? layOut(player) : []));
    this.#label();
  }

  #label(): void {
    if (this.#player) this.#player.canvas.ariaLabel = this.getAttribute("alt") ?? (this.#player.instance.title || "Animation");
  }

  /** The scene before, if there is one, plays on. A listener that prevents the default shows the error itself. */
  #fail(error: Error): void {
    const lineno = Number(/^line (\d+)/.exec(error.message)?.[1] ?? 0);
    this.#root.querySelector("[role=alert]")?.remove();
    if (this.dispatchEvent(new ErrorEvent("error", { message: error.message, error, lineno, cancelable: true }))) {
      this.#root.append(notice(error));
    }
  }
}

declare global {
  interface HTMLElementTagNameMap {
    "carom-scene": SceneElement;
  }
}

if (globalThis.customElements && !customElements.get("carom-scene")) customElements.define("carom-scene", SceneElement);
