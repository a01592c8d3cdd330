/** The context of a new canvas, once that has been drawn on. */
export function drawn(width: number, height: number, draw: (context: OffscreenCanvasRenderingContext2D) => void): OffscreenCanvasRenderingContext2D {
  const context = new OffscreenCanvas(width, height).getContext("2d")!;
  draw(context);
  return context;
}
