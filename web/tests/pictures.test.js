// The set of pictures in `conformance/pictures`, on both of the browser's paths.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { allowSlowWebGL, launch, onDisk, visit, write } from "./harness.js";
import { drawPictures } from "./pictures.js";

const browser = await launch();
after(() => browser.close());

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
    const { pictures, batches, faults } = await drawPictures(page, shortestBatch);
    assert.deepEqual(faults, []);
    assert.ok(pictures > 40);
    assert.equal(batches > 0, usesWebGL);
  });
}
