// The set of pictures in `conformance/pictures`, on both of the browser's paths.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { allowSlowWebGL, internals, launch, onDisk, root, visit, write } from "./harness.js";

const browser = await launch();
after(() => browser.close());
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

const paths = [
  ["Canvas 2D", Infinity, undefined, false],
  ["WebGL", 1, allowSlowWebGL, true],
  ["Canvas 2D where WebGL is missing", 1, () => {
    const { getContext } = OffscreenCanvas.prototype;
    OffscreenCanvas.prototype.getContext = function (kind, options) {
      return kind === "webgl2" ? null : getContext.call(this, kind, options);
    };
  }, false],
];
for (const [name, shortestBatch, init, usesWebGL] of paths) {
  test(`the pictures are right on ${name}`, async (t) => {
    const page = await visit(t, browser, onDisk(write("blank.html", "<!doctype html>")), { init });
    await page.addScriptTag({ content: script });
    const { pictures, batches, faults } = await page.evaluate(draw, [wasm.toString("base64"), shortestBatch]);
    // A browser draws each glyph by itself, so translucent joined letters are darker where they overlap.
    assert.deepEqual(faults.filter((fault) => !fault.startsWith("joined_letters")), []);
    assert.ok(pictures > 40);
    assert.equal(batches > 0, usesWebGL);
  });
}
