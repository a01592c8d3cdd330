// One scene, off the page's thread, so that however heavy it is the page can go on, and can end it.
import { expose, transfer } from "comlink";
import { CLIP_FPS, Outcome, Request, type Status, Tool } from "../boundary.js";
import { decode, encode } from "../bytes.js";
import type { GameEvent } from "../events.js";
import { GameInstance } from "../instance.js";
import { Painter } from "../painter.js";
import { needsRigidPlayer } from "../player.js";
import { gif } from "../save.js";
import { TextMeasurer } from "../text.js";
import type { Widget } from "../widgets.js";
import { breaksInWorker } from "./breaks.js";
import { exported } from "./exporter.js";
import { filesOf, type Supplier } from "./source.js";

/** The pixels of a saved picture to each of the scene's. */
const PICTURE_SCALE = 2;
/** The most pixels along a GIF's side. */
const LARGEST_GIF = 960;

/** Why a scene couldn't be read, and which of its text's characters are at fault, if that is known. */
export interface Mistake {
  message: string;
  span?: [number, number];
}

/** A request and its numbers, or the player's event. */
export type Call = [Request, ...(number | boolean)[]] | GameEvent;

/** How a scene stands after some calls and a frame. */
export interface Turn {
  status: Status;
  widgets: Widget[];
  timings: number[];
  texts: string[];
  picture: ImageBitmap;
  /** What the player has asked to save. */
  saves: Outcome[];
}

const { fonts } = self as unknown as { fonts: FontFaceSet };
const canvas = new OffscreenCanvas(1, 1);
let painter: Painter;
let instance: GameInstance;
let page: Supplier;
/** The numbers of the latest `Request.Fit`. */
let room = [0, 0, 1];

/** Paints on another canvas for a while. */
function aside<T>(other: OffscreenCanvas, paint: () => T): T {
  instance.drawOn(other);
  try {
    return paint();
  } finally {
    instance.drawOn(canvas);
  }
}

async function film(frames: number, other: OffscreenCanvas, paint: (frame: number) => unknown): Promise<Blob> {
  const file = await gif(other, frames, (frame) => {
    page.progress(frame / frames);
    aside(other, () => paint(frame));
    return true;
  });
  return file!;
}

const player = {
  /** Reads a scene, with the smooth player if that will do. */
  async start(scene: string, supplier: Supplier): Promise<Mistake | undefined> {
    page = supplier;
    let span: Mistake["span"];
    const startWith = async (name: string): Promise<void> => {
      const [module, cache] = await Promise.all([page.wasm(name).then(WebAssembly.compile), filesOf(scene, page)]);
      await cache.supply(async () => {
        span = undefined;
        painter = Object.assign(new Painter(canvas, new TextMeasurer(fonts, breaksInWorker)), { paper: "white" });
        const letters = (bytes: number): number => decode(encode(scene).subarray(0, bytes)).length;
        instance = await GameInstance.load(module, cache.files, painter, (bridge) => ({
          warn: (at, length) => page.warn(bridge.text(at, length)),
          mistake: (start, end) => (span = [letters(start), letters(end)]),
        }));
        instance.start(undefined, false);
      });
    };
    try {
      fonts.add(await new FontFace("Inter", await page.part("inter.woff2")).load());
      await startWith("smooth-scene").catch((error: Error) => {
        if (!needsRigidPlayer(error)) throw error;
        span = undefined;
        return startWith("rigid-scene");
      });
    } catch (error) {
      return { message: (error as Error).message, span };
    }
  },

  /** Takes up the room and the slow motion of the scene before it, and if that was paused, its moment. */
  resume(given: number[], { speed, paused, steps, rate, overlay }: Pick<Status, "speed" | "paused" | "steps" | "rate" | "overlay">): void {
    instance.ask(Request.Fit, ...(room = given));
    while (instance.status.speed > speed) instance.ask(Request.Work, Tool.Slow);
    if (overlay) instance.ask(Request.Work, Tool.Overlay);
    if (paused) instance.ask(Request.GoTo, Math.round((steps / rate) * instance.status.rate));
  },

  async turn(calls: Call[], elapsed: number): Promise<Turn> {
    const saves = calls.flatMap((call) => {
      if (!Array.isArray(call)) return instance.send(Request.Send, call);
      if (call[0] === Request.Fit) room = call.slice(1) as number[];
      const answer = instance.ask(...call);
      return call[0] === Request.Work ? answer : [];
    }).filter((outcome) => outcome === Outcome.Picture || outcome === Outcome.Gif);
    instance.frame(elapsed);
    const { status, widgets, timings } = instance;
    const picture = await createImageBitmap(canvas);
    return transfer({ status, widgets, timings, texts: [...new Set(painter.texts)], picture, saves }, [picture]);
  },

  sound: (frames: number): Float32Array => instance.sound(frames),

  /** The frame that is shown, as a PNG whose size doesn't depend on the screen's. */
  picture(): Promise<Blob> {
    const [other, [width, height], { frameWidth, frameHeight }] = [new OffscreenCanvas(1, 1), room, instance.status];
    instance.ask(Request.Fit, width, height, PICTURE_SCALE / Math.min(width / frameWidth, height / frameHeight));
    aside(other, () => instance.ask(Request.Paint));
    instance.ask(Request.Fit, ...room);
    return other.convertToBlob();
  },

  /** A GIF of the seconds up to the moment that is shown. */
  clip(): Promise<Blob> {
    const other = new OffscreenCanvas(1, 1);
    return film(aside(other, () => instance.ask(Request.Clip)), other, (frame) => instance.ask(Request.ClipFrame, frame));
  },

  /** A GIF of the first seconds of a scene that has only been started. */
  gif(seconds: number): Promise<Blob> {
    const [other, { width, height }] = [new OffscreenCanvas(1, 1), instance.status];
    instance.ask(Request.Fit, width, height, Math.min(LARGEST_GIF / Math.max(width, height), 1));
    aside(other, () => instance.ask(Request.Paint));
    return film(Math.max(Math.round(seconds * CLIP_FPS), 1), other, (frame) => {
      instance.seek(frame / CLIP_FPS);
      instance.ask(Request.Paint);
    });
  },

  page: (scene: string, supplier: Supplier, name: string): Promise<Blob> => exported(scene, supplier, "text/html", name, (exporter) => exporter.page()),

  trace: (scene: string, supplier: Supplier, seconds: number, columns: string[]): Promise<Blob> =>
    exported(scene, supplier, "text/csv", columns.join("\n"), (exporter) => exporter.trace(seconds)),
};

export type Player = typeof player;

expose(player);
