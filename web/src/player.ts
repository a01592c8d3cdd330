import type { FileCache } from "./files.js";
import { make } from "./dom.js";
import { CanvasHost, type HostOptions } from "./host.js";
import { GameInstance } from "./instance.js";
import { Painter } from "./painter.js";

/** The milliseconds between refreshes of the text that stands in for the picture. */
const DESCRIBE_EVERY = 1000;

export interface Start {
  seed?: bigint;
  record: boolean;
  /** What is replaced in a scene, as in the file `carom:set`. */
  overrides?: string;
}

/** A game that is compiled to wasm, on a canvas of its own. */
export class Player {
  readonly host: CanvasHost;
  #described = -Infinity;

  /** The game at its start, with nothing yet running. */
  static async load(module: WebAssembly.Module, cache: FileCache, { seed, record, overrides }: Start): Promise<(options: HostOptions) => Player> {
    const canvas = make("canvas", "", { role: "figure" });
    const painter = new Painter(canvas);
    const instance = await cache.supply(async () => {
      const instance = await GameInstance.load(module, cache.files, painter);
      instance.start(seed, record, overrides);
      return instance;
    });
    return (options) => new Player(canvas, instance, painter, options);
  }

  private constructor(readonly canvas: HTMLCanvasElement, readonly instance: GameInstance, readonly painter: Painter, options: HostOptions) {
    canvas.style.cssText = "display:block;width:100%;height:100%;outline-offset:-2px";
    const onFrame = (elapsed: number): void => {
      if (canvas.width > 0 && (elapsed === 0 || performance.now() - this.#described > DESCRIBE_EVERY)) {
        canvas.textContent = [...new Set(painter.texts)].join("\n");
        this.#described = performance.now();
      }
      options.onFrame(elapsed);
    };
    this.host = new CanvasHost(canvas, instance, { ...options, onFrame });
  }

  /** What the page must place, in this order, within a positioned element. */
  get elements(): HTMLElement[] {
    return [this.canvas, this.host.overlay.root];
  }

  dispose(): void {
    this.host.stop();
    this.painter.dispose();
  }
}

/** Whether a player has refused a scene for its solver or its sound files, which the rigid one has. */
export const needsRigidPlayer = ({ message }: Error): boolean => /cargo feature `(rigid|sound-files)`/.test(message);

export function parseSeed(text: string | null | undefined): bigint | undefined {
  if (text === null || text === undefined) return undefined;
  if (/^\d+$/.test(text) && BigInt(text) < 2n ** 64n) return BigInt(text);
  throw new Error(`the seed is "${text}"; it must be a whole number, from 0`);
}

/** What a page replaces in a scene, for the file `carom:set`. A scene takes these as it is read. */
export const overrides = (seed: bigint | undefined, theme: string | null): string =>
  (seed === undefined ? "" : `\0seed=${seed}`) + (theme ? `\0theme=${encodeURIComponent(theme)}` : "");

/** Shows an error over the foot of the positioned element that it is put in, with a button for starting `again`. */
export function notice({ message }: Error, again?: () => void): HTMLElement {
  const element = make("div", "notice", {}, make("div", "", { role: "alert" }, message));
  element.style.cssText = "position:absolute;inset:auto 0 0;box-sizing:border-box;max-height:100%;overflow:auto;padding:12px 16px;background:#7f1d1d;color:#fff;font:14px/1.4 ui-monospace,monospace;white-space:pre-wrap;overflow-wrap:anywhere";
  if (again) element.appendChild(make("button", "", { onclick: again }, "Start over")).style.cssText = "margin-top:8px;padding:8px 14px;font:inherit";
  return element;
}
