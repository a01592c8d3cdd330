// The keys and the bar that pause, slow, rewind and save a page.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { bare, carom, frames, launch, linesOf, near, onDisk, pixel, replaysNatively, saved, visit, withPackage, write } from "./harness.js";

const browser = await launch();
after(() => browser.close());
const BALL = "background = 'black'\n[[body]]\nname = 'ball'\ncircle = 20\nposition = [40, 240]\nvelocity = [60, 0]\nfill = 'white'\n";
const SHIP = `${BALL}[[control]]\nkind = 'thrust'\n`;
const read = (page) => page.evaluate(async () => {
  const { instance } = await window.carom;
  const { steps, last, speed, paused } = instance.status;
  return { steps, last, speed, paused, hash: instance.hash() };
});
const button = (page, name) => page.getByRole("button", { name });

async function playing(test, scene, address = bare, options = {}) {
  carom("export", scene, "-o", "tools.html");
  const page = await visit(test, browser, address("tools.html"), options);
  await page.waitForFunction(() => window.carom.then((player) => (window.begun ||= player.instance.status.steps > 40)) && window.begun);
  return page;
}

async function embedded(test, scene, attributes = "", options = {}) {
  const page = await visit(test, browser, onDisk(withPackage(`<carom-scene ${attributes}>${scene}</carom-scene><a href="#">After</a>`)), { viewport: { width: 700, height: 600 }, ...options });
  await page.waitForFunction(() => document.querySelector("carom-scene").steps > 5);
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

test("the keys are listed, the overlay marks a body, and a picture is saved", async (t) => {
  const page = await playing(t, "ball.toml");
  for (const key of ["?", "F6", "F2"]) await page.keyboard.press(key);
  for (const text of ["Slow motion", "1/4 speed", "draw"]) await page.getByText(text).waitFor();
  await page.keyboard.press("F8");
  await page.getByRole("slider").fill("0");
  await frames(page, 2);
  const [red, green] = await pixel(page.locator("canvas"), 40, 219);
  assert.ok(red > 100 && green < red / 2);
  assert.equal(readFileSync(await saved(page, () => page.keyboard.press("F3"))).readUInt32BE(16), 640);
});

test("an exported page's bar works every tool, names its key, and lies below the picture", async (t) => {
  const page = await playing(t, write("ship.toml", SHIP), onDisk);
  assert.equal((await page.locator("canvas").boundingBox()).height, (await page.getByRole("group", { name: "Playback" }).boundingBox()).y);
  await button(page, "Pause or play").click();
  const { steps, paused } = await read(page);
  const after = async (name) => (await button(page, name).click(), read(page));
  assert.deepEqual([paused, (await after("Step forward")).steps, (await after("Step back")).steps], [true, steps + 1, steps]);
  assert.deepEqual([(await after("Slow motion")).speed, (await after("Start over")).steps], [0.25, 0]);
  assert.equal(await button(page, "Step back").getAttribute("title"), "Step back (F7)");
  await button(page, "Full screen").click();
  await page.waitForFunction(() => document.fullscreenElement);
  await button(page, "Save, and keys").click();
  assert.equal(readFileSync(await saved(page, () => button(page, "Save a picture F3").click()), "latin1").slice(1, 4), "PNG");
  await page.getByText("Save a picture").waitFor({ state: "detached" });
  await page.keyboard.press("F8");
  assert.equal((await read(page)).paused, false, "the game still has the keys");
});

test("`controls` gives an element a bar, within its own box", async (t) => {
  const page = await embedded(t, BALL, "controls");
  const element = page.locator("carom-scene");
  near(await page.getByRole("group", { name: "Playback" }).boundingBox(), [0, 480, 640, 40]);
  await button(page, "Pause or play").click();
  assert.deepEqual(await element.evaluate((it) => [it.paused, it.offsetHeight]), [true, 520]);
  await element.evaluate((it) => [it.play(), (it.controls = false)]);
  await frames(page, 2);
  assert.deepEqual([await element.evaluate((it) => it.offsetHeight), await page.getByRole("button").count()], [480, 0]);
});

/** The time of each frame of a GIF, and the middle of the ball in it. */
function track(file) {
  const probe = "-v error -show_entries frame=pts_time,width -of json".split(" ");
  const { frames } = JSON.parse(execFileSync("ffprobe", [...probe, file]));
  const rows = execFileSync("ffmpeg", ["-v", "error", "-i", file, ..."-vf format=gray,crop=iw:1:0:240 -fps_mode passthrough -f rawvideo -".split(" ")]);
  return frames.map(({ pts_time, width }, n) => {
    const row = [...rows.subarray(n * width, (n + 1) * width)];
    return [Number(pts_time), row.reduce((sum, level, x) => sum + level * (x + 0.5), 0) / row.reduce((sum, level) => sum + level)];
  });
}

test("a GIF is the 5 seconds up to the moment shown, at true speed, whatever came before", async (t) => {
  // The display is the test's. It shows five frames a second, to a canvas that has no focus and is resized.
  const init = () => {
    const waiting = new Map();
    let [next, now] = [0, 0];
    window.requestAnimationFrame = (draw) => (waiting.set(++next, draw), next);
    window.cancelAnimationFrame = (id) => waiting.delete(id);
    window.show = () => [...waiting].forEach(([id, draw]) => waiting.delete(id) && draw((now += 200)));
  };
  const page = await visit(t, browser, onDisk(withPackage(`<carom-scene controls>${BALL}</carom-scene>`)), { init });
  const element = page.locator("carom-scene");
  await page.locator("canvas").waitFor({ state: "attached" });
  for (const [width, steps] of [[640, 240], [400, 480]]) {
    await page.setViewportSize({ width, height: 600 });
    await element.evaluate(async (it, steps) => {
      while (it.steps < steps) window.show(await new Promise(setTimeout));
    }, steps);
  }
  await page.getByRole("slider").evaluate((it) => Object.assign(it, { value: 420 }).dispatchEvent(new Event("input")));
  await page.locator("canvas").evaluate((it) => it.focus());
  const seen = track(await saved(page, () => page.keyboard.press("F4")));
  assert.equal(seen.length, 125);
  seen.forEach(([time, x], n) => near([time, x], [n / 25, 40 + 60 * (7 - (124 - n) / 25)], 0.2));
  assert.equal(await element.evaluate((it) => it.steps), 420);
});

test("after a click on the timeline, the arrows step it, F8 plays on, and the game has the arrows again", async (t) => {
  const page = await embedded(t, SHIP, "record");
  const element = page.locator("carom-scene");
  await page.locator("canvas").press("F8");
  await page.getByRole("slider").click();
  const steps = await element.evaluate((it) => it.steps);
  for (const key of ["ArrowLeft", "ArrowLeft"]) await page.keyboard.press(key).then(() => frames(page, 2));
  assert.equal(await element.evaluate((it) => it.steps), steps - 2);
  for (const key of ["F8", "ArrowUp"]) await page.keyboard.press(key).then(() => frames(page, 4));
  assert.deepEqual((await element.evaluate((it) => it.recording)).match(/"keydown", "code": "Arrow\w+/g), ['"keydown", "code": "ArrowUp']);
});

test("the timeline lies clear of the scene, whose slider works in the pause", async (t) => {
  const page = await embedded(t, `${BALL}[variables]\nk = 0\n[[slider]]\nvalue = 'k'\nmin = 0\nmax = 1`);
  await page.locator("canvas").press("F8");
  near(await page.getByRole("group", { name: "Playback" }).boundingBox(), [0, 480, 640, 40]);
  await page.mouse.click(30 + 172 / 2, 50);
  await frames(page, 5);
  assert.deepEqual(await page.locator("carom-scene").evaluate((it) => [it.get("k"), it.paused]), [0.5, true]);
});

test("the list of keys is whole beside a short scene, and in a short window", async (t) => {
  for (const height of [600, 200]) {
    const page = await embedded(t, "size = [400, 80]", "", { viewport: { width: 700, height } });
    await page.locator("canvas").press("F1");
    for (const text of ["Pause, or play on", "Show or hide these keys"]) {
      assert.ok(await page.getByText(text).evaluate((it) => {
        const { left, top, right, bottom } = it.getBoundingClientRect();
        return [top + 2, bottom - 2].every((y) => it.contains(it.getRootNode().elementFromPoint((left + right) / 2, y)));
      }), `${text}, at ${height}`);
    }
    await page.keyboard.press("Escape");
    await page.getByText("Slow motion").waitFor({ state: "detached" });
  }
});

test("a click in a pause doesn't count on resuming", async (t) => {
  const page = await embedded(t, `${BALL}[variables]\ntaps = 0\n[[rule]]\nclick = 'world'\nset = { taps = 'taps + 1' }`);
  const taps = async () => (await frames(page, 4), page.locator("carom-scene").evaluate((it) => it.get("taps")));
  await page.mouse.click(300, 100);
  assert.equal(await taps(), 1);
  await page.keyboard.press("F8");
  await page.mouse.click(300, 100);
  await page.keyboard.press("F8");
  assert.equal(await taps(), 1);
});

test("F9 sends a step's contacts, and a rewind or a GIF doesn't send them again", async (t) => {
  const scene = "[[body]]\nname = 'ball'\ncircle = 20\nposition = [22.5, 240]\nvelocity = [-60, 0]";
  const page = await visit(t, browser, onDisk(withPackage(`<carom-scene paused>${scene}</carom-scene>`)));
  await page.locator("canvas").evaluate((it) => {
    window.met = [];
    it.getRootNode().host.addEventListener("contact", ({ detail }) => window.met.push(detail.time));
    it.focus();
  });
  for (const key of ["F9", "F9", "F9", "F9", "F7"]) await page.keyboard.press(key);
  await saved(page, () => page.keyboard.press("F4"));
  await frames(page, 2);
  near(await page.evaluate(() => window.met), [2.5 / 60]);
});

test("a passive scene leaves F5 and Tab to the browser, and one that is played takes both", async (t) => {
  for (const [scene, takes] of [[BALL, false], [SHIP, true]]) {
    const page = await embedded(t, scene);
    await page.keyboard.press("Tab");
    assert.equal(await page.evaluate(() => document.activeElement.localName), takes ? "carom-scene" : "a");
    await page.evaluate(() => addEventListener("keydown", (event) => (window.taken = event.defaultPrevented)));
    await page.locator("canvas").click();
    await page.keyboard.press("F5");
    assert.equal(await page.evaluate(() => window.taken), takes);
  }
});

test("a scene that has keys says that it needs a click, and then shows the focus", async (t) => {
  const page = await embedded(t, SHIP);
  const ring = () => page.locator(".layer").evaluate((it) => getComputedStyle(it).outlineStyle);
  await page.getByText("Click to use the keys").waitFor();
  assert.equal(await ring(), "none");
  await page.locator("canvas").click();
  await page.getByText("Click to use the keys").waitFor({ state: "detached" });
  assert.equal(await ring(), "solid");
});

test("a scene whose sound is blocked says that it needs a press", async (t) => {
  const init = () => Object.defineProperty(navigator, "userActivation", { get: () => ({ hasBeenActive: !!window.active }) });
  const page = await embedded(t, `${BALL}[[rule]]\nevery = 0.1\nsound = 'beep'`, "", { init });
  await page.getByText("Press for sound").waitFor();
  await page.evaluate(() => (window.active = true));
  await page.getByText("Press for sound").waitFor({ state: "detached" });
});

test("an exported page's recordings hold its --set values, and outlast F5", async (t) => {
  carom("export", write("ship.toml", SHIP), "--set", "ball.velocity=[0, 90]", "-o", "set.html");
  const page = await visit(t, browser, `${onDisk("set.html")}?record`);
  await page.waitForFunction(() => window.carom.then((player) => (window.begun ||= player.instance.status.steps > 40)) && window.begun);
  await page.keyboard.press("F5");
  await button(page, "Save, and keys").click();
  const recording = readFileSync(await saved(page, () => button(page, "Save the recording of play 1").click()), "utf8");
  assert.deepEqual(linesOf(recording)[0].set, [["ball.velocity", "[0, 90]"]]);
  replaysNatively("ship.toml", recording, 0.5);
});

test("an untitled export is called by its file's name", async (t) => {
  const page = await playing(t, "ball.toml");
  assert.deepEqual([await page.title(), await page.getByRole("figure").getAttribute("aria-label")], ["ball", "ball"]);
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

test("a floating bar leaves the window with its scene", async (t) => {
  const page = await embedded(t, BALL, "style='margin-bottom:3000px'");
  await page.locator("canvas").press("F8");
  for (const [top, state] of [[0, "visible"], [2000, "hidden"], [0, "visible"]]) {
    await page.evaluate((top) => scrollTo(0, top), top);
    await page.getByRole("slider").waitFor({ state });
  }
});
