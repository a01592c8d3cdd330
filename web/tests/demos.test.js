// Every demo, exported and opened from disk.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { carom, frames, internals, launch, onDisk, replaysNatively, root, visit, write } from "./harness.js";

const browser = await launch();
after(() => browser.close());
const { GameInstance, MATH, typesetter } = await import(onDisk(write("instance.mjs", await internals("esm", "instance", "math"))));
const built = (name) => readFileSync(join(root, "crates/cli/player", `${name}.wasm`));
const typeset = typesetter(new WebAssembly.Module(built("math")));
carom("export", "--gallery", "-o", "site");

const steps = (page) => page.evaluate(async () => (await window.carom).instance.status.steps);
const recording = (page) => page.evaluate(async () => (await window.carom).host.recordings.at(-1));

async function open(test, demo, options) {
  const page = await visit(test, browser, `${onDisk(`site/${demo}.play.html`)}?record&seed=7${options?.controls ? "" : "&controls=0"}`, { offline: true, ...options });
  await page.evaluate(async () => void (await window.carom));
  await frames(page, 2);
  return page;
}

async function start(player, source) {
  const files = (name) => (name.startsWith(MATH) ? typeset(name.slice(MATH.length)) : Buffer.from({ "carom:scene": source, "carom:set": "seed=7" }[name]));
  const instance = await GameInstance.load(new WebAssembly.Module(built(player)), files);
  instance.start(7n, true);
  return instance;
}

async function inNode(demo) {
  const source = carom("demos", demo);
  const larger = ({ message }) => start(`${/cargo feature `(\w+)`/.exec(message)[1]}-scene`, source);
  const instance = await start(source.includes("fn main") ? demo : "scene", source).catch(larger);
  instance.seek(10);
  return { hash: instance.hash(), recorded: instance.recordings[0], viewport: { width: instance.status.width, height: instance.status.height } };
}

for (const demo of carom("demos").trim().split("\n")) {
  test(`${demo} is the same after 10 s natively, in Node and in Chromium, and plays on`, async (t) => {
    const { hash, recorded, viewport } = await inNode(demo);
    const page = await open(t, demo, { reducedMotion: "reduce", hasTouch: true, viewport });
    const inBrowser = await page.evaluate(async () => {
      const { instance } = await window.carom;
      instance.seek(10);
      return instance.hash();
    });
    assert.equal(inBrowser, hash);
    assert.ok(recorded.includes(`"t": 10.0, "type": "hash", "value": "${hash}"`));

    await page.getByRole("button", { name: "Play", exact: true }).click();
    await Promise.all([page.mouse.click(100, 100), page.keyboard.press("Space"), page.touchscreen.tap(150, 150)]);
    await frames(page, 3);
    await page.evaluate(async () => void ((await window.carom).host.paused = true));
    assert.ok((await steps(page)) > 600);
    const colors = await page.locator("canvas").evaluate((canvas) =>
      new Set(new Uint32Array(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer)).size);
    assert.ok(colors > 5, "it shows something");
    const played = await recording(page);
    assert.ok(["pointerdown", "keydown", "pointerId"].every((word) => played.includes(word)));
    replaysNatively(demo, played, 10);
  });
}

test("a build without a solver names the feature", async () => {
  await assert.rejects(start("scene", carom("demos", "orbit")), /cargo feature `smooth`/);
  for (const player of ["scene", "smooth-scene"]) await assert.rejects(start(player, carom("demos", "tumble")), /cargo feature `rigid`/);
});

test("what the light player accepts, it plays as the smooth one does", async () => {
  const world = "[world]\ngravity = [40, 720]\nbounce = 0.4\nfriction = 0.3\n";
  const thrown = "position = 'scatter'\nvelocity = { length = 400, angle = { min = 0, max = 360 } }\n";
  const boxes = `[[body]]\ncount = 8\nrect = [30, 20]\n${thrown}`;
  const obstacles = [
    "polygon = [[-200, 90], [0, -30], [200, 90], [0, 40]]\nfixed = true",
    "rect = [300, 20]\nangle = 20\nspin = 30\nfixed = true",
    "line = [[0, 200], [200, 380], [400, 400], [640, 300]]",
    "rect = [200, 20]\nvelocity = [50, -40]\ndriven = true",
  ];
  const balls = [`walls = 'wrap'\n[[body]]\ncircle = 9\n${thrown}`, `[[body]]\ncircle = 20\nturns = true\nspin = 900\n${thrown}`];
  for (const bodies of [...obstacles.map((obstacle) => `[[body]]\n${obstacle}\n${boxes}`), ...balls]) {
    const players = await Promise.all(["scene", "smooth-scene"].map((player) => start(player, world + bodies)));
    const [light, smooth] = players.map((instance) => (instance.seek(10), instance.hash()));
    assert.equal(light, smooth, bodies);
  }
});

