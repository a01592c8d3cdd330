// Typeset maths and themes in pages.
import assert from "node:assert/strict";
import { copyFileSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { bare, carom, folder, frames, launch, near, onDisk, pixel, root, visit, withPackage, write } from "./harness.js";

const browser = await launch();
after(() => browser.close());
const BALL = "background = 'white'\n[[body]]\nname = 'ball'\ncircle = 5\nposition = [20, 20]\nvelocity = [60, 0]\nfill = 'black'\n";
const showing = (tex) => `${BALL}[[text]]\nmath = '${tex}'\nanchor = 'center'\nsize = 40\nfill = 'red'\n`;
/** A bar that is 2 font sizes by 1. */
const BAR = showing(String.raw`\rule{2em}{1em}`);
const LIVE = showing(String.raw`x = \val{ball.x:.1}\,\mathrm{m}`);
/** In a comment, the fonts' holders and then their licence: by a link beside outlines, and in full beside the fonts. */
const CREDIT = /<!--((?!-->)[^])*KaTeX's fonts.*Khan Academy(,|\s+This Font Software is licensed) under the SIL Open Font License/;

/** How many of its pixels are red, in whole or in part. */
const redness = (page) => page.locator("canvas").evaluate((it) => {
  const { data } = it.getContext("2d").getImageData(0, 0, it.width, it.height);
  return data.reduce((sum, level, n) => (n % 4 === 0 ? sum + (level - data[n + 1]) / 255 : sum), 0);
});

async function open(test, address, options) {
  const page = await visit(test, browser, address, { offline: true, ...options });
  await page.locator("canvas").waitFor();
  await frames(page, 3);
  return page;
}

async function keepsChanging(page) {
  const seen = new Set();
  for (let look = 0; look < 4; look++) seen.add(await frames(page, 5).then(() => redness(page)));
  return seen.size > 2 && !seen.has(0);
}

function exported(name, scene) {
  carom("export", write(`${name}.toml`, scene), "-o", `${name}.html`);
  const html = readFileSync(join(folder, `${name}.html`), "utf8");
  return { hasModule: /"math":"/.test(html), hasCredit: CREDIT.test(html) };
}

test("an exported page carries a fixed formula's outlines, and the typesetter only for a live one", async (t) => {
  assert.deepEqual(exported("none", BALL), { hasModule: false, hasCredit: false });
  assert.deepEqual(exported("fixed", BAR), { hasModule: false, hasCredit: true });
  assert.deepEqual(exported("live", LIVE), { hasModule: true, hasCredit: true });
  near(await redness(await open(t, bare("fixed.html"))), 80 * 40, 20);
  assert.ok(await keepsChanging(await open(t, onDisk("live.html"))));
});

test("an element fetches the typesetter once a formula needs it, and explains its absence and a mistake", async (t) => {
  rmSync(join(folder, "math-typesetter.js"), { force: true });
  const page = await open(t, onDisk(withPackage(`<carom-scene>${BALL}</carom-scene>`)));
  const outcome = (text) => page.locator("carom-scene").evaluate((it, text) => new Promise((done) => {
    for (const type of ["load", "error"]) it.addEventListener(type, ({ message }) => done(message ?? type));
    it.textContent = text;
  }), text);
  assert.equal(await page.locator("script").count(), 1);
  assert.match(await outcome(BAR), /needs math-typesetter\.js/);
  copyFileSync(join(root, "web/dist/math-typesetter.js"), join(folder, "math-typesetter.js"));
  assert.match(await outcome(showing(String.raw`\frak{1}{2}\nonsense`)), /nonsense/);
  assert.equal(await outcome(BAR), "load");
  await frames(page, 3);
  near(await redness(page), 80 * 40, 20);
  assert.equal(await outcome(LIVE), "load");
  assert.ok(await keepsChanging(page));
});

test("a page's address and an element's attribute choose the theme", async (t) => {
  const [scene, dark] = ["theme = 'light'\n[[body]]\ncircle = 5", [0x11, 0x18, 0x27, 255]];
  exported("themed", scene);
  const themed = await open(t, `${onDisk("themed.html")}?theme=dark`);
  assert.deepEqual(await pixel(themed.locator("canvas"), 1, 1), dark);
  assert.equal(await themed.evaluate(() => getComputedStyle(document.body).backgroundColor), "rgb(17, 24, 39)");
  exported("light", "background = 'lime'");
  assert.deepEqual(await pixel((await open(t, `${onDisk("light.html")}?theme=dark`)).locator("canvas"), 1, 1), [0, 255, 0, 255]);
  const page = await open(t, onDisk(withPackage(`<carom-scene>${scene}</carom-scene>`)));
  assert.notDeepEqual(await pixel(page.locator("canvas"), 1, 1), dark);
  await page.locator("carom-scene").evaluate((it) => new Promise((loaded) => {
    it.addEventListener("load", loaded);
    it.setAttribute("theme", "dark");
  }));
  await frames(page, 3);
  assert.deepEqual(await pixel(page.locator("canvas"), 1, 1), dark);
});
