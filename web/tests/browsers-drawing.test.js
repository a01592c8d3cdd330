// What each browser draws: the set of pictures, images and text.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { inEachBrowser } from "./browsers.js";
import { carom, folder, internals, near, onDisk, write } from "./harness.js";
import { drawPictures } from "./pictures.js";

write("inner.js", await internals("iife", "bridge", "painter", "text", "playground/breaks"));
write("inner.html", '<!doctype html><meta charset="utf-8"><script src="inner.js"></script>');
const { DrawOp, BrushKind, PathVerb } = await import(onDisk(write("boundary.mjs", await internals("esm", "boundary"))));
const LINE = { families: "DejaVu Sans Mono", language: "", weight: 400, direction: "ltr", letterSpacing: 0, wordSpacing: 0 };
const [BLACK, WHITE, RED, NONE] = [[0, 0, 0, 255], [255, 255, 255, 255], [255, 0, 0, 255], [0, 0, 0, 0]];

/** The pixels of a frame of 40 × 40, by x and y. Its `numbers` are as `carom_web::encoder` writes them, and its one image has the address 1. */
async function paint(page, [width, height, colorAt], numbers) {
  const image = Array.from({ length: width * height }, (_, n) => colorAt(n % width, Math.floor(n / width))).flat();
  const pixels = await page.evaluate(([image, width, height, numbers]) => {
    const [canvas, bridge] = [Object.assign(document.createElement("canvas"), { width: 40, height: 40 }), new window.inner.Bridge()];
    const painter = new window.inner.Painter(canvas);
    bridge.memory.grow(1);
    bridge.numbers(0, numbers.length).set(numbers);
    bridge.bytes(4096, 11).set(new TextEncoder().encode("source-over"));
    painter.keepImage(1, new Uint8Array(image), width, height);
    painter.paint(new window.inner.Reader(bridge, 0, numbers.length, 4096));
    return [...canvas.getContext("2d").getImageData(0, 0, 40, 40).data];
  }, [image, width, height, [40, 40, 1, 0, ...numbers]]);
  return (x, y) => pixels.slice(4 * (40 * y + x)).slice(0, 4);
}

const SAME = [1, 0, 0, 1, 0, 0];
const asImage = ([width, height], transform, smooth = 1) => [DrawOp.Image, 1, smooth, ...transform, 1, 0, 0, width, height];
const FRAME = [PathVerb.Move, 0, 0, PathVerb.Line, 40, 0, PathVerb.Line, 40, 40, PathVerb.Line, 0, 40, PathVerb.End];
const asPattern = (repeats, transform) => [DrawOp.Path, 1, 1, ...SAME, BrushKind.Pattern, 1, ...repeats, ...transform, 0, 0, ...FRAME];
const upTo = (end) => [...Array(end).keys()];

/** The left, top, right and bottom of what is red in an exported scene's canvas, and in a PNG of it. */
async function inks(page, scene) {
  write("ink.toml", `size = [640, 480]\nbackground = 'black'\n${scene}`);
  carom("export", "ink.toml", "-o", "ink.html");
  carom("render", "ink.toml", "-o", "ink.png");
  await page.open("ink.html", "?controls=0");
  return page.evaluate(async (png) => {
    const { canvas, host } = await window.carom;
    // A font of the scene's own is asked for by the first frame.
    for (let frame = 0; frame < 3; frame++) await Promise.allSettled([new Promise(requestAnimationFrame), ...[...document.fonts].map((face) => face.loaded)]);
    host.redraw();
    return [canvas, await createImageBitmap(new Blob([Uint8Array.fromBase64(png)]))].map((picture) => {
      const context = new OffscreenCanvas(640, 480).getContext("2d");
      context.drawImage(picture, 0, 0, 640, 480);
      const { data } = context.getImageData(0, 0, 640, 480);
      let box = [640, 480, 0, 0];
      for (let n = 0; n < 640 * 480; n++) if (data[4 * n] > 127) box = box.map((side, k) => Math[k < 2 ? "min" : "max"](side, k % 2 ? Math.floor(n / 640) : n % 640));
      return box;
    });
  }, readFileSync(join(folder, "ink.png"), "base64"));
}

