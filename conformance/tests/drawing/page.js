// Draws each job, a case or an SVG document, and leaves its pixels in the page as a line of base64.

function bitmap({ width, height, rgba }) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d").putImageData(new ImageData(new Uint8ClampedArray(rgba), width), 0, 0);
  return canvas;
}

function revive(context, value) {
  if (value.rgba) return bitmap(value);
  if (value.kind === "pattern") return context.createPattern(bitmap(value.image), value.repeat);
  if (!value.kind) return value;
  const kind = value.kind[0].toUpperCase() + value.kind.slice(1);
  const gradient = context[`create${kind}Gradient`](...value.args);
  for (const stop of value.stops) gradient.addColorStop(...stop);
  return gradient;
}

function pixels({ width, height, calls }, picture) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (picture) context.drawImage(picture, 0, 0);
  for (const [name, ...values] of calls ?? []) {
    const args = values.map((value) => revive(context, value));
    if (typeof context[name] === "function") context[name](...args);
    else context[name] = args[0];
  }
  return new Uint8Array(context.getImageData(0, 0, width, height).data.buffer).toBase64();
}

const jobs = JSON.parse(document.querySelector("#jobs").textContent);
const pictures = jobs.map(({ svg }) => {
  const src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  return svg && document.body.appendChild(Object.assign(new Image(), { src }));
});
addEventListener("load", () => {
  const lines = jobs.map((job, n) => `pixels:${pixels(job, pictures[n])}`);
  // A comment, since laying out so much text would take minutes.
  document.body.replaceChildren(new Comment(`\n${lines.join("\n")}\n`));
});
