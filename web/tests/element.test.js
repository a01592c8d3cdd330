// `<carom-scene>`, and its manners in a page.
import assert from "node:assert/strict";
import { copyFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { allowSlowWebGL, carom, folder, frames, launch, near, onDisk, pixel, root, serve, visit, withPackage, write } from "./harness.js";

const browser = await launch();
after(() => browser.close());
const server = await serve(folder);
const BALL = "size = [400, 300]\n[[body]]\nname = 'ball'\ncircle = 10\nposition = [20, 150]\nvelocity = [100, 0]\nfill = 'red'\n";
const scene = (text, attributes = "") => `<carom-scene ${attributes}>${text}</carom-scene>`;
const steps = (page) => page.locator("carom-scene").evaluate((element) => element.steps);

async function open(test, html, options) {
  const page = await visit(test, browser, `${server.base}/${withPackage(html)}`, options);
  await page.locator("canvas").first().waitFor();
  await frames(page, 3);
  return page;
}

async function standsStill(page) {
  await frames(page, 3);
  const before = await steps(page);
  await frames(page, 6);
  return (await steps(page)) === before;
}

test("it plays a file with its pictures, pauses, restarts, and tells of contacts", async (t) => {
  mkdirSync(join(folder, "scenes"), { recursive: true });
  carom("render", write("plain.toml", "size = [8, 8]\nbackground = 'lime'"), "-o", "scenes/a #1.png");
  write("scenes/ball.toml", `${BALL.replace("[100, 0]", "[-20, 0]")}image = 'a #1.png'`);
  const page = await open(t, scene("", "src='scenes/ball.toml' paused alt='A green ball'"));
  const element = page.locator("carom-scene");
  assert.deepEqual(await pixel(page.getByRole("figure", { name: "A green ball" }), 20, 150), [0, 255, 0, 255]);
  assert.ok(await standsStill(page));
  const { time, a, b, point } = await element.evaluate((it) => new Promise((met) => {
    it.addEventListener("contact", ({ detail }) => met(detail));
    it.play();
  }));
  assert.deepEqual([a, b], ["ball", "wall.left"]);
  near([time, point.x, point.y], [0.5, 0, 150]);
  await element.evaluate((it) => [it.pause(), it.restart()]);
  assert.ok((await standsStill(page)) && (await steps(page)) === 0);
});

test("it names mistakes and missing files, in an event and on the page", async (t) => {
  const page = await open(t, scene(BALL));
  const failure = (change) => page.locator("carom-scene").evaluate((it, change) => new Promise((failed) => {
    it.addEventListener("error", ({ message, lineno }) => failed([message, lineno]));
    if (change.src) it.setAttribute("src", change.src);
    else it.textContent = change.text;
  }), change);
  const [message, line] = await failure({ text: "\n[[body]]\ncircel = 3" });
  assert.ok(message.includes("did you mean `circle`") && line === 3, message);
  assert.equal(await page.getByRole("alert").textContent(), message);
  assert.match((await failure({ text: `${BALL}image = 'gone.png'` }))[0], /gone\.png.*404/);
  assert.match((await failure({ src: "gone.toml" }))[0], /gone\.toml.*404/);
});

test("it plays inline from disk", async (t) => {
  const page = await visit(t, browser, onDisk(withPackage(scene(BALL))), { offline: true });
  await page.waitForFunction(() => document.querySelector("carom-scene").steps > 5);
});

test("only a rigid scene fetches the rigid player, and its absence is explained", async (t) => {
  const page = await open(t, scene(BALL));
  const fetched = () => page.evaluate(() => performance.getEntriesByType("resource").filter(({ name }) => name.includes("rigid")).length);
  const outcome = (text) => page.locator("carom-scene").evaluate((it, text) => new Promise((done) => {
    for (const type of ["load", "error"]) it.addEventListener(type, ({ message }) => done(message ?? type));
    it.textContent = text;
  }), text);
  assert.equal(await outcome(`${BALL}drag = 1`), "load");
  assert.equal(await fetched(), 0);
  assert.match(await outcome(`${BALL}[world]\nsolver = 'rigid'`), /needs rigid-player\.js/);
  copyFileSync(join(root, "web/dist/rigid-player.js"), join(folder, "rigid-player.js"));
  assert.equal(await outcome(`${BALL}torque = 5\n[world]\nsolver = 'rigid'`), "load");
});

test("one tap is one press and one release", async (t) => {
  const page = await open(t, scene(BALL, "record"), { hasTouch: true });
  await page.touchscreen.tap(50, 50);
  await frames(page, 30);
  const lines = (await page.locator("carom-scene").evaluate((it) => it.recording)).trim().split("\n").map(JSON.parse);
  const presses = lines.filter(({ type }) => /pointer(down|up)/.test(type)).map(({ type, x, y }) => [type, x, y]);
  assert.deepEqual(presses, [["pointerdown", 50, 50], ["pointerup", 50, 50]]);
});

test("it leaves the page the wheel and the keys that it has no use for", async (t) => {
  const ship = `${BALL}[[control]]\nkind = 'thrust'\nbody = 'ball'\n`;
  const page = await open(t, `${scene(ship)}<div style="height:3000px"></div>`);
  await page.evaluate(() => addEventListener("keydown", (event) => (window.taken = event.defaultPrevented)));
  const takes = async (key) => (await page.keyboard.press(key), page.evaluate(() => window.taken));
  assert.equal(await takes("ArrowUp"), false, "it doesn't have the focus yet");
  await page.mouse.click(200, 100);
  assert.deepEqual([await takes("ArrowUp"), await takes("Home"), await takes("Control+ArrowUp"), await takes("Tab")], [true, false, false, false]);
  await page.evaluate(() => scrollTo(0, 0));
  await page.mouse.wheel(0, 120);
  await page.waitForFunction(() => scrollY >= 100);
});

test("it rests off screen and while hidden, and doesn't leap afterwards", async (t) => {
  const page = await open(t, `${scene(BALL)}<div style="height:3000px"></div>`);
  await page.evaluate(() => scrollTo(0, 2000));
  assert.ok(await standsStill(page));
  await page.evaluate(() => scrollTo(0, 0));
  assert.ok(!(await standsStill(page)));
  const hide = (hidden) => page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
    return new Promise(requestAnimationFrame).then(() => document.querySelector("carom-scene").steps);
  }, hidden);
  const before = await hide(true);
  assert.ok(await standsStill(page));
  assert.equal(await hide(false), before);
});

