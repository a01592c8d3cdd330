// Games that are written in JavaScript have the runtime that every other game has.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { after, test } from "node:test";
import { Headless, World } from "carom";
import { folder, frames, launch, near, saved, serve, visit, withPackage } from "./harness.js";

const browser = await launch();
after(() => browser.close());
const server = await serve(folder);

/** It runs both here and in the page. */
function juggle() {
  const world = new World({ gravity: [0, 720] });
  const ball = world.add({ circle: 20, position: [320, 40] });
  let score = 0;
  return {
    ball,
    steps: 0,
    update(step) {
      if (step.input.pressed("Space")) [ball.velocity, score] = [step.random.direction(300), score + 1];
      world.step(step);
      this.steps++;
    },
    draw(context, { time }) {
      const { x, y } = ball.at(time).position;
      context.fillRect(x, y, 20, 20);
      context.fillText(score, 9, 9);
    },
  };
}

/** A page that runs this maker, or the source of one. */
async function open(test, make, options = {}, more = {}) {
  const script = `const { World, Sound, run } = Carom; const canvas = document.querySelector("canvas"); window.play = run(canvas, ${make}, ${JSON.stringify(options)});`;
  const page = await visit(test, browser, `${server.base}/${withPackage(`<canvas style="display:block"></canvas><p>Below</p><script>${script}</script>`)}`, { viewport: { width: 700, height: 600 }, ...more });
  await frames(page, 3);
  return page;
}

const steps = (page, least) => page.waitForFunction((least) => window.play.game.steps >= least, least);

test("a game rewinds, plays on from there, and saves a GIF", async (t) => {
  const page = await open(t, juggle, { controls: true });
  near(await page.getByRole("group", { name: "Playback" }).boundingBox(), [0, 480, 640, 40]);
  await steps(page, 62);
  await page.getByRole("slider").fill("30");
  await frames(page, 2);
  near(await page.evaluate(() => [window.play.game.steps, window.play.game.ball.position.y]), [30, 40 + 360 * 0.5 ** 2]);
  const probe = "-v error -count_frames -show_entries stream=nb_read_frames -of csv=p=0".split(" ");
  assert.equal(Number(execFileSync("ffprobe", [...probe, await saved(page, () => page.keyboard.press("F4"))])), 13);
  await page.evaluate(() => (window.rewound = window.play.game));
  await page.keyboard.press("F8");
  await steps(page, 33);
  assert.ok(await page.evaluate(() => window.rewound === window.play.game));
});

test("a rewind is refused, and spoils nothing, where `make` gives the same game or world again", async (t) => {
  const makers = ["((game) => () => game)", "((game) => () => ({ steps: 0, update(step) { game.update(step); this.steps++; }, ball: game.ball }))"];
  for (const maker of makers) {
    const page = await open(t, `${maker}((${juggle})())`);
    await steps(page, 5);
    await page.locator("canvas").press("F8");
    const state = () => page.evaluate(() => [window.play.game.steps, window.play.game.ball.position.y]);
    const before = await state();
    await page.keyboard.press("F7");
    await page.getByText("must give a new game").waitFor();
    assert.deepEqual(await state(), before);
    await page.keyboard.press("F8");
    await steps(page, before[0] + 3);
  }
});

test("a page's recording replays in Node and in a page, and one that goes differently is noticed in both", async (t) => {
  const page = await open(t, juggle, { record: true });
  for (const until of [10, 40, 70]) await steps(page, until).then(() => page.locator("canvas").press("Space"));
  const [recording, count, position] = await page.evaluate(() => (window.play.pause(), [window.play.recording, window.play.game.steps, window.play.game.ball.position]));
  const { game } = Headless.replay(juggle(), recording);
  assert.deepEqual([game.steps, game.ball.position], [count, position]);
  const changed = `${juggle}`.replace("score + 1", "score + 2");
  assert.throws(() => Headless.replay(new Function("World", `return (${changed})()`)(World), recording), /went differently from its recording between/);

  const init = () => (console.warn = (text) => (window.said = text));
  for (const [make, warns] of [[juggle, false], [changed, true]]) {
    const again = await open(t, make, { input: recording }, { init });
    await steps(again, count + 1);
    assert.equal(await again.evaluate(() => /went differently/.test(window.said)), warns);
  }
});

