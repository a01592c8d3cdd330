// A scene's variables and rules, in a page.
import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { bare, carom, folder, frames, launch, near, onDisk, pixel, replaysNatively, root, serve, visit, withPackage, write } from "./harness.js";

const browser = await launch();
after(() => browser.close());
const server = await serve(folder);
const RED = [255, 0, 0, 255];
const BALL = `size = [400, 300]
[variables]
theta = 45
twice = "2 * theta"
[[body]]
name = "ball"
circle = 10
mass = 1
position = [20, 150]
velocity = [100, 0]
fill = "red"
`;

/** A page with a paused scene as `it`, and `until(steps)`, which plays it at least that far. */
async function open(test, text, attributes = "", options = {}) {
  const page = await visit(test, browser, `${server.base}/${withPackage(`<carom-scene paused ${attributes}>${text}</carom-scene>`)}`, options);
  await page.locator("canvas").waitFor();
  await frames(page, 3);
  await page.evaluate(() => {
    const it = (window.it = document.querySelector("carom-scene"));
    window.until = async (steps) => {
      it.play();
      while (it.steps < steps) await new Promise(requestAnimationFrame);
      it.pause();
    };
  });
  return page;
}

const get = (page, ...formulas) => page.evaluate((all) => all.map((formula) => window.it.get(formula)), formulas);
const set = (page, name, value) => page.evaluate((pair) => window.it.set(...pair), [name, value]);
const until = (page, steps) => page.evaluate((count) => window.until(count), steps);
const steps = (page) => page.evaluate(() => window.it.steps);

test("a formula is read at the moment shown, and is NaN once its body is gone", async (t) => {
  const page = await open(t, `${BALL}[[body]]\nname = "brick"\nrect = [9, 9]\nposition = [9, 9]\n[[rule]]\nat = 0.1\nremove = "brick"`);
  assert.deepEqual(await get(page, "ball.x - 2", "twice", "brick.x"), [18, 90, 9]);
  await until(page, 12);
  const [time, x, gone] = await get(page, "time", "ball.x", "brick.x");
  assert.ok(time > 0.18 && Number.isNaN(gone));
  near(x, 20 + 100 * time);
});

test("what is set is read and drawn at once, even while paused, and a restart forgets it", async (t) => {
  const page = await open(t, BALL);
  await set(page, "theta", 30);
  assert.deepEqual(await get(page, "theta", "twice"), [30, 60]);
  await until(page, 5);
  const before = await steps(page);
  await set(page, "ball.y", 200);
  await set(page, "ball.x", 100);
  await set(page, "ball.x", 300);
  near(await get(page, "ball.x", "ball.y", "twice", "time"), [300, 200, 60, before / 60]);
  assert.deepEqual([await steps(page), await pixel(page.locator("canvas"), 300, 200)], [before, RED]);
  await until(page, before + 3);
  near(await get(page, "ball.x - 100 * time", "ball.y"), [300 - (100 * before) / 60, 200]);
  const playing = await page.evaluate(() => (window.it.play(), window.it.set("theta", 7), window.it.get("twice")));
  assert.equal(playing, 14);
  await page.evaluate(() => [window.it.pause(), window.it.restart()]);
  assert.deepEqual(await get(page, "theta", "ball.x"), [45, 20]);
});

test("setting the variable of a slider that restarts starts the scene over with it", async (t) => {
  const page = await open(t, `${BALL.replace("[100, 0]", '["twice", 0]')}[[slider]]\nvalue = "theta"\nrestart = true`);
  await until(page, 5);
  await set(page, "theta", 10);
  near(await get(page, "ball.x", "ball.vx", "time"), [20, 20, 0]);
  await until(page, (await steps(page)) + 5);
  near(await get(page, "ball.x - 20 * time"), [20]);
});