test("for a reader who wants less motion it shows its first frame and waits", async (t) => {
  const page = await open(t, scene(`${BALL}[[text]]\ntext = 'Speed {ball.speed:.0}'\nanchor = 'top'`), { reducedMotion: "reduce" });
  assert.deepEqual([await steps(page), await pixel(page.locator("canvas"), 20, 150)], [0, [255, 0, 0, 255]]);
  assert.equal(await page.locator("canvas").textContent(), "Speed 100");
  await page.getByRole("button", { name: "Play" }).press("Enter");
  assert.ok(!(await standsStill(page)));
});

test("a scene that fills takes the element's size", async (t) => {
  const text = "resize = 'fill'\n[[body]]\ncircle = 5\n[[text]]\ntext = '█'\nsize = 40\nfill = 'red'\nanchor = 'bottom-right'";
  const page = await open(t, scene(text, "style='width:500px;height:200px'"), { deviceScaleFactor: 2 });
  await page.waitForFunction(() => document.querySelector("carom-scene").shadowRoot.querySelector("canvas").width === 1000);
  assert.deepEqual(await pixel(page.locator("canvas"), 980, 360), [255, 0, 0, 255]);
});

test("32 scenes on one page each show their own colour and move", async (t) => {
  const crowd = "[[body]]\ncount = 1000\ncircle = 1\nposition = [90, 90]\ncollide = 'none'\n";
  const one = (n) => scene(`size = [100, 100]\nbackground = 'rgb(0 ${8 * n} 255)'\n${crowd}[[body]]\ncircle = 9\nvelocity = [0, 70]\nfill = 'red'`);
  const page = await open(t, Array.from({ length: 32 }, (_, n) => one(n)).join(""), { viewport: { width: 800, height: 600 }, init: allowSlowWebGL });
  const { moved, colors, lost } = await page.evaluate(async () => {
    const scenes = [...document.querySelectorAll("carom-scene")];
    const frame = () => new Promise(requestAnimationFrame);
    const look = () => scenes.map((it) => it.shadowRoot.querySelector("canvas").getContext("2d").getImageData(0, 0, 100, 100).data);
    while (!scenes.every((it) => it.steps > 0)) await frame();
    const before = look();
    await frame();
    const after = look();
    scenes.forEach((it) => it.pause());
    const moved = after.map((bytes, n) => bytes.some((byte, at) => byte !== before[n][at]));
    return { moved, colors: after.map((bytes) => [...bytes.slice(0, 4)]), lost: window.gl.isContextLost() };
  });
  assert.ok(moved.every(Boolean) && !lost);
  assert.deepEqual(colors, Array.from({ length: 32 }, (_, n) => [0, 8 * n, 255, 255]));
});