test("tones and files sound, and a loop waits in a pause", async (t) => {
  execFileSync("ffmpeg", ["-v", "error", "-f", "lavfi", "-i", "aevalsrc=0.5:d=0.2", join(folder, "level.wav")]);
  const init = () => {
    const { start } = AudioBufferSourceNode.prototype;
    window.loudest = 0;
    AudioBufferSourceNode.prototype.start = function (when) {
      window.loudest = Math.max(window.loudest, ...this.buffer.getChannelData(0));
      start.call(this, when);
    };
  };
  const page = await open(t, "() => ({ update(step) { if (window.next) step.play(window.next); window.next = undefined; } })", {}, { init });
  await page.locator("canvas").click();
  const loudest = async (act) => {
    await page.evaluate(act);
    await page.waitForFunction(() => window.loudest > 0);
    await frames(page, 10);
    return page.evaluate(() => [window.loudest, (window.loudest = 0)][0]);
  };
  near(await loudest(() => (window.next = window.Carom.Sound.tone("sine", 440, 0.05).volume(0.5))), 0.15, 0.005);
  near(await loudest(async () => (window.next = (await window.Carom.Sound.load("level.wav")).looped())), 0.5, 0.08);
  await page.keyboard.press("F8");
  await frames(page, 3);
  await page.evaluate(() => (window.loudest = 0));
  await frames(page, 10);
  assert.equal(await page.evaluate(() => window.loudest), 0);
  await assert.rejects(page.evaluate(() => window.Carom.Sound.load("gone.mp3")), /can't load the sound gone\.mp3: the server says 404/);
});

test("restart() from update starts over once, with a held key still held and clicks placed in the new size", async (t) => {
  const page = await open(t, `() => ({ steps: 0, settings: { size: (window.made = (window.made ?? 0) + 1) > 1 ? [200, 100] : [400, 400] },
    update({ input }) { this.steps++; this.held = input.held("KeyR"); this.click = input.click ?? this.click; if (input.pressed("KeyR")) play.restart(); } })`);
  await page.locator("canvas").focus();
  await page.keyboard.down("r");
  await page.waitForFunction(() => window.made > 1 && window.play.game.steps > 5);
  await page.mouse.click(150, 30);
  await frames(page, 3);
  assert.deepEqual(await page.evaluate(() => [window.made, window.play.game.held, window.play.game.click]), [2, true, { x: 150, y: 30 }]);
});

test("pause() and stop() work from update, and restart() after a throw", async (t) => {
  const page = await open(t, "() => ({ steps: 0, update() { this.steps++; const next = window.next; window.next = undefined; next?.(); } })");
  await page.evaluate(() => addEventListener("error", (event) => event.preventDefault()));
  const standsAfter = async (act) => {
    await page.evaluate(act);
    await frames(page, 4);
    const before = await page.evaluate(() => window.play.game.steps);
    await frames(page, 4);
    return (await page.evaluate(() => window.play.game.steps)) === before;
  };
  const acts = ["next = play.pause", "play.play()", "next = () => null.x", "play.restart()", "next = play.stop", "play.restart()"];
  const stood = [];
  for (const act of acts) stood.push(await standsAfter(`void (window.${act})`));
  assert.deepEqual(stood, [true, false, true, false, true, true]);
});

test("input.focused is true only with the focus, from the first step and after a restart", async (t) => {
  const page = await open(t, "() => ({ seen: new Set(), update({ input }) { this.seen.add(input.focused); } })");
  const seen = async () => (await frames(page, 4), page.evaluate(() => [...window.play.game.seen]));
  assert.deepEqual(await seen(), [false]);
  await page.evaluate(() => window.play.restart());
  assert.deepEqual(await seen(), [false]);
  await page.locator("canvas").click();
  assert.deepEqual(await seen(), [false, true]);
});

test("stop() takes its panel, its styles and its memory with it", async (t) => {
  const page = await open(t, juggle, { controls: true });
  await page.locator("canvas").press("F1");
  await steps(page, 30);
  const left = await page.evaluate(() => {
    window.play.stop();
    const { style, attributes } = document.querySelector("canvas");
    return [[...document.body.children].map(({ localName }) => localName), style.touchAction, style.marginBottom, "tabindex" in attributes];
  });
  assert.deepEqual(left, [["canvas", "p", "script"], "", "", false]);
  const session = await page.context().newCDPSession(page);
  const bytes = async (games) => {
    await page.evaluate(async (games) => {
      for (let n = 0; n < games; n++) {
        (window.kept ??= []).push(window.Carom.run(document.querySelector("canvas"), () => ({ draw: (context) => context.fillRect(0, 0, 9, 9) })));
        for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
        window.kept.at(-1).stop();
      }
    }, games);
    await session.send("HeapProfiler.collectGarbage");
    const { usedSize, backingStorageSize, embedderHeapUsedSize } = await session.send("Runtime.getHeapUsage");
    return usedSize + backingStorageSize + embedderHeapUsedSize;
  };
  const before = await bytes(1);
  assert.ok((await bytes(20)) - before < 20 * 100e3);
});

test("its buttons lie over a canvas that is centred by a transform", async (t) => {
  const page = await open(t, juggle, {}, { reducedMotion: "reduce" });
  await page.locator("canvas").evaluate((it) => (it.style.cssText += "position:absolute;left:50%;top:50%;width:320px;transform:translate(-50%,-50%)"));
  await frames(page, 3);
  near(await page.getByRole("button", { name: "Play" }).boundingBox(), [350 - 32, 300 - 32, 64, 64], 0.5);
  await page.getByRole("button", { name: "Play" }).click();
  await steps(page, 3);
});

test("what isn't a canvas, a maker or a game is named", async (t) => {
  const page = await open(t, juggle);
  const mistakes = {
    "null, () => ({})": /`canvas` is null/,
    "canvas, {}": /`make` is \{\}; it must be a function/,
    "canvas, async () => ({})": /promise.*isn't `async`/,
    "canvas, () => { update: 1 }": /the game is undefined/,
    "canvas, () => ({}), { control: true }": /can't have "control"/,
  };
  for (const [values, message] of Object.entries(mistakes)) await assert.rejects(page.evaluate(`run(${values})`), message);
});
