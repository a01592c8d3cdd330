import { drawn } from "./drawn.js";
import type { Context } from "./instance.js";

/** By whether a pattern repeats down, and across. */
const REPEATS = [["no-repeat", "repeat-x"], ["repeat-y", "repeat"]];
/** More of a tile's pixels than a canvas spans. */
const FAR = 1e5;

let overruns: number | undefined;

/** Above zero if a pattern fills a path past its own end, as Firefox's does. */
const probe = (): number =>
  drawn(1, 2, (context) => {
    context.fillStyle = context.createPattern(drawn(1, 1, (dot) => dot.fillRect(0, 0, 1, 1)).canvas, "repeat-x")!;
    context.rect(0, 0, 1, 2);
    context.fill();
  }).getImageData(0, 1, 1, 1).data[3];

/** A pattern for the context as it now is, which repeats along each axis that is 1. */
export function pattern(context: Context, tile: OffscreenCanvas, place: DOMMatrix, across = 1, down = 1): CanvasPattern {
  if (!(across && down) && (overruns ??= probe())) {
    // Only the strip that it covers is filled, on a layer that then stands for it.
    const transform = context.getTransform();
    const layer = drawn(context.canvas.width, context.canvas.height, (layer) => {
      layer.imageSmoothingEnabled = context.imageSmoothingEnabled;
      layer.setTransform(transform.multiply(place));
      const { e, f } = layer.getTransform().inverse();
      layer.fillStyle = layer.createPattern(tile, "repeat")!;
      layer.fillRect(across * (e - FAR), down * (f - FAR), across * 2 * FAR || tile.width, down * 2 * FAR || tile.height);
    });
    return pattern(context, layer.canvas, transform.inverse());
  }
  const made = context.createPattern(tile, REPEATS[down][across])!;
  made.setTransform(place);
  return made;
}
