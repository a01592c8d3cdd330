import { BrushKind, DrawOp, FILL_RULE_NAMES, LINE_CAP_NAMES, LINE_JOIN_NAMES, PathVerb, SPRITE_BYTES } from "./boundary.js";
import { ImageCache } from "./images.js";
import type { Reader } from "./bridge.js";
import type { Bytes } from "./bytes.js";
import { drawn } from "./drawn.js";
import { applyStyle, breaksInPage, pieces, TextMeasurer } from "./text.js";
import type { Context, Screen, Surface } from "./instance.js";
import { pattern } from "./patterns.js";
import { drawEach, drawInstanced } from "./sprites.js";

const RULES = FILL_RULE_NAMES.map((name) => name.toLowerCase() as Lowercase<typeof name>);
const PLAIN = { shadowColor: "#00000000", shadowOffsetX: 0, shadowOffsetY: 0, shadowBlur: 0, globalCompositeOperation: "source-over" };

/** Draws the frames that `carom_web::encoder` writes. */
export class Painter implements Screen {
  /** The fewest sprites that are worth a trip through WebGL. */
  shortestBatch = 1000;
  /** What is put under a frame that lets anything through, as a window puts white. */
  paper?: string;
  /** The colour that the latest frame was cleared to. */
  background = "";
  /** The lines of text in the latest frame. */
  texts: string[] = [];
  #context!: Context;
  readonly #measurer: TextMeasurer;
  readonly #images = new ImageCache();
  #effects = PLAIN;
  #clips = 0;
  #seeThrough = false;
  #scale = 0;

  constructor(canvas: Surface, measurer = new TextMeasurer(document.fonts, breaksInPage)) {
    this.#measurer = measurer;
    this.drawOn(canvas);
  }

  drawOn(canvas: Surface): void {
    this.#context = canvas.getContext("2d") as Context;
  }

  measure(message: Reader): number[] {
    return this.#measurer.measure(message);
  }

  keepImage(address: number, pixels: Bytes, width: number, height: number): void {
    this.#images.keep(address, pixels, width, height);
  }

  forgetImage(address: number): void {
    this.#images.forget(address);
  }

  keepFont(address: number, bytes: Bytes): void {
    this.#measurer.keepFont(address, bytes);
  }

  forgetFont(address: number): void {
    this.#measurer.forgetFont(address);
  }

  dispose(): void {
    this.#measurer.dispose();
  }

  paint(message: Reader): void {
    this.#fit(message.number(), message.number(), message.number(), message.color());
    if (message.more) this.texts = [];
    const steps: Record<DrawOp, (message: Reader) => void> = {
      [DrawOp.Clear]: this.#clear, [DrawOp.Fade]: this.#fade, [DrawOp.Sprites]: this.#sprites, [DrawOp.Clip]: this.#clip, [DrawOp.Unclip]: this.#unclip,
      [DrawOp.Effects]: this.#setEffects, [DrawOp.Image]: this.#image, [DrawOp.Path]: this.#path, [DrawOp.Text]: this.#text,
    };
    while (message.more) steps[message.number() as DrawOp].call(this, message);
    while (this.#clips > 0) this.#unclip();
    if (this.paper && this.#seeThrough) {
      const context = Object.assign(this.#plain(), PLAIN, { globalCompositeOperation: "destination-over", fillStyle: this.paper });
      context.fillRect(0, 0, context.canvas.width, context.canvas.height);
    }
    Object.assign(this.#context, (this.#effects = PLAIN));
    this.#seeThrough = false;
  }

  /** Resizes the canvas, and scales what it shows, which a game that keeps its frame draws over. */
  #fit(width: number, height: number, scale: number, background: string): void {
    const { canvas } = this.#context;
    if (canvas.width !== width || canvas.height !== height) {
      const old = drawn(canvas.width, canvas.height, (context) => context.drawImage(canvas, 0, 0)).canvas;
      Object.assign(canvas, { width, height });
      this.#cover(background);
      this.#context.drawImage(old, 0, 0, (old.width * scale) / this.#scale, (old.height * scale) / this.#scale);
    }
    this.#scale = scale;
  }

  /** The context, ready to draw in pixels. */
  #plain(): Context {
    this.#context.resetTransform();
    this.#context.globalAlpha = 1;
    return this.#context;
  }

  #cover(color: string): void {
    const context = this.#plain();
    this.#seeThrough = !color.endsWith("ff");
    context.clearRect(0, 0, context.canvas.width, context.canvas.height);
    context.fillStyle = color;
    context.fillRect(0, 0, context.canvas.width, context.canvas.height);
  }

