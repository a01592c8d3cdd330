import { refuse, text } from "./check.js";

/** A copy of a picture with each channel multiplied by a CSS colour's, so that white becomes that colour. It needs a browser. */
export function tinted(image: HTMLImageElement | HTMLCanvasElement | ImageBitmap | OffscreenCanvas, color: string): OffscreenCanvas {
  const { width, height } = image?.width > 0 && image.height > 0 ? image : refuse("image", image, "a picture that has loaded");
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext("2d", { willReadFrequently: true })!;
  // A context ignores what isn't a colour, and so keeps whatever it had.
  const [first, second] = ["#000", "#fff"].map((before) => Object.assign(Object.assign(context, { fillStyle: before }), { fillStyle: text("color", color) }).fillStyle);
  if (first !== second) refuse("color", color, "a CSS colour");
  context.fillRect(0, 0, 1, 1);
  const factors = context.getImageData(0, 0, 1, 1).data;
  context.reset();
  context.drawImage(image, 0, 0, width, height);
  const pixels = context.getImageData(0, 0, width, height);
  pixels.data.set(pixels.data.map((channel, n) => (channel * factors[n % 4]) / 255));
  context.putImageData(pixels, 0, 0);
  return canvas;
}
