// A scene's tall size, and the text of its widgets where it is shown small.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { bare, carom, frames, launch, near, onDisk, replaysNatively, visit, withPackage, write } from "./harness.js";

const browser = await launch();
after(() => browser.close());
/** With its heading and its six sliders, this is laid out at 800 × 450, or at 400 × 593. */
const SCENE = `layout = 'auto'\nsize = [408, 350]\n[[body]]\ncircle = 10\nvelocity = [50, 0]\n${"[[slider]]\nvalue = 'world.bounce'\n".repeat(6)}`;
const PHONE = { width: 360, height: 740 };
const shape = (page) => page.locator("canvas").evaluate(({ width, height }) => [width, height]);
const ofType = (recording, wanted) => recording.trim().split("\n").map(JSON.parse).filter(({ type }) => type === wanted);

async function open(test, name, options) {
  const page = await visit(test, browser, onDisk(name), options);
  await page.locator("canvas").waitFor();
  await frames(page, 3);
  return page;
}

async function resize(page, viewport) {
  await page.setViewportSize(viewport);
  await frames(page, 3);
}

test("an exported page turns with a phone, and its play replays natively", async (t) => {
  carom("export", write("tall.toml", SCENE), "-o", "tall.html");
  const page = await visit(t, browser, `${bare("tall.html")}&record`, { viewport: PHONE });
  await page.locator("canvas").waitFor();
  await frames(page, 3);
  assert.deepEqual(await shape(page), [360, 534]);
  await page.mouse.click(90, 740 / 2);
  await resize(page, { width: 740, height: 360 });
  assert.deepEqual(await shape(page), [640, 360]);
  await page.mouse.click(50 + 160, 36);
  await frames(page, 5);
  const recording = await page.evaluate(async () => (await window.carom).host.recordings[0]);
  near(ofType(recording, "pointerdown").flatMap(({ x, y }) => [x, y]), [100, 593 / 2, 200, 45], 1e-6);
  assert.deepEqual(ofType(recording, "resize").map(({ width }) => width), [400, 800]);
  assert.equal(ofType(recording, "resize")[0].t, 0);
  replaysNatively("tall.toml", recording);
});

test("an element under 560 pixels wide is tall, before any step and after a restart", async (t) => {
  const page = await open(t, withPackage(`<carom-scene>${SCENE}</carom-scene>`), { viewport: PHONE, reducedMotion: "reduce" });
  const element = page.locator("carom-scene");
  assert.deepEqual([await shape(page), await element.evaluate((it) => [it.steps, it.clientHeight])], [[360, 534], [0, 534]]);
  await element.evaluate((it) => it.restart());
  assert.deepEqual(await shape(page), [360, 534]);
  for (const [width, expected] of [[1000, [800, 450]], [556, [556, 824]], [560, [560, 315]]]) {
    await resize(page, { width, height: 600 });
    assert.deepEqual(await shape(page), expected);
  }
});

test("an element keeps a height that CSS gives it, and shrinks within a grid", async (t) => {
  const html = `<div style="display:grid;grid-template-columns:1fr"><p><carom-scene paused style="height:200px">${SCENE}</carom-scene></div>`;
  const page = await open(t, withPackage(html), { viewport: PHONE });
  assert.deepEqual(await page.locator("carom-scene").evaluate((it) => [it.offsetWidth, it.offsetHeight]), [360, 200]);
  assert.deepEqual(await shape(page), [356, 200]);
});

test("a slider's text is 12 CSS pixels in a shrunken scene, on a screen of any density", async (t) => {
  const init = () => {
    const { fillText } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.fillText = function (...args) {
      window.pixels = Number(/([\d.]+)px/.exec(this.font)[1]) * this.getTransform().d;
      fillText.apply(this, args);
    };
  };
  const html = "<carom-scene>size = [500, 300]\n[[slider]]\nvalue = 'world.bounce'\nlabel = 'e'</carom-scene>";
  const page = await open(t, withPackage(html), { viewport: PHONE, deviceScaleFactor: 3, init });
  near(await page.evaluate(() => window.pixels / 3), 12, 0.01);
});

test("a themed scene's digits are of one width, so what follows them holds still", async (t) => {
  const init = () => {
    const { fillText } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.fillText = function (text, x, ...rest) {
      (window.lefts ??= {})[text] = this.getTransform().transformPoint({ x }).x;
      fillText.call(this, text, x, ...rest);
    };
  };
  const text = (words) => `[[text]]\ntext = '${words}'\nanchor = 'left'\n`;
  carom("export", write("digits.toml", `theme = 'light'\n${text("111a")}${text("408b")}`), "-o", "digits.html");
  const page = await visit(t, browser, bare("digits.html"), { viewport: { width: 640, height: 480 }, init });
  await page.waitForFunction(() => window.lefts?.b);
  // Inter's zero is 1819 of 2816 units wide.
  near(await page.evaluate(() => [window.lefts.a, window.lefts.b]), Array(2).fill(16 + (3 * 20 * 1819) / 2816), 0.05);
});
