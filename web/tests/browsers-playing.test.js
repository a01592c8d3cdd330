// What each browser plays, and how it takes input.
import assert from "node:assert/strict";
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { inEachBrowser } from "./browsers.js";
import { carom, folder, frames, linesOf, near, replaysNatively, root, withPackage, write } from "./harness.js";
import { until } from "./webdriver.js";

carom("export", "--gallery", "-o", "site");
copyFileSync(join(root, "web/dist/rigid-player.js"), join(folder, "rigid-player.js"));
const BALL = "size = [400, 300]\nbackground = 'blue'\n[[body]]\nname = 'ball'\ncircle = 10\nposition = [20, 150]\nvelocity = [-20, 0]\n";

/** Opens a demo, whose player is then `window.player`. */
async function openDemo(page, demo) {
  await page.open(`site/${demo}.play.html`, "?record&seed=7&controls=0");
  await page.evaluate(async () => void (window.player = await window.carom));
  await page.until(() => window.player.instance.status.steps > 5);
}

/** Opens a JavaScript game on a canvas. It keeps its latest input in `window.seen`, and all that is typed in `window.typed` if that is set. */
async function openGame(page, html = '<canvas style="display:block"></canvas>', size = [400, 300]) {
  const script = `window.play = Carom.run(document.querySelector("canvas"), () => ({
      settings: { size: [${size}] },
      update({ input }) {
        window.seen = { pointer: input.pointer, arrows: input.arrows, clicks: (window.seen?.clicks ?? 0) + !!input.click };
        if ("typed" in window) window.typed += input.text;
      },
      draw(context) { context.fillRect(0, 0, 9, 9); },
    }), { record: true });`;
  await page.open(withPackage(`${html}<script>${script}</script>`));
  await page.until(() => window.seen);
}

/** The recorded events whose type matches, once the game has stepped past them. */
async function recorded(page, types) {
  await page.evaluate(() => delete window.seen);
  await page.until(() => window.seen);
  return linesOf(await page.evaluate(() => window.play.recording)).filter(({ type }) => types.test(type));
}

/** Waits for the element's or the page's canvas to have this colour in its corner. */
const shows = (page, color) => page.until((color) => {
  const canvas = (document.querySelector("carom-scene")?.shadowRoot ?? document).querySelector("canvas");
  return `${canvas?.getContext("2d").getImageData(5, 5, 1, 1).data}` === `${color}`;
}, color);

const PLACES = [
  ["a scaled parent", '<div style="transform:scale(0.5);transform-origin:0 0"><canvas style="display:block;border:20px solid"></canvas></div>', [600, 400], [160, 110], [300, 200]],
  ["an uneven border", '<canvas style="display:block;border:solid;border-width:10px 0 0 30px"></canvas>', [400, 400], [130, 60], [100, 50]],
  ["padding and another shape", '<canvas style="display:block;padding:10px;width:400px;height:100px"></canvas>', [200, 200], [185, 35], [50, 50]],
  ["a turn", '<canvas style="display:block;rotate:90deg;border:7px solid;padding:3px"></canvas>', [400, 400], [310, 60], [50, 100]],
];