  #clear(message: Reader): void {
    this.#cover((this.background = message.color()));
  }

  /** Each step is rounded up, so that none stalls short of the colour. */
  #fade(message: Reader): void {
    const [color, share] = message.numbers(2);
    const image = this.#context.getImageData(0, 0, this.#context.canvas.width, this.#context.canvas.height);
    const tables = [24, 16, 8, 0].map((shift) => {
      const to = (color >>> shift) & 255;
      // Fading to nothing changes only the alpha.
      const moves = shift === 0 || (color & 255) > 0;
      return new Uint8Array(256).map((_, from) => from + (moves ? Math.sign(to - from) * Math.ceil(Math.abs(to - from) * share) : 0));
    });
    const { data } = image;
    for (let n = 0; n < data.length; n++) data[n] = tables[n & 3][data[n]];
    this.#context.putImageData(image, 0, 0);
  }

  #sprites(message: Reader): void {
    const [at, count] = message.numbers(2);
    const [context, sprites] = [this.#plain(), message.bridge.bytes(at, count * SPRITE_BYTES)];
    const { shadowColor, globalCompositeOperation } = this.#effects;
    const plain = shadowColor === PLAIN.shadowColor && globalCompositeOperation === PLAIN.globalCompositeOperation;
    if (!(plain && count >= this.shortestBatch && drawInstanced(context, sprites))) drawEach(context, sprites);
  }

  #clip(message: Reader): void {
    const [context, rule] = [this.#plain(), RULES[message.number()]];
    context.save();
    trace(context, message);
    context.clip(rule);
    this.#clips++;
  }

  #unclip(): void {
    this.#context.restore();
    Object.assign(this.#context, this.#effects);
    this.#clips--;
  }

  #setEffects(message: Reader): void {
    const [shadowColor, [shadowOffsetX, shadowOffsetY, shadowBlur]] = [message.color(), message.numbers(3)];
    this.#effects = { shadowColor, shadowOffsetX, shadowOffsetY, shadowBlur, globalCompositeOperation: message.words() };
    this.#seeThrough ||= this.#effects.globalCompositeOperation !== PLAIN.globalCompositeOperation;
    Object.assign(this.#context, this.#effects);
  }

  /** Takes up a mark's opacity, smoothing and transform. */
  #begin(message: Reader): Context {
    const context = this.#context;
    context.globalAlpha = message.number();
    context.imageSmoothingEnabled = message.number() > 0;
    context.setTransform(...message.six());
    return context;
  }

  #image(message: Reader): void {
    const [context, [address, x, y, width, height]] = [this.#begin(message), message.numbers(5)];
    const box = [Math.floor(x), Math.floor(y), Math.ceil(x + width), Math.ceil(y + height)];
    const [part, across, down] = this.#images.part(address, context.imageSmoothingEnabled && context.getTransform(), box);
    context.drawImage(part, (x - box[0]) * across, (y - box[1]) * down, width * across, height * down, x, y, width, height);
  }

  #path(message: Reader): void {
    const [context, stroked, rule] = [this.#begin(message), this.#paintStyle(message), RULES[message.number()]];
    trace(context, message);
    if (stroked) context.stroke();
    else context.fill(rule);
  }

  #text(message: Reader): void {
    const [context, stroked, line] = [this.#begin(message), this.#paintStyle(message), this.#measurer.read(message)];
    const [size, x, y, squeeze] = message.numbers(4);
    applyStyle(context, line, size);
    for (const [text, left] of line.tabular ? pieces(context, line).placed : [[line.text, 0] as const]) {
      const width = squeeze < 0.9999 ? context.measureText(text).width * squeeze : undefined;
      context[stroked ? "strokeText" : "fillText"](text, x + left * squeeze, y, width);
    }
    this.texts.push(line.text);
  }

  /** Sets the fill or stroke style, and says whether it was the stroke. */
  #paintStyle(message: Reader): boolean {
    const [context, brush] = [this.#context, this.#brush(message)];
    if (message.number() === 0) {
      context.fillStyle = brush;
      return false;
    }
    const [lineWidth, cap, join, miterLimit, lineDashOffset, dashes] = message.six();
    Object.assign(context, { strokeStyle: brush, lineWidth, lineCap: LINE_CAP_NAMES[cap], lineJoin: LINE_JOIN_NAMES[join], miterLimit, lineDashOffset });
    context.setLineDash(message.numbers(dashes));
    return true;
  }

  #brush(message: Reader): string | CanvasGradient | CanvasPattern {
    const [context, kind] = [this.#context, message.number()];
    if (kind === BrushKind.Color) return message.color();
    if (kind === BrushKind.Pattern) {
      const [[address, across, down], place] = [message.numbers(3), new DOMMatrix(message.six())];
      const [tile, x, y] = this.#images.part(address, context.imageSmoothingEnabled && context.getTransform().multiply(place));
      return pattern(context, tile, place.scale(1 / x, 1 / y), across, down);
    }
    const [[start, stops], geometry] = [message.numbers(2), message.six()];
    const [x, y, , toX, toY] = geometry;
    // A browser throws for a number that it can't hold.
    const gradient = !geometry.every((number) => Math.abs(number) < 1e38) ? context.createLinearGradient(0, 0, 0, 0)
      : kind === BrushKind.Linear ? context.createLinearGradient(x, y, toX, toY)
      : kind === BrushKind.Radial ? context.createRadialGradient(...geometry)
      : context.createConicGradient(start, x, y);
    for (let n = 0; n < stops; n++) gradient.addColorStop(message.number(), message.color());
    return gradient;
  }
}

function trace(context: Context, message: Reader): void {
  context.beginPath();
  for (let step; (step = message.number()) !== PathVerb.End; ) {
    if (step === PathVerb.Move) context.moveTo(message.number(), message.number());
    else if (step === PathVerb.Line) context.lineTo(message.number(), message.number());
    else if (step === PathVerb.Quadratic) context.quadraticCurveTo(message.number(), message.number(), message.number(), message.number());
    else if (step === PathVerb.Cubic) context.bezierCurveTo(...message.six());
    else context.closePath();
  }
}