inEachBrowser({
  async "the pictures are right"(page, browser) {
    await page.open("inner.html");
    // Batches of any length are offered to WebGL, which is declined where it has no GPU.
    const { pictures, faults } = await drawPictures(page, 1);
    // That picture places a letter by its bounds, and WebKit's take in the side bearings.
    assert.deepEqual(faults.map((fault) => fault.split(":")[0]), browser === "WebKit" ? ["text_is_sharp_under_any_zoom"] : [], faults.join("\n"));
    assert.ok(pictures > 40);
  },

  async "stripes that are shrunk along one axis are an even grey, and stay sharp along the other"(page) {
    await page.open("inner.html");
    for (const [length, scale] of [[320, 0.13], [321, 0.13], [99, 0.45], [999, 0.042]]) {
      // Each column is striped in the image's upper two rows, and is red in the next two.
      const colorAt = (x, y) => (y % 4 > 1 ? RED : x % 2 ? WHITE : BLACK);
      const [wide, tall] = [[length, 8, colorAt], [8, length, (x, y) => colorAt(y, x)]];
      const ways = [[wide, [scale, 0, 0, 1, 0, 0], false], [tall, [1, 0, 0, scale, 0, 0], true], [wide, [0, scale, 1, 0, 0, 0], true]];
      for (const [image, transform, isDown] of ways) {
        for (const numbers of [asImage(image, transform), asPattern([1, 1], transform), asPattern([0, 0], transform)]) {
          const at = await paint(page, image, numbers);
          for (const along of upTo(38)) near([5, 6].flatMap((row) => (isDown ? at(row, along + 1) : at(along + 1, row))), [128, 128, 128, 255, ...RED], 3);
        }
      }
    }
  },

  async "a shrunk image keeps its alpha to its last pixel, and one that isn't smoothed keeps its colours"(page) {
    await page.open("inner.html");
    const veil = [161, 1, () => [255, 0, 0, 102]];
    const at = await paint(page, veil, asImage(veil, [20 / 161, 0, 0, 1, 0, 0]));
    near(upTo(21).map((x) => at(x, 0)[3]), [...Array(20).fill(102), 0], 2);
    const stripes = [320, 1, (x) => (x % 2 ? WHITE : BLACK)];
    const crisp = await paint(page, stripes, asImage(stripes, [0.13, 0, 0, 1, 0, 0], 0));
    assert.deepEqual(new Set(upTo(40).map((x) => crisp(x, 0)[0])), new Set([0, 255]));
  },

  async "a pattern that is moved and scaled ends where it doesn't repeat, and so does its shadow"(page) {
    await page.open("inner.html");
    const shadow = [DrawOp.Effects, 0xff, 12, 12, 0, 0, "source-over".length];
    for (const [across, down] of [[0, 0], [1, 0], [0, 1]]) {
      const at = await paint(page, [4, 4, () => RED], [...shadow, ...asPattern([across, down], [2, 0, 0, 2, 10, 10])]);
      assert.deepEqual([at(14, 14), at(26, 26), at(37, 14), at(14, 37), at(37, 37), at(4, 4)], [RED, BLACK, across ? RED : NONE, down ? RED : NONE, NONE, NONE]);
    }
  },

  async "text wraps at whole words, in a page and in a worker"(page) {
    await page.open("inner.html");
    // In this font each letter is 0.602 wide, so a line of 6.3 holds ten.
    for (const lines of [["The quick ", "brown fox ", "jumps over ", "a dog"], ["Donaudampf", "schiff  a ", "well-", "travelled"], ["déjà vu là ", "où ça va"]]) {
      const found = await page.evaluate((line) => [window.inner.breaksInPage, window.inner.breaksInWorker].map((breaks) => breaks(line, 6.3)), { ...LINE, text: lines.join("") });
      const starts = upTo(lines.length + 1).map((count) => Buffer.byteLength(lines.slice(0, count).join("")));
      assert.deepEqual(found, [starts, starts], lines.join("|"));
    }
    for (const [text, direction] of [["小球从斜面上滚下，速度越来越快。为什么？", "ltr"], ["الكرة تسقط بتسارع ثابت نحو الأرض", "rtl"], ["one 👩‍🚀 two 🇫🇷 thre\u0301e four", "ltr"]]) {
      const [inPage, inWorker] = await page.evaluate((line) =>
        [window.inner.breaksInPage, window.inner.breaksInWorker].map((breaks) => [4.3, 6.3, 9.3].map((width) => breaks(line, width))), { ...LINE, families: "sans-serif", text, direction });
      assert.deepEqual(inPage, inWorker, text);
    }
  },

  async "the baselines are where the font's tables put them"(page) {
    await page.open("inner.html");
    const [, ascent, descent, emTop] = await page.evaluate(() => {
      const words = ["H", "Noto Sans", ""];
      const message = { words: () => words.shift(), numbers: () => [0, 400, 0, 0, 0, 0, 0], number: () => -1 };
      return new window.inner.TextMeasurer(document.fonts).measure(message);
    });
    // Top, Middle and Bottom are all reckoned from the top of the em square.
    near([ascent, descent, emTop], [1.069, 0.293, 1069 / (1069 + 293)], 0.006);
  },

  async "wrapped text stands where it does natively, by any anchor"(page) {
    for (const anchor of ["top-left", "center", "bottom-right"]) {
      near(...(await inks(page, `[[text]]\ntext = 'The quick brown fox jumps over'\nsize = 60\nwidth = 330\nanchor = '${anchor}'\nfill = 'red'`)), 2);
    }
  },

  async "a collection of fonts gives its first face, as natively"(page) {
    copyFileSync(execFileSync("fc-match", ["--format=%{file}", "WenQuanYi Micro Hei"], { encoding: "utf8" }), join(folder, "faces.ttc"));
    // Its second face is monospaced.
    near(...(await inks(page, "[[text]]\ntext = 'illicit fills'\nfont = 'faces.ttc'\nsize = 100\nfill = 'red'")), 2);
    assert.deepEqual(await page.evaluate(() => [...document.fonts].map(({ status }) => status)), ["loaded", "loaded"]);
  },
});
