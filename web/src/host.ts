import type { Actions } from "./bar.js";
import { Outcome, Request, type Tool } from "./boundary.js";
import { make, update } from "./dom.js";
import type { GameEvent } from "./events.js";
import { listen } from "./listen.js";
import { offsetIn } from "./offset.js";
import { Overlay, type View } from "./overlay.js";
import { Pads } from "./pads.js";
import { Refusal, type Hosted } from "./runtime.js";
import { download, gif } from "./save.js";
import { Speaker } from "./speaker.js";

/** The milliseconds for which a notice shows. */
const NOTICE = 4000;

export interface HostOptions {
  /** Whether it waits to be played. */
  paused: boolean;
  /** Whether its bar is docked below the canvas. The page leaves room for that. */
  controls: boolean;
  /** What its full screen button shows. */
  screen: Element;
  /** It has moved on by so many seconds, and drawn. */
  onFrame(elapsed: number): void;
  /** The player has made it play on. */
  onPlay?(): void;
  /** It has stopped for this error. */
  onError(error: unknown): void;
}

export const wantsStillness = (): boolean => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** The page's shell about a runtime. It keeps a canvas sized and sharp, gives it time and input, and rests while nobody can see it. */
export class CanvasHost {
  /** The page must lay its root over the canvas. */
  readonly overlay: Overlay;
  readonly view: View;
  readonly #end = new AbortController();
  readonly #pads = new Pads();
  readonly #speaker = new Speaker();
  /** What was asked for from within the game's own `update` or `draw`. */
  readonly #deferred: (() => unknown)[] = [];
  readonly #ownsTabIndex: boolean;
  /** The canvas's content box, within its padding box. */
  #box = new DOMRect();
  #request = 0;
  /** When the latest frame was, while frames follow one another. */
  #last?: number;
  #notice = "";
  #isSaving = false;
  /** The runtime's, as far as they have been followed. */
  #fullScreenToggles = 0;