test("mistakes throw at once, and the scene plays on", async (t) => {
  const page = await open(t, BALL);
  await assert.rejects(get(page, "thetta + 1"), /did you mean `theta`/);
  await assert.rejects(get(page, "1 +"), /`get`/);
  await assert.rejects(set(page, "thetta", 1), /did you mean `theta`/);
  await assert.rejects(set(page, "ball.kinetic", 1), /can't be set/);
  await assert.rejects(set(page, "ball.bounce", 8), /bounce/);
  await assert.rejects(set(page, "theta", NaN), /can't be set to NaN/);
  await assert.rejects(set(page, "theta", 1e308), /twice/);
  await assert.rejects(page.evaluate(() => document.createElement("carom-scene").get("time")), /wait for the `load` event/);
  await assert.rejects(page.evaluate(() => document.createElement("carom-scene").set("theta", 1)), /wait for the `load` event/);
  await until(page, 3);
  assert.deepEqual([await get(page, "theta"), await page.getByRole("alert").count()], [[45], 0]);
});

test("a rewound scene is the one that is read, and the one that is set", async (t) => {
  const page = await open(t, BALL);
  await until(page, 5);
  const first = await steps(page);
  await set(page, "theta", 30);
  await until(page, first + 3);
  await page.locator("canvas").focus();
  while ((await steps(page)) > first + 1) await page.keyboard.press("F7");
  near(await get(page, "theta", "ball.x"), [30, 20 + (100 * (first + 1)) / 60]);
  for (const key of ["F7", "F7"]) await page.keyboard.press(key);
  near(await get(page, "theta", "ball.x"), [45, 20 + (100 * (first - 1)) / 60]);
  await set(page, "ball.y", 50);
  assert.deepEqual([await steps(page), await get(page, "ball.y")], [first - 1, [50]]);
  await until(page, first + 5);
  assert.deepEqual(await get(page, "theta", "ball.y"), [45, 50]);
});

test("a recording with settings replays natively to the same numbers", async (t) => {
  const text = `${BALL}force = ["-theta * (x - 100)", "twice"]`;
  const page = await open(t, text, "record");
  await set(page, "theta", 3);
  await until(page, 10);
  await set(page, "theta", 20);
  await set(page, "ball.vy", -50);
  await until(page, 35);
  // This brings the moment shown to a step's end.
  await set(page, "theta", 20);
  const [[x, y], recording, time] = [await get(page, "ball.x", "ball.y"), await page.evaluate(() => window.it.recording), (await steps(page)) / 60];
  replaysNatively(write("set.toml", text), recording, time);
  const trace = carom("trace", "set.toml", "--input", "play.jsonl", "--seconds", `${time}`, "--value", "ball.x", "--value", "ball.y", "--last");
  assert.deepEqual(trace.trim().split("\n").at(-1).split(",").slice(1).map(Number), [x, y]);
});

test("it tells of rules, and of contacts in the scene's own units", async (t) => {
  const page = await open(t, `size = [400, 300]
view = { scale = 100, y = "up" }
[variables]
score = 0
[[body]]
name = "ball"
circle = 0.1
mass = 3
position = [0.6, 1]
velocity = [-2, 0]
[[rule]]
name = "early"
at = 0.11
set = { score = 1 }
[[rule]]
name = "bump"
hit = ["ball", "wall"]
set = { score = "score + 1" }`);
  const [early, contact, bump] = await page.evaluate(async () => {
    const heard = [];
    for (const type of ["contact", "rule"]) window.it.addEventListener(type, ({ detail }) => heard.push(detail));
    await window.until(20);
    return heard.sort((a, b) => a.time - b.time || ("name" in a) - ("name" in b));
  });
  assert.deepEqual([early, bump].map((rule) => [rule.name, rule.this, rule.other]), [["early", undefined, undefined], ["bump", "ball", "wall.left"]]);
  near([early.time, bump.time, contact.point.x, contact.point.y, contact.impulse], [0.11, 0.25, 0, 1, 12]);
  assert.deepEqual(await get(page, "score"), [2]);
});

test("an exported page's button works by touch", async (t) => {
  write("button.toml", `${BALL.replace("400, 300", "640, 480").replace("[100, 0]", "[0, 0]")}[[rule]]\nbutton = "Launch"\nset = { "ball.x" = 300 }`);
  carom("export", "button.toml", "-o", "button.html");
  const page = await visit(t, browser, bare("button.html"), { offline: true, hasTouch: true });
  const canvas = page.locator("canvas");
  await canvas.waitFor();
  await frames(page, 5);
  assert.deepEqual(await pixel(canvas, 20, 150), RED);
  await page.touchscreen.tap(100, 40);
  await frames(page, 10);
  assert.deepEqual(await pixel(canvas, 300, 150), RED);
});

/** A fifth of a second of a sine at half of full level, as 16-bit mono. */
function wav() {
  const samples = Int16Array.from({ length: 9600 }, (_, n) => 16384 * Math.sin((2 * Math.PI * 440 * n) / 48000));
  const words = (...numbers) => Buffer.from(Uint32Array.from(numbers).buffer);
  const format = words(16, 0x1_0001, 48000, 96000, 0x10_0002);
  const parts = ["RIFF", words(36 + samples.byteLength), "WAVEfmt ", format, "data", words(samples.byteLength), samples.buffer];
  return Buffer.concat(parts.map((part) => Buffer.from(part)));
}

function listenForSound() {
  const { start } = AudioBufferSourceNode.prototype;
  window.loudest = 0;
  AudioBufferSourceNode.prototype.start = function (when) {
    if (this.context.state === "running") window.loudest = Math.max(window.loudest, ...this.buffer.getChannelData(0));
    start.call(this, when);
  };
}

for (const sound of ["beep", "ding.wav"]) {
  const text = `${BALL}[[rule]]\nevery = 0.3\nsound = "${sound}"`;
  const hear = async (page) => {
    await page.locator("canvas").click({ position: { x: 5, y: 5 } });
    await page.waitForFunction(() => window.loudest > 0.05);
  };

  test(`the sound ${sound} plays in an exported page`, async (t) => {
    write("ding.wav", wav());
    carom("export", write("sound.toml", text), "-o", "sound.html");
    await hear(await visit(t, browser, onDisk("sound.html"), { offline: true, init: listenForSound }));
  });

  test(`the sound ${sound} plays in the element, which fetches the rigid player only for a file`, async (t) => {
    write("ding.wav", wav());
    copyFileSync(join(root, "web/dist/rigid-player.js"), join(folder, "rigid-player.js"));
    const page = await open(t, text, "", { init: listenForSound });
    await until(page, 1);
    await page.evaluate(() => window.it.play());
    await hear(page);
    const fetched = await page.evaluate(() => performance.getEntriesByType("resource").some(({ name }) => name.includes("rigid")));
    assert.deepEqual([fetched, await get(page, "theta")], [sound !== "beep", [45]]);
  });
}