test("a replay that differs is noticed", async () => {
  const { hash, recorded } = await inNode("gravity");
  assert.throws(() => replaysNatively("gravity", recorded.replaceAll(hash, "1"), 10), /differently/);
});

for (const how of ["mouse", "touchscreen"]) {
  test(`chase is scored by ${how}, in a page of another size`, async (t) => {
    const page = await open(t, "chase", { viewport: { width: 1280, height: 1200 }, hasTouch: true, reducedMotion: "reduce" });
    // The square starts at (320, 272), and the game is twice its size with 120 px bars above and below.
    await page.evaluate(async () => {
      const player = await window.carom;
      player.canvas.addEventListener("pointerdown", () => (player.host.paused = false), { capture: true });
      player.host.overlay.root.remove();
    });
    await (how === "mouse" ? page.mouse.click(640, 664) : page.touchscreen.tap(640, 664));
    await page.waitForFunction(() => document.querySelector("canvas").textContent.endsWith("\n1"));
    const played = await recording(page);
    assert.match(played, /"pointerdown", "x": 320.0, "y": 272.0/);
    replaysNatively("chase", played);
  });
}

test("the ship flies by its keys", async (t) => {
  const page = await open(t, "ship", { controls: true });
  const picture = () => page.locator("canvas").evaluate((canvas) => canvas.toDataURL());
  const before = await picture();
  await frames(page, 5);
  assert.equal(await picture(), before);
  await page.keyboard.down("ArrowUp");
  await frames(page, 20);
  await page.keyboard.up("ArrowUp");
  await frames(page, 2);
  assert.notEqual(await picture(), before);
  await page.getByRole("button", { name: "Save, and keys" }).click();
  const download = page.waitForEvent("download");
  await page.getByText("Save the recording").click();
  replaysNatively("ship", readFileSync(await (await download).path(), "utf8"));
});

test("a sound that is blocked does no harm, and one after a press plays", async (t) => {
  const init = () => {
    const { start } = AudioBufferSourceNode.prototype;
    window.loudest = 0;
    window.active = false;
    // Driving a page counts as using it, so the lack of that is played here.
    Object.defineProperty(navigator, "userActivation", { get: () => ({ hasBeenActive: window.active }) });
    AudioBufferSourceNode.prototype.start = function (when) {
      if (this.context.state === "running") window.loudest = Math.max(window.loudest, ...this.buffer.getChannelData(0));
      start.call(this, when);
    };
  };
  const page = await open(t, "breakout", { init });
  await page.keyboard.press("Space");
  await frames(page, 2);
  await page.keyboard.press("Space");
  await page.waitForFunction(() => window.carom.then((player) => (window.sounded ||= player.instance.status.sounds)) && window.sounded);
  assert.equal(await page.evaluate(() => window.loudest), 0);
  await page.evaluate(() => (window.active = true));
  await page.mouse.click(320, 400);
  await page.waitForFunction(() => window.loudest > 0.01);
});

test("a gamepad is read", async (t) => {
  const init = () => (navigator.getGamepads = () => window.pads ?? []);
  const page = await open(t, "breakout", { init });
  await page.evaluate(() => (window.pads = [null, { mapping: "standard", buttons: [{ pressed: true }], axes: [0.5, -1, 0.01, 0] }]));
  await frames(page, 4);
  await page.evaluate(() => (window.pads = []));
  await frames(page, 4);
  const events = (await recording(page)).trim().split("\n").map(JSON.parse).filter(({ pad }) => pad === 1);
  assert.deepEqual(events.map(({ type, x }) => [type, x]), [["paddown", undefined], ["padmove", 0.5], ["padup", undefined], ["padmove", 0]]);
});

test("the site leads to each demo and its source, and from there to the playground", async (t) => {
  const page = await visit(t, browser, onDisk("site/index.html"), { viewport: { width: 1400, height: 900 } });
  await page.getByRole("link", { name: "gravity" }).click();
  assert.equal(await page.locator("pre").textContent(), carom("demos", "gravity"));
  await page.frameLocator("iframe").locator("canvas").waitFor();
  await page.getByText("Edit it in the playground").click();
  await page.getByRole("figure", { name: "Gravity" }).waitFor();
});
