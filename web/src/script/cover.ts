import { update } from "../dom.js";

/** Lays an element over the middle of a canvas, at this size, and moves nothing else in the page. */
export function cover(canvas: HTMLCanvasElement, element: HTMLElement, width: number, height: number): void {
  if (!canvas.isConnected || width * height === 0) return element.remove();
  if (element.parentNode !== canvas.parentNode) {
    const { position, zIndex } = getComputedStyle(canvas);
    Object.assign(element.style, { inset: "0 auto auto 0", position: position === "fixed" ? position : "absolute", zIndex });
    canvas.after(element);
  }
  update(element.style, { width: `${width}px`, height: `${height}px` });
  const [goal, now] = [canvas, element].map((it) => it.getBoundingClientRect());
  // The page may have scaled both.
  const scale = now.width / width || 1;
  const [x, y] = [goal.left + goal.right - now.left - now.right, goal.top + goal.bottom - now.top - now.bottom].map((twice) => twice / 2 / scale);
  if (Math.abs(x) + Math.abs(y) < 0.1) return;
  Object.assign(element.style, { left: `${parseFloat(element.style.left) + x}px`, top: `${parseFloat(element.style.top) + y}px` });
}
