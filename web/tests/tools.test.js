// The keys that pause, slow and rewind a page, and what `carom new` and `carom schema` give.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import Ajv from "ajv";
import { parse } from "smol-toml";
import { carom, folder, frames, launch, onDisk, pixel, root, serve, visit, withPackage, write } from "./harness.js";

const browser = await launch();
after(() => browser.close());
const BALL = "background = 'black'\n[[body]]\ncircle = 20\nposition = [40, 240]\nvelocity = [60, 0]\nfill = 'white'";
const read = (page) => page.evaluate(async () => {
  const { instance } = await window.carom;
  return { ...instance.state, hash: instance.hash() };
});

async function playing(test, scene) {
  carom("export", scene, "-o", "tools.html");
  const page = await visit(test, browser, onDisk("tools.html"));
  await page.waitForFunction(() => window.carom.then((player) => (window.begun ||= player.instance.state.steps > 40)) && window.begun);
  return page;
}

for (const [kind, scene] of [["a scene", write("ball.toml", BALL)], ["a Rust game with no checkpoints", "chase"]]) {
  test(`${kind} pauses, steps and rewinds`, async (t) => {
    const page = await playing(t, scene);
    await page.keyboard.press("F8");
    const paused = await read(page);
    await frames(page, 5);
    assert.deepEqual(await read(page), paused);
    await page.keyboard.press("F9");
    assert.equal((await read(page)).steps, paused.steps + 1);
    await page.keyboard.press("F7");
    assert.equal((await read(page)).hash, paused.hash);
    await page.getByRole("slider").fill("12");
    assert.equal((await read(page)).steps, 12);
    await page.getByText("0.20 s").waitFor();
    await page.keyboard.press("F8");
    await frames(page, 3);
    const { steps, last } = await read(page);
    assert.ok(steps > 12 && steps === last);
    assert.equal(await page.getByRole("slider").count(), 0);
  });
}

test("the keys are listed, the overlay marks a body, and pictures are saved", async (t) => {
  const page = await playing(t, "ball.toml");
  for (const key of ["?", "F6", "F2", "F8"]) await page.keyboard.press(key);
  for (const text of ["Slow motion", "1/4 speed", "draw"]) await page.getByText(text).waitFor();
  await page.getByRole("slider").fill("0");
  const [red, green] = await pixel(page.locator("canvas"), 40, 219);
  assert.ok(red > 100 && green < red / 2);
  for (const [key, least] of [["F3", 1], ["F4", 5]]) {
    const [file] = await Promise.all([page.waitForEvent("download"), page.keyboard.press(key)]);
    const probe = "-v error -count_frames -show_entries stream=nb_read_frames -of csv=p=0".split(" ");
    assert.ok(Number(execFileSync("ffprobe", [...probe, await file.path()])) >= least);
  }
});

test("a game keeps a key that it has asked about", async (t) => {
  const game = `window.presses = 0; window.play = Carom.run(document.querySelector("canvas"), () => ({
    update({ input }) { window.steps = (window.steps ?? 0) + 1; presses += input.pressed("F8") + (input.text === "?"); },
  }))`;
  const page = await visit(t, browser, onDisk(withPackage(`<canvas></canvas><script>${game}</script>`)));
  await page.waitForFunction(() => window.steps > 0);
  for (const key of ["F8", "?"]) await page.locator("canvas").press(key);
  await page.waitForFunction(() => window.presses === 2);
  assert.equal(await page.getByText("Slow motion").count(), 0);
  await page.keyboard.press("F9");
  const steps = await page.evaluate(() => window.steps);
  await page.keyboard.press("F9");
  await frames(page, 3);
  assert.equal(await page.evaluate(() => window.steps), steps + 1);
});

test("a new JavaScript game passes its test, and plays", async (t) => {
  carom("new", "juggle", "--js");
  const { NODE_TEST_CONTEXT, ...env } = process.env;
  assert.ok(NODE_TEST_CONTEXT);
  assert.match(execFileSync("npm", ["test"], { cwd: join(folder, "juggle"), env, encoding: "utf8" }), /pass 1/);
  const page = await visit(t, browser, `${(await serve(join(folder, "juggle"))).base}/index.html`);
  await frames(page, 3);
  assert.deepEqual(await pixel(page.locator("canvas"), 5, 5), [0x1e, 0x29, 0x3b, 255]);
});

test("the schema takes every demo, and refuses what the command does", () => {
  const valid = new Ajv({ allowUnionTypes: true }).compile(JSON.parse(carom("schema")));
  const folders = ["crates/cli/demos", "crates/cli/starters", "crates/cli/tests/kept", "bench/scenes"].map((name) => join(root, name));
  const scenes = folders.flatMap((home) => readdirSync(home).filter((name) => name.endsWith(".toml")).map((name) => join(home, name)));
  assert.ok(scenes.length > 20);
  for (const scene of scenes) assert.ok(valid(parse(readFileSync(scene, "utf8"))), `${scene}: ${JSON.stringify(valid.errors)}`);
  assert.ok(valid(parse("[[body]]\ncircle = '2 * 5'\ncount = '1 + 2'\nvelocity = { length = '2 * 5', angle = 0 }")));
  const wrong = ["sise = [1, 1]", "[world]\nbounce = 2", "[world]\nwalls = { up = 'none' }", "[[body]]\ncolor = 'red'", "[[body]]\ncount = { min = 1, max = 2 }", "[[control]]\nkind = 'kik'"];
  for (const scene of wrong) assert.ok(!valid(parse(scene)), scene);
});
