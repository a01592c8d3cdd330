// `carom/tiled`. It is an import apart, since its readers of XML and pictures would be much to add to every game.
import base64 from "wasm:maps-small";
import { MapOperation } from "./boundary.js";
import { Bridge } from "./bridge.js";
import { fromBase64 } from "./bytes.js";
import type { BodyOptions } from "./script/body.js";
import { finite, knownKeys, list, text } from "./script/check.js";
import type { Frame } from "./script/game.js";
import { withText } from "./script/offers.js";
import type { Rect, Vec2 } from "./script/vectors.js";

/** How a map is to be read. */
export interface TiledOptions {
  /** The layers or groups that are solid throughout, as their property `solid` would make them. */
  solid?: readonly string[];
  /** The names or classes of what is neither drawn nor solid, as when the game makes bodies of it. It can still be found. */
  without?: readonly string[];
  /** Gives a file's bytes, in place of `fetch`. In Node, that is `readFile`. */
  read?(path: string): Promise<Uint8Array>;
}

/** A tile or an object in a map. */
export interface Spot {
  /** Its name, or else its class. */
  name: string;
  center: Vec2;
  /** What it covers, before it is turned about its middle. */
  area: Rect;
  angle: number;
  /** Those of its polygon or line. */
  points: Vec2[];
  /** Its custom ones, as text. */
  properties: Record<string, string>;
}

interface Exports {
  memory: WebAssembly.Memory;
  ask(operation: MapOperation): void;
  decode(): void;
}

let compiled: Promise<WebAssembly.Module> | undefined;

async function fetched(path: string): Promise<Uint8Array> {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${response.status} ${response.statusText}`);
  return new Uint8Array(await response.arrayBuffer());
}

/** An orthogonal map from the editor Tiled. It is read, made solid and drawn by the same code as in Rust. */
export class TiledMap {
  /** All that it covers. */
  readonly area!: Rect;
  /** The CSS colour that Tiled has behind it, if any. */
  readonly background!: string | null;
  /** Its solid parts, as fixed lines around them that have no seams. Add each to a world. */
  readonly bodies!: readonly BodyOptions[];
  readonly #bridge = new Bridge();
  /** Those that have been read, until the map has all that it needs. */
  readonly #files = new Map<string, Uint8Array>();
  /** By the addresses of their pixels. */
  readonly #pictures = new Map<number, OffscreenCanvas>();
  #exports!: Exports;
  #answer = "";
  /** The file that it last lacked, and whether as pixels. */
  #wanted?: [string, boolean];
  #context?: CanvasRenderingContext2D;
  #alpha = 1;

  private constructor() {}

  /** Reads a TMX file, with its tilesets, templates and pictures. Do so before `run`. */
  static async open(path: string, options: TiledOptions = {}): Promise<TiledMap> {
    knownKeys("the options of `TiledMap.open`", options, ["solid", "without", "read"]);
    const [map, { solid = [], without = [], read = fetched }] = [new TiledMap(), options];
    const module = await (compiled ??= WebAssembly.compile(fromBase64(base64)));
    map.#exports = (await WebAssembly.instantiate(module, { carom: map.#imports() })).exports as unknown as Exports;
    map.#bridge.memory = map.#exports.memory;
    await map.#load(text("path", path), read);
    for (const name of list("solid", solid, "a list of names")) map.#ask(MapOperation.SolidLayer, text("a name in `solid`", name));
    for (const name of list("without", without, "a list of names")) map.#ask(MapOperation.Without, text("a name in `without`", name));
    return Object.assign(map, map.#ask(MapOperation.Describe, ""));
  }

  /** Every tile and object with this name or class. */
  find(name: string): Spot[] {
    return this.#ask(MapOperation.Find, text("name", name)) as Spot[];
  }

  /** Draws what is in view: every layer that isn't hidden in Tiled, or else the layer or group of this name. */
  draw(context: CanvasRenderingContext2D, frame: Frame, layer = ""): void {
    const [{ a, b, c, d, e, f }, { width, height }] = [context.getTransform(), context.canvas];
    // A recording's digest gives a stand-in for the context.
    if (typeof a !== "number") return;
    [this.#context, this.#alpha] = [context, context.globalAlpha];
    context.save();
    try {
      this.#ask(MapOperation.Draw, withText([finite("frame.time", frame?.time), width, height, a, b, c, d, e, f], text("layer", layer)));
    } finally {
      context.restore();
    }
  }

  /** Wasm can't wait for a file, so it starts again for each one that it lacks. */
  async #load(path: string, read: NonNullable<TiledOptions["read"]>): Promise<void> {
    for (;;) {
      this.#wanted = undefined;
      try {
        this.#ask(MapOperation.Open, path);
        return this.#files.clear();
      } catch (error) {
        if (!this.#wanted) throw error;
      }
      const [name, asPixels]: [string, boolean] = this.#wanted;
      try {
        const bytes = await read(name);
        this.#files.set(`${asPixels}${name}`, bytes);
        this.#bridge.offer(bytes);
        if (asPixels) this.#bridge.call(() => this.#exports.decode());
      } catch (cause) {
        throw new Error(`can't read ${name}: ${(cause as Error).message}`, { cause });
      }
    }
  }

  #ask(operation: MapOperation, offer: string | Uint8Array): unknown {
    this.#bridge.offer(offer);
    this.#bridge.call(() => this.#exports.ask(operation));
    return JSON.parse(this.#answer);
  }

  #imports(): WebAssembly.ModuleImports {
    const bridge = this.#bridge;
    return {
      ...bridge.imports,
      answer: (at: number, length: number) => (this.#answer = bridge.text(at, length)),
      offer_file: (at: number, length: number, asPixels: number): boolean => {
        const wanted: [string, boolean] = [bridge.text(at, length), asPixels !== 0];
        const bytes = this.#files.get(`${wanted[1]}${wanted[0]}`);
        if (bytes) bridge.offer(bytes);
        else this.#wanted = wanted;
        return bytes !== undefined;
      },
      decoded: (at: number, width: number, height: number): void => {
        const file = new Uint8Array(8 + 4 * width * height);
        new Uint32Array(file.buffer, 0, 2).set([width, height]);
        file.set(bridge.bytes(at, 4 * width * height), 8);
        this.#files.set(`true${this.#wanted![0]}`, file);
      },
      draw_image: (at: number, width: number, height: number, numbers: number): void => {
        const [context, [alpha, a, b, c, d, e, f]] = [this.#context!, bridge.numbers(numbers, 7)];
        context.globalAlpha = this.#alpha * alpha;
        context.setTransform(a, b, c, d, e, f);
        context.drawImage(this.#picture(at, width, height), 0, 0);
      },
    };
  }

  #picture(at: number, width: number, height: number): OffscreenCanvas {
    const known = this.#pictures.get(at);
    if (known) return known;
    const canvas = new OffscreenCanvas(width, height);
    canvas.getContext("2d")!.putImageData(new ImageData(new Uint8ClampedArray(this.#bridge.bytes(at, 4 * width * height)), width), 0, 0);
    canvas.addEventListener("contextlost", () => this.#pictures.delete(at));
    this.#pictures.set(at, canvas);
    return canvas;
  }
}