test("it draws the same after its contexts are lost and restored", async (t) => {
  const crowd = "[[body]]\ncount = 2000\ncircle = 3\nposition = 'scatter'\ncollide = 'walls'\n";
  const page = await open(t, scene(`${BALL}image = 'carom:ball'\nframes = 4\n${crowd}[[text]]\ntext = 'Still'`, "paused"), { init: allowSlowWebGL });
  const canvas = page.locator("canvas");
  // A 2D context can't be made to fail, so it is wiped and told that it has been restored.
  const again = () => canvas.evaluate((it) => {
    it.getContext("2d").reset();
    it.dispatchEvent(new Event("contextrestored"));
    return [...it.getContext("2d").getImageData(0, 0, 400, 300).data.filter((_, n) => n % 4 === 0)];
  });
  const gl = (act, event) => page.evaluate(([act, event]) => new Promise((done) => {
    window.gl.canvas.addEventListener(event, () => setTimeout(done));
    (window.losing ??= window.gl.getExtension("WEBGL_lose_context"))[act]();
  }), [act, event]);
  const first = await again();
  assert.ok(first.filter((red) => red < 200).length > 20000);
  for (let round = 0; round < 2; round++) {
    await gl("loseContext", "webglcontextlost");
    const meanwhile = await again();
    assert.ok(meanwhile.reduce((sum, red, n) => sum + Math.abs(red - first[n]), 0) / first.length < 6);
    await gl("restoreContext", "webglcontextrestored");
    assert.ok((await again()).every((red, n) => red === first[n]));
  }
});

test("mounted, unmounted and mounted at once, it plays once; and unmounted, not at all", async (t) => {
  // The test is the display, so that a second is exactly 60 frames.
  const init = () => {
    let next = 0;
    window.waiting = new Map();
    window.requestAnimationFrame = (draw) => (window.waiting.set(++next, draw), next);
    window.cancelAnimationFrame = (id) => window.waiting.delete(id);
    window.show = (now) => [...window.waiting].forEach(([id, draw]) => window.waiting.delete(id) && draw(now));
  };
  const page = await visit(t, browser, `${server.base}/${withPackage("")}`, { init });
  for (const when of ["before the wasm has loaded", "after"]) {
    const seen = await page.evaluate(async (text) => {
      const it = Object.assign(document.createElement("carom-scene"), { textContent: text });
      const loaded = new Promise((done) => it.addEventListener("load", done));
      document.body.append(it);
      it.remove();
      document.body.append(it);
      await loaded;
      await new Promise((done) => setTimeout(done, 300));
      for (let n = 0; n <= 60; n++) window.show((n * 1000) / 60);
      const canvases = it.shadowRoot.querySelectorAll("canvas");
      const reds = [...canvases[0].getContext("2d").getImageData(0, 150, 400, 1).data].filter((_, n) => n % 4 === 1);
      const playing = { canvases: canvases.length, loops: window.waiting.size, steps: it.steps, x: (reds.indexOf(0) + reds.lastIndexOf(0) + 1) / 2 };
      it.remove();
      return { ...playing, loopsAfter: window.waiting.size };
    }, BALL);
    assert.deepEqual(seen, { canvases: 1, loops: 1, steps: 60, x: 120, loopsAfter: 0 }, when);
  }
});
