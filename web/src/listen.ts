import type { Send } from "./events.js";
import { worksControl } from "./widgets.js";

/** The bit of `PointerEvent.buttons` for each `button`. */
const BUTTONS = [1, 4, 2, 8, 16];
/** The pixels in each `WheelEvent.deltaMode`. A notch is three lines, and 100 pixels. */
const WHEEL = [1, 100 / 3, 800];

export interface Listener {
  send: Send;
  /** Where a pointer is, in the game's units. */
  place(event: PointerEvent): { x: number; y: number };
  /** Whether the game has taken this touch. */
  claims(pointer: number): boolean;
  /** Whether the game takes no input at all. */
  isPassive(): boolean;
  onFocus(isFocused: boolean): void;
  /** Something was pressed: with a finger, or else with a mouse or a keyboard. */
  onDevice(isTouched: boolean): void;
}

/**
 * Sends a canvas's pointers, wheel and keys to a game. Keys come only while the canvas or one of its `controls` has the
 * focus, and the page keeps whatever neither the game nor a tool has a use for.
 */
export function listen(canvas: HTMLCanvasElement, controls: HTMLElement, listener: Listener, signal: AbortSignal): void {
  const { send, place } = listener;
  const on = <K extends keyof HTMLElementEventMap>(type: K, act: (event: HTMLElementEventMap[K]) => unknown): void => {
    canvas.addEventListener(type, act, { signal, passive: false });
    // A screen reader's click comes with pointer events, which say nothing of the canvas.
    if (/key|focus|blur/.test(type)) controls.addEventListener(type, act, { signal, capture: true });
  };
  const held = new Map<number, number>();
  const idOf = (event: PointerEvent): number => (event.pointerType === "mouse" ? 0 : (event.pointerId >>> 0) + 1);
  let takesMenu = false;
  /** Whether the game has taken the fingers that are down. */
  let hasTouches = false;

  // A second button arrives as a move, so presses are read off the buttons that are down.
  function point(event: PointerEvent): void {
    const [id, at] = [idOf(event), place(event)];
    const before = held.get(id) ?? 0;
    // A press that began elsewhere in the page isn't the game's.
    const now = before > 0 || event.type === "pointerdown" ? event.buttons : 0;
    if (now === before) send({ type: "pointermove", id, ...at });
    BUTTONS.forEach((bit, button) => {
      if (!((now ^ before) & bit)) return;
      const used = send({ type: now & bit ? "pointerdown" : "pointerup", id, button, ...at });
      takesMenu ||= used && button === 2;
    });
    held.set(id, now);
  }

  on("pointerdown", (event) => {
    listener.onDevice(event.pointerType !== "mouse");
    canvas.focus({ preventScroll: true, focusVisible: false });
    if (event.isTrusted) canvas.setPointerCapture(event.pointerId);
    point(event);
  });
  on("pointermove", point);
  on("pointerup", point);
  // As a capture ends, WebKit has the mouse leave and come back, with no move.
  on("pointerenter", (event) => event.pointerType === "mouse" && point(event));
  on("pointerleave", (event) => {
    held.delete(idOf(event));
    send({ type: "pointerleave", id: idOf(event) });
  });
  // These follow their pointer events, so the game can answer for this very touch. Until one is prevented, the page may scroll.
  for (const type of ["touchstart", "touchmove"] as const) {
    on(type, (event) => {
      if (type === "touchstart" && event.targetTouches.length === event.changedTouches.length) hasTouches = false;
      if (!event.cancelable) return;
      hasTouches ||= [...held].some(([id, buttons]) => buttons > 0 && listener.claims(id));
      if (hasTouches) event.preventDefault();
    });
  }
  on("contextmenu", (event) => takesMenu && event.preventDefault());
  on("wheel", (event) => {
    const [x, y] = [event.deltaX, event.deltaY].map((delta) => delta * WHEEL[event.deltaMode]);
    if (!event.ctrlKey && send({ type: "wheel", x, y })) event.preventDefault();
  });

  /** The keys that are down, and whether each was used. */
  const keys = new Map<string, boolean>();
  const release = (code: string): void => {
    keys.delete(code);
    send({ type: "keyup", text: code });
  };
  on("keydown", (event) => {
    listener.onDevice(false);
    if (worksControl(event) || (event.code === "F5" && listener.isPassive())) return;
    // Control with Alt is how Windows reports AltGr.
    const shortcut = event.metaKey || (event.ctrlKey && !event.altKey);
    if (!event.repeat) {
      if (keys.has(event.code)) release(event.code);
      keys.set(event.code, send({ type: "keydown", text: event.code }));
    }
    const typed = !shortcut && [...event.key].length === 1 && send({ type: "text", text: event.key });
    // Tab always leaves, or a keyboard would be trapped here.
    if ((keys.get(event.code) || (typed && !event.altKey)) && !shortcut && event.code !== "Tab") event.preventDefault();
  });
  // Firefox's Quick Find would take the focus. The page has had its keydown by now.
  on("keypress", (event) => /['/]/.test(event.key) && !event.metaKey && event.preventDefault());
  on("keyup", (event) => {
    release(event.code);
    // While Command is held, macOS tells of no release but a modifier's.
    if (event.key === "Meta") for (const code of keys.keys()) if (!/^(Shift|Control|Alt|Meta)/.test(code)) release(code);
  });
  for (const type of ["focus", "blur"] as const) {
    on(type, ({ relatedTarget }) => {
      if (relatedTarget === canvas || relatedTarget === controls) return;
      keys.clear();
      listener.onFocus(type === "focus");
    });
  }
}