  constructor(readonly canvas: HTMLCanvasElement, readonly runtime: Hosted, readonly options: HostOptions) {
    const [{ signal }, { controls }] = [this.#end, options];
    const isTouched = matchMedia("(pointer: coarse)").matches;
    // A game starts out thinking that it has the focus.
    this.view = { width: 0, height: 0, share: 1, waits: false, invites: true, controls, isInView: true, isFocused: true, isTouched, notice: "" };
    const actions: Actions = {
      work: (tool) => this.#heed(() => runtime.ask(Request.Work, tool)),
      goTo: (step) => this.#heed(() => runtime.ask(Request.GoTo, step) || Outcome.Used),
      focus: () => canvas.focus({ preventScroll: true, focusVisible: false }),
      saveRecording: (play) => download(new Blob([this.recordings[play]]), play > 0 ? `play-${play + 1}.jsonl` : "play.jsonl"),
      fillScreen: document.fullscreenEnabled ? (): void => this.#toggleFullScreen() : undefined,
    };
    const send = (event: GameEvent): boolean => this.#heed(() => runtime.send(Request.Send, event));
    this.overlay = new Overlay(canvas, actions, send, signal);
    listen(canvas, this.overlay.root, {
      send,
      place: (event) => this.#place(event),
      claims: (pointer) => !!this.#act(() => runtime.ask(Request.Claims, pointer)),
      isPassive: () => runtime.status.passive,
      onFocus: (isFocused) => this.#heedFocus(isFocused),
      onDevice: (isTouched) => (this.view.isTouched = isTouched),
    }, signal);

    const sizes = new ResizeObserver(([{ contentRect }]) => {
      this.#box = contentRect;
      this.redraw();
    });
    const views = new IntersectionObserver((entries) => {
      this.view.isInView = entries[entries.length - 1].isIntersecting;
      this.rest();
    });
    sizes.observe(canvas);
    views.observe(canvas);
    document.addEventListener("visibilitychange", () => this.rest(), { signal });
    addEventListener("resize", () => this.redraw(), { signal });
    addEventListener("scroll", () => this.overlay.show(runtime, this.view), { signal, capture: true });
    canvas.addEventListener("contextrestored", () => this.redraw(), { signal });

    const { touchAction, scale, imageRendering } = canvas.style;
    this.#ownsTabIndex = !canvas.hasAttribute("tabindex");
    if (this.#ownsTabIndex) canvas.tabIndex = 0;
    signal.addEventListener("abort", () => {
      [sizes, views].forEach((observer) => observer.disconnect());
      Object.assign(canvas.style, { touchAction, scale, imageRendering });
      if (this.#ownsTabIndex) canvas.removeAttribute("tabindex");
    });
    // With its size contained, the layout doesn't follow the pixels, which would grow it for ever.
    Object.assign(canvas.style, { contain: "size", objectFit: "contain", touchAction: "manipulation" });
    this.#suitCanvas();
    runtime.drawOn(canvas);
    this.view.waits = options.paused;
    runtime.ask(Request.Pause, options.paused);
    this.rest();
  }

  get isStopped(): boolean {
    return this.#end.signal.aborted;
  }

  get paused(): boolean {
    return this.runtime.status.paused || this.isStopped;
  }

  set paused(paused: boolean) {
    this.#act(() => {
      if (paused === this.paused) return;
      this.view.waits = paused;
      this.runtime.ask(Request.Pause, paused);
      this.rest();
    });
  }

  /** Each play that has been recorded. The last is brought up to the present. */
  get recordings(): string[] {
    const { runtime } = this;
    if (runtime.recordings.length > 0 && !runtime.isBusy) this.#act(() => runtime.hash?.());
    return runtime.recordings;
  }

  /** Works a tool for the page. */
  work(tool: Tool): void {
    const isNested = this.runtime.isBusy;
    this.#act(() => {
      this.runtime.ask(Request.Work, tool);
      if (isNested) this.#schedule(true);
      else this.redraw();
    });
  }

  redraw(): void {
    this.#draw(0);
  }

  /** Follows its runtime's status. */
  refresh(): void {
    this.view.notice = this.#notice || (this.#speaker.isBlocked ? "Press for sound" : "");
    this.#suitCanvas();
    this.overlay.show(this.runtime, this.view);
    this.#schedule();
  }

  /** Rests, or wakes, as suits where the canvas now is. */
  rest(): void {
    const isUnseen = !this.view.isInView || document.hidden || !this.canvas.isConnected;
    this.#act(() => this.runtime.ask(Request.Rest, isUnseen || this.view.waits));
    cancelAnimationFrame(this.#request);
    [this.#request, this.#last] = [0, undefined];
    this.#schedule(this.canvas.isConnected);
  }

  /** Stops for good, and lets go of the page. */
  stop(): void {
    this.#end.abort();
    cancelAnimationFrame(this.#request);
    this.overlay.root.remove();
    this.#speaker.dispose();
  }

  /** Does something to the game, unless that has stopped. An error stops it. */
  #act<T>(deed: () => T): T | undefined {
    if (this.runtime.isBusy) return void this.#deferred.push(deed);
    try {
      const result = this.isStopped ? undefined : deed();
      for (const next of this.#deferred.splice(0)) this.#act(next);
      return result;
    } catch (error) {
      if (error instanceof Refusal) return void this.#tell(error.message, NOTICE);
      this.stop();
      this.options.onError(error);
    }
  }

  /** Passes on something that the player did, and says whether it was used. */
  #heed(deed: () => Outcome): boolean {
    return !!this.#act(() => {
      const [{ steps, paused }, outcome, { status }] = [this.runtime.status, deed(), this.runtime];
      if (this.view.waits && (!status.paused || status.steps !== steps)) {
        this.view.waits = false;
        this.rest();
      }
      if (paused && !status.paused) this.options.onPlay?.();
      if (outcome === Outcome.Picture) this.canvas.toBlob((file) => download(file, "carom.png"));
      if (outcome === Outcome.Gif && !this.#isSaving) void this.#saveGif();
      this.#schedule(outcome !== Outcome.Unused);
      return outcome !== Outcome.Unused;
    });
  }

  #heedFocus(isFocused: boolean): void {
    if (isFocused === this.view.isFocused) return;
    this.view.isFocused = isFocused;
    this.#heed(() => this.runtime.send(Request.Send, { type: isFocused ? "focus" : "blur" }));
  }

  #schedule(isChanged = false): void {
    if (this.#request || this.isStopped) return;
    if (!isChanged && !(this.runtime.status.needsFrames && this.view.isInView)) return void (this.#last = undefined);
    this.#request = requestAnimationFrame((now) => {
      const elapsed = (now - (this.#last ?? now)) / 1000;
      this.#last = now;
      this.#pads.poll((event) => this.#heed(() => this.runtime.send(Request.Send, event)), document.hasFocus());
      // An element that is moved loses the focus with no event.
      this.#heedFocus(this.canvas.matches(":focus") || this.overlay.root.matches(":focus-within"));
      this.#request = 0;
      this.#draw(elapsed);
    });
  }

  #draw(elapsed: number): void {
    const { runtime, view } = this;
    this.#act(() => {
      ({ width: view.width, height: view.height } = this.#box);
      runtime.ask(Request.Fit, view.width, view.height, devicePixelRatio);
      runtime.frame(elapsed);
      if (this.isStopped) return;
      if (runtime.status.sounds) void this.#speaker.feed(elapsed, runtime);
      this.refresh();
    });
    if (!this.isStopped) this.options.onFrame(elapsed);
  }

  #suitCanvas(): void {
    const { width, height, windowWidth, windowHeight, passive, last, pixelArt, fullScreenToggles } = this.runtime.status;
    update(this.canvas.style, { containIntrinsicSize: `${windowWidth}px ${windowHeight}px`, aspectRatio: `${width} / ${height}` });
    if (pixelArt) this.#keepPixelsWhole();
    if ((fullScreenToggles - this.#fullScreenToggles) % 2 && document.fullscreenEnabled) this.#toggleFullScreen();
    this.#fullScreenToggles = fullScreenToggles;
    // Until its first step, nothing is known of what it takes.
    if (this.#ownsTabIndex) update(this.canvas, { tabIndex: passive && (last > 0 || this.view.waits) ? -1 : 0 });
  }

  /** Its picture is stretched over its box, so that is shrunk until each of its pixels is one of the screen's. */
  #keepPixelsWhole(): void {
    const [{ width, height, style }, box] = [this.canvas, this.#box];
    this.view.share = Math.min(1, Math.max(width / box.width, height / box.height) / devicePixelRatio);
    update(style, { scale: `${this.view.share}`, imageRendering: "pixelated" });
  }

  #toggleFullScreen(): void {
    const { screen } = this.options;
    (screen.matches(":fullscreen") ? document.exitFullscreen() : screen.requestFullscreen()).catch(({ message }: Error) => this.#tell(message, NOTICE));
  }

  /** Shows a notice, until the next or for so many milliseconds. */
  #tell(notice: string, lasting?: number): void {
    this.view.notice = this.#notice = notice;
    this.overlay.show(this.runtime, this.view);
    if (lasting) setTimeout(() => this.#notice === notice && this.#tell(""), lasting);
  }

  async #saveGif(): Promise<void> {
    const [{ runtime }, canvas] = [this, make("canvas")];
    const ask = (request: Request, frame = 0): number | undefined => {
      runtime.drawOn(canvas);
      const answer = this.#act(() => runtime.ask(request, frame));
      runtime.drawOn(this.canvas);
      return answer;
    };
    const frames = ask(Request.Clip);
    if (!frames) return;
    this.#isSaving = true;
    const file = await gif(canvas, frames, (frame) => {
      this.#tell(`Making the GIF: ${Math.round((100 * frame) / frames)}%`);
      return ask(Request.ClipFrame, frame) !== undefined;
    });
    this.#isSaving = false;
    if (file) this.#tell("");
    download(file, "carom.gif");
  }

  #place(event: PointerEvent): { x: number; y: number } {
    const [x, y] = offsetIn(this.canvas, event);
    const [{ frameWidth: width, frameHeight: height }, box] = [this.runtime.status, this.#box];
    const scale = Math.min(box.width / width, box.height / height) || 1;
    return { x: (x - box.x - box.width / 2) / scale + width / 2, y: (y - box.y - box.height / 2) / scale + height / 2 };
  }
}