inEachBrowser({
  async "an uncaught error is noticed"(page) {
    await page.open(write("faulty.html", '<!doctype html><meta charset="utf-8"><script>throw new Error("mine")</script>'));
    // WebKit keeps back the message of an error in a page on disk.
    await assert.rejects(page.check(), /mine|Script error/);
  },

  ...Object.fromEntries([["light", "gravity"], ["smooth", "projectile"], ["rigid", "tumble"]].map(([player, demo]) => [
    `the ${player} player plays ${demo} as it goes natively`,
    async (page) => {
      await openDemo(page, demo);
      const [recording, colors] = await page.evaluate(() => {
        const { instance, host, canvas } = window.player;
        host.paused = true;
        instance.seek(Math.ceil(instance.status.steps / instance.status.rate) + 5);
        return [host.recordings[0], new Set(new Uint32Array(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer)).size];
      });
      assert.ok(colors > 5, "it shows something");
      replaysNatively(demo, recording, 5);
    },
  ])),

  async "a Rust game takes keys and the mouse, and replays natively"(page) {
    await openDemo(page, "breakout");
    const [middle, width] = await page.evaluate(() => [[innerWidth >> 1, innerHeight >> 1], window.player.instance.status.width]);
    await page.keyboard.press("Space");
    await page.mouse.click(...middle);
    await page.keyboard.press("ArrowRight");
    await page.until(() => /"keyup".*ArrowRight/.test(window.player.host.recordings[0]));
    const recording = await page.evaluate(() => window.player.host.recordings[0]);
    const presses = linesOf(recording).filter(({ type }) => /down/.test(type));
    assert.deepEqual(presses.map(({ type, code }) => code ?? type), ["Space", "pointerdown", "ArrowRight"]);
    near(presses[1].x, width / 2, 1);
    replaysNatively("breakout", recording);
  },

  async "a JavaScript game takes keys, text and the mouse"(page) {
    await openGame(page);
    await page.mouse.click(120, 80);
    await page.keyboard.down("ArrowUp");
    await page.until(() => window.seen.arrows.y === -1);
    await page.keyboard.up("ArrowUp");
    await page.evaluate(() => (window.typed = ""));
    await page.keyboard.type("it's 1/2");
    await page.until(() => window.typed === "it's 1/2");
    assert.deepEqual(await page.evaluate(() => window.seen), { pointer: { x: 120, y: 80 }, arrows: { x: 0, y: 0 }, clicks: 1 });
  },

  async "keys that start Quick Find leave the focus with a game that has no use for them, and still reach the page"(page) {
    await openGame(page);
    await page.mouse.click(120, 80);
    await page.evaluate(() => addEventListener("keydown", ({ defaultPrevented }) => (window.taken ??= []).push(defaultPrevented)));
    for (const key of ["'", "/"]) {
      await page.keyboard.press(key);
      await frames(page, 30);
      assert.ok(await page.evaluate(() => document.hasFocus()), key);
    }
    assert.deepEqual(await page.evaluate(() => window.taken), [false, false]);
  },

  ...Object.fromEntries(PLACES.map(([name, html, size, client, expected]) => [
    `the pointer is right under ${name}`,
    async (page) => {
      await page.mouse.move(600, 450);
      await openGame(page, html, size);
      await page.mouse.move(...client);
      near(await page.until(() => window.seen.pointer), expected, 0.01);
    },
  ])),

  async "the stick for a finger is at rest about its very centre"(page) {
    await openGame(page);
    await page.evaluate(() => document.querySelector("canvas").dispatchEvent(new PointerEvent("pointerdown", { pointerType: "touch" })));
    await page.until(() => (window.stick = [...document.querySelectorAll("div")].map((it) => it.shadowRoot?.querySelector(".stick")).find(Boolean)) && true);
    const pushes = await page.evaluate(() => [-11, -9, 9, 11].map((by) => {
      const { x, y, width, height } = window.stick.getBoundingClientRect();
      window.stick.dispatchEvent(new PointerEvent("pointermove", { buttons: 1, clientX: x + width / 2 + by, clientY: y + height / 2 }));
      return window.stick.matches(".down");
    }));
    assert.deepEqual(pushes, [true, false, false, true]);
  },

  async "keys don't stick when Command hides their release, as on macOS"(page) {
    await openGame(page);
    await page.mouse.click(120, 80);
    const sent = ["down ArrowUp", "down ShiftLeft", "down MetaLeft", "down KeyZ", "down KeyZ", "up MetaLeft"];
    await page.evaluate((sent) => sent.map((it) => it.split(" ")).forEach(([way, code]) =>
      document.querySelector("canvas").dispatchEvent(new KeyboardEvent(`key${way}`, { code, key: code.replace("Left", "") }))), sent);
    const heard = (await recorded(page, /^key/)).map(({ type, code }) => `${type.slice(3)} ${code}`);
    assert.deepEqual(heard, [...sent.toSpliced(4, 0, "up KeyZ"), "up ArrowUp", "up KeyZ"]);
  },

  async "a pad with no standard layout gives only its first stick and four buttons, and one warning"(page) {
    await openGame(page);
    await page.mouse.click(120, 80);
    await page.evaluate(() => {
      console.warn = (warning) => (window.warnings ??= []).push(warning);
      navigator.getGamepads = () => [{ id: "Odd pad", mapping: "", buttons: [3, 0, 0, 3, 3, 3].map((value) => ({ pressed: value > 0 })), axes: [0.5, 0, -1, -1] }];
    });
    await page.until(() => window.seen.arrows.x > 0);
    await frames(page, 3);
    assert.deepEqual((await recorded(page, /^pad/)).map(({ type, button, x }) => [type, button ?? x]), [["paddown", 0], ["paddown", 3], ["padmove", 0.5]]);
    assert.deepEqual(await page.evaluate(() => window.warnings), ["Carom: Odd pad has no standard layout"]);
  },

  async "a page plays though its decoder traps once"(page) {
    function trapOnce() {
      const { instantiate } = WebAssembly;
      const unpack = () => {
        Object.assign(WebAssembly, { instantiate });
        window.hasTrapped = true;
        throw new WebAssembly.RuntimeError("unreachable");
      };
      WebAssembly.instantiate = async (bytes) => ({ instance: { exports: { ...(await instantiate(bytes)).instance.exports, unpack } } });
    }
    const html = readFileSync(join(folder, "site/breakout.play.html"), "utf8");
    write("site/trap.play.html", html.replace(/<meta charset.*?>/, `$&<script>(${trapOnce})()</script>`));
    await openDemo(page, "trap");
    assert.ok(await page.evaluate(() => window.hasTrapped));
  },

  async "sound that is interrupted, as by Safari, is resumed until that works"(page) {
    await openDemo(page, "breakout");
    await page.evaluate(() => {
      window.resumes = 0;
      Object.defineProperty(AudioContext.prototype, "state", { get: () => (window.resumes < 3 ? "interrupted" : "running") });
      AudioContext.prototype.resume = () => (++window.resumes < 3 ? Promise.reject(new Error("not yet")) : Promise.resolve());
    });
    // One press starts the game and another serves, if a step comes between them.
    await until(async () => (await page.mouse.click(300, 300), page.evaluate(() => window.resumes >= 3)));
    await frames(page, 5);
    assert.equal(await page.evaluate(() => window.resumes), 3);
  },

  async "<carom-scene> takes its size, plays at a press, tells of contacts, and fetches the rigid player"(page) {
    await page.open(withPackage(`<carom-scene paused controls record>${BALL}</carom-scene>
      <script>const scene = document.querySelector("carom-scene"); scene.addEventListener("contact", ({ detail }) => (window.met ??= detail));</script>`));
    await shows(page, [0, 0, 255, 255]);
    assert.deepEqual(await page.evaluate(() => [document.querySelector("carom-scene")].flatMap((it) => [it.offsetWidth, it.offsetHeight, it.steps])), [400, 340, 0]);
    await page.mouse.click(200, 150);
    const { time, b } = await page.until(() => window.met);
    near(time, 0.5);
    assert.equal(b, "wall.left");
    replaysNatively(write("ball.toml", BALL), await page.evaluate(() => document.querySelector("carom-scene").recording));
    await page.evaluate(() => (document.querySelector("carom-scene").textContent = "background = 'lime'\nworld.solver = 'rigid'"));
    await shows(page, [0, 255, 0, 255]);
  },

  async "the playground opens, plays, and plays what is typed"(page) {
    await page.open("site/playground.html");
    await page.until(() => [...document.querySelectorAll("div")].some((it) => parseFloat(it.shadowRoot?.querySelector(".time")?.textContent) > 0.2));
    await page.evaluate(() => document.querySelector(".cm-content").focus());
    await page.keyboard.down("Control");
    await page.keyboard.press("a");
    await page.keyboard.up("Control");
    await page.keyboard.type("background = 'lime'");
    await shows(page, [0, 255, 0, 255]);
  },

  async "the playground's tools fit a phone"(page) {
    await page.open("site/playground.html");
    // A window can't be made so narrow, but the playground is laid out by its own box.
    const right = await page.evaluate(() => {
      document.querySelector("#app").style.width = "360px";
      return document.querySelector(".tools .chief").getBoundingClientRect().right;
    });
    near(right, 360 - 8, 0.5);
  },
});
