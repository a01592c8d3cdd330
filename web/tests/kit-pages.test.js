// Saves, pixel art, tints, kept frames and tile maps in a real page, and `cavern` under a finger.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { carom, finger, folder, frames, launch, near, PHONE, pixel, replaysNatively, root, serve, visit, withPackage } from "./harness.js";

const browser = await launch();
after(() => browser.close());
const server = await serve(folder);

async function open(test, make, { style = "", ...more } = {}) {
  const script = `const { TileMap, run, tinted } = Carom; window.play = run(document.querySelector("canvas"), ${make});`;
  const page = await visit(test, browser, `${server.base}/${withPackage(`<canvas style="display:block;${style}"></canvas><script>${script}</script>`)}`, more);
  await frames(page, 4);
  return page;
}

const counter = () => ({
  settings: { saves: "Counter" },
  steps: 0,
  update(step) {
    if (step.input.pressed("Space")) step.save("count", (step.load("count") ?? 0) + 1);
    if (step.input.pressed("KeyF")) step.toggleFullScreen();
    [this.count, this.steps] = [step.load("count"), this.steps + 1];
  },
});

async function press(page, key) {
  await page.locator("canvas").press(key);
  await frames(page, 4);
}

test("a save outlasts a reload and a restart, and a rewind doesn't repeat it", async (t) => {
  const page = await open(t, counter);
  const stored = () => page.evaluate(() => ({ ...localStorage }));
  await press(page, "Space");
  await press(page, "Space");
  assert.deepEqual(await stored(), { "carom.save.1/counter/count": "2" });
  await page.evaluate(() => localStorage.setItem("carom.save.1/counter/count", "40"));
  await press(page, "F7");
  assert.deepEqual([await page.evaluate(() => window.play.game.count), await stored()], [2, { "carom.save.1/counter/count": "40" }]);
  await page.reload();
  await page.waitForFunction(() => window.play.game.count === 40);
  await press(page, "Space");
  await press(page, "F5");
  await page.waitForFunction(() => window.play.game.count === 41);
  await press(page, "KeyF");
  await page.waitForFunction(() => document.fullscreenElement?.tagName === "CANVAS");
});

test("a page with no storage plays on, and says so once", async (t) => {
  const page = await open(t, counter, { init: () => Object.defineProperty(window, "localStorage", { get: () => { throw new Error("denied"); } }) });
  const warnings = [];
  page.on("console", (message) => warnings.push(message.text()));
  await press(page, "Space");
  await press(page, "Space");
  assert.equal(await page.evaluate(() => window.play.game.count), 2);
  assert.deepEqual(warnings, ["Carom: the browser won't keep the game's saves; it is full, or forbids that"]);
});

test("pixel art has a whole number of the screen's pixels to a unit, and presses land on it", async (t) => {
  const make = () => ({
    settings: { size: [100, 50], pixelArt: true },
    update(step) {
      this.click = step.input.click ?? this.click;
    },
    draw(context) {
      this.smooths = context.imageSmoothingEnabled;
    },
  });
  const page = await open(t, make, { style: "width:390px;height:300px", deviceScaleFactor: 1.5 });
  near(await page.locator("canvas").evaluate((it) => [it.width, it.height, it.getBoundingClientRect().width * devicePixelRatio]), [500, 250, 500], 0.01);
  await page.mouse.click(195 + 100, 150 - 50);
  await frames(page, 3);
  near(await page.evaluate(() => window.play.game.click), [80, 10], 0.3);
  assert.equal(await page.evaluate(() => window.play.game.smooths), false);
});

test("kept frames add up, and a tint multiplies", async (t) => {
  const make = () => {
    const dot = new OffscreenCanvas(1, 1);
    Object.assign(dot.getContext("2d"), { fillStyle: "rgb(100 200 0)" }).fillRect(0, 0, 1, 1);
    const image = window.Carom.tinted(dot, "rgb(255 51 0)");
    return {
      settings: { keepsFrame: true },
      draw(context, { time }) {
        context.translate(Math.round(time * 60), 0);
        context.drawImage(image, 0, 0, 1, 10);
        this.time = time;
      },
    };
  };
  const page = await open(t, make);
  await page.waitForFunction(() => window.play.game.time > 0.5);
  for (const x of [0, 1, 17, 30]) assert.deepEqual(await pixel(page.locator("canvas"), x, 5), [100, 40, 0, 255]);
  await assert.rejects(page.evaluate(() => window.Carom.tinted(new OffscreenCanvas(1, 1), "redd")), /must be a CSS colour/);
});

test("a tile map draws only what is in view, with no seam", async (t) => {
  const make = () => {
    const map = new window.Carom.TileMap(`${"#".repeat(300)}\n`.repeat(300), 30, { "#": { fill: "black" } });
    return {
      draw(context) {
        const { fill } = CanvasRenderingContext2D.prototype;
        this.fills = 0;
        context.fill = () => (this.fills++, fill.call(context));
        context.transform(0.77, 0, 0, 0.77, -3000.3, -2000.6);
        map.draw(context);
      },
    };
  };
  const page = await open(t, make);
  assert.ok(await page.locator("canvas").evaluate((it) => it.getContext("2d").getImageData(0, 0, 640, 480).data.every((byte, n) => byte === (n % 4 === 3 ? 255 : 0))));
  assert.ok(await page.evaluate(() => window.play.game.fills <= 29 * 22));
});

test("cavern plays by touch, reads a save of format 1, beats it, and replays natively", async (t) => {
  carom("export", "cavern", "-o", "cavern.html");
  const items = readFileSync(join(root, "crates/cli/tests/kept/saves-in-a-page.json"), "utf8");
  const page = await visit(t, browser, `${server.base}/cavern.html?record`, { ...PHONE, init: `if (!localStorage.length) Object.assign(localStorage, ${items})` });
  const shows = (text) => page.waitForFunction((text) => document.querySelector("canvas")?.textContent.includes(text), text);
  await shows("Score 0   Best 10");
  const [{ x, y, width, height }, { down, up }] = [await page.locator(".stick").boundingBox(), await finger(page)];
  await down([x + width - 4, y + height / 2]);
  await shows("Score 20   Best 20");
  await up();
  replaysNatively("cavern", await page.evaluate(async () => (await window.carom).host.recordings[0]));
  await page.reload();
  await shows("Score 0   Best ");
  await page.waitForFunction(() => /Best [23]0/.test(document.querySelector("canvas").textContent));
});
