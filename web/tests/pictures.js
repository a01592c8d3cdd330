// Draws and judges the set of pictures in `conformance/pictures`.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { internals, root } from "./harness.js";

const script = await internals("iife", "boundary", "instance", "painter");
const wasm = readFileSync(join(root, "target/wasm/wasm32-unknown-unknown/web/pictures.wasm"));

async function draw([bytes, shortestBatch]) {
  const { Request, Tool } = window.inner;
  const canvas = document.createElement("canvas");
  const painter = Object.assign(new window.inner.Painter(canvas), { shortestBatch });
  const instance = await window.inner.GameInstance.load(await WebAssembly.compile(Uint8Array.fromBase64(bytes)), () => {}, painter);
  const seen = { pictures: 0, batches: 0, faults: [] };
  const { drawArraysInstanced } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.drawArraysInstanced = function (...values) {
    seen.batches++;
    drawArraysInstanced.apply(this, values);
  };
  console.warn = (fault) => seen.faults.push(`${instance.status.title}: ${fault}`);
  for (;; seen.pictures++) {
    try {
      if (seen.pictures > 0) instance.ask(Request.Work, Tool.Restart);
      else instance.start(0n, false);
    } catch (error) {
      if (error.message === "no more") return seen;
      throw error;
    }
    instance.ask(Request.Fit, 100, 100, 1);
    instance.ask(Request.Paint);
    instance.bridge.offer(new Uint8Array(canvas.getContext("2d").getImageData(0, 0, 100, 100).data));
    instance.exports.judge();
  }
}

/** How many pictures a blank page drew, how many batches went through WebGL, and what was wrong. */
export async function drawPictures(page, shortestBatch) {
  await page.evaluate((text) => document.head.append(Object.assign(document.createElement("script"), { text })), script);
  const seen = await page.evaluate(draw, [wasm.toString("base64"), shortestBatch]);
  // A browser draws each glyph by itself, so translucent joined letters are darker where they overlap.
  return { ...seen, faults: seen.faults.filter((fault) => !fault.startsWith("joined_letters")) };
}
