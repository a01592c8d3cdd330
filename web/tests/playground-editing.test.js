// The playground's editor, its picture, and its fit to each screen.
import assert from "node:assert/strict";
import { renameSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { carom, finger, folder, internals, launch, onDisk, PHONE, visit, write } from "./harness.js";
import { append, colourAt, editor, linkTo, message, open, plain, playing, press, rewrite, text } from "./playground.js";

const browser = await launch();
after(() => browser.close());
carom("export", "--gallery", "-o", "site");

const caption = (page, hasText) => page.getByRole("figure").filter({ hasText }).waitFor();
const options = (page) => page.getByRole("listbox").getByRole("option");

async function isInView(page, locator) {
  const [{ x, y, width, height }, view] = [await locator.boundingBox(), page.viewportSize()];
  return x >= 0 && y >= 0 && x + width <= view.width + 0.5 && y + height <= view.height + 0.5;
}

test("a mistake is marked at its place, the last good scene stays, and its button scrolls there", async (t) => {
  const page = await open(t, browser, linkTo(`${plain("red")}[[body]]\nname = "é中🙂"\ncircle = 5\nposition = [9, 9]\nbounce = 1\n${"# a line\n".repeat(200)}`));
  await playing(page, "red");
  await page.locator(".cm-line", { hasText: "bounce" }).click();
  await page.keyboard.type("8");
  await message(page, /line 7: .*bounce.* is 18/);
  assert.equal(await page.locator(".cm-lintRange-error").textContent(), "18");
  assert.deepEqual(await colourAt(page), [255, 0, 0]);
  await editor(page).press("Control+End");
  await page.locator(".cm-lineNumbers").getByText("208", { exact: true }).waitFor();
  await press(page, "Go there");
  await page.waitForFunction(() => document.querySelector(".cm-lintRange-error")?.getBoundingClientRect().top > 50);
  assert.ok(await isInView(page, page.locator(".cm-lintRange-error")) && await isInView(page, page.locator("#message")));
  await page.keyboard.type("0.5");
  await page.locator("#message").waitFor({ state: "hidden" });
  assert.equal(await page.locator(".cm-lintRange-error").count(), 0);
});

test("headers, keys and values are completed and explained from the schema", async (t) => {
  const page = await open(t, browser, linkTo(""));
  const take = async (typed, offered) => {
    await page.keyboard.type(typed);
    await page.getByRole("option", { name: offered, exact: true, selected: true }).waitFor();
    // CodeMirror takes no key for a list that has only just opened.
    await page.waitForTimeout(150);
    await page.keyboard.press("Enter");
  };
  await editor(page).click();
  await take("[wor", "[world]");
  await take("\nsolv", "solver");
  await take("ex", '"exact"');
  await take("\n[[bod", "[[body]]");
  await take("\nar", "arc");
  await take("{ rad", "radius");
  await page.keyboard.type("9, from = 0, to = 90 }\nfric");
  await page.getByText("the coefficient of friction").waitFor();
  assert.deepEqual(await options(page).allTextContents(), ["friction"]);
  await page.keyboard.type("tion = 1 # fri");
  assert.equal(await text(page), '[world]\nsolver = "exact"\n[[body]]\narc = { radius = 9, from = 0, to = 90 }\nfriction = 1 # fri');
  await page.getByRole("listbox").waitFor({ state: "hidden" });
  await page.locator(".token-propertyName", { hasText: "solver" }).hover();
  await page.getByText("shapes that tumble").waitFor();
});

test("an edit keeps slow motion, and a paused scene's moment", async (t) => {
  const page = await open(t, browser, linkTo('[[text]]\ntext = "x is {ball.x:.0}"\n[[body]]\nname = "ball"\ncircle = 5\nposition = [100, 100]\nvelocity = [60, 0]\n'));
  await page.waitForFunction((timeline) => timeline.valueAsNumber > 60, await page.getByLabel("Time").elementHandle());
  await press(page, "Slow motion");
  await page.getByLabel("Time").fill("60");
  await caption(page, "x is 160");
  await append(page, "acceleration = [80, 0]\n[world]\nrate = 120");
  await caption(page, "x is 200");
  assert.deepEqual([await page.locator(".time").textContent(), await page.getByLabel("Slow motion").textContent()], ["1.00 s", "1/4"]);
  await append(page, "x");
  await message(page, "line");
  await page.keyboard.press("Backspace");
  await page.keyboard.insertText("\ngravity = [20, 0]");
  await caption(page, "x is 210");
  await page.getByLabel("Start from").selectOption("new");
  await playing(page, "My scene");
  await page.waitForFunction((timeline) => timeline.valueAsNumber > 5, await page.getByLabel("Time").elementHandle());
  assert.equal(await page.getByLabel("Slow motion").textContent(), "1×");
});

test("a scene takes keys, sliders and sound", async (t) => {
  const init = () => {
    const { copyToChannel } = AudioBuffer.prototype;
    AudioBuffer.prototype.copyToChannel = function (levels, side) {
      window.isHeard ||= levels.some((level) => level !== 0);
      copyToChannel.call(this, levels, side);
    };
  };
  const scene = 'variables = { k = 0, n = 0 }\n[[text]]\ntext = "k {k:.0}, n {n:.0}"\n[[slider]]\nvalue = "k"\nmax = 10\nstep = 1\n[[rule]]\nkey = "Space"\nset = { n = "n + 1" }\nsound = "beep"';
  const page = await open(t, browser, linkTo(scene), { init });
  await page.getByRole("figure").click();
  await page.keyboard.press("Space");
  await caption(page, "n 1");
  await page.waitForFunction(() => window.isHeard);
  await page.getByRole("slider", { name: "k" }).press("End");
  await caption(page, "k 10");
});

test("a scene that would take hours leaves the page free, and the next edit ends it", async (t) => {
  const page = await open(t, browser, linkTo('title = "Heavy"\n[world]\ngravity = [0, 720]\n[[body]]\ncircle = 20\ncount = 50000\n'));
  await page.getByText("Working…").waitFor();
  await append(page, "# still here");
  assert.match(await text(page), /still here$/);
  await rewrite(page, plain("blue"));
  await playing(page, "blue");
  await assert.doesNotReject(async () => { while (page.workers().length > 1) await page.workers()[0].waitForEvent("close"); });
});

test("motion that is only approximate, and an error as it plays, are told", async (t) => {
  const page = await open(t, browser, linkTo('[world]\ngravity = [0, 720]\nbounce = 0\n[[body]]\ncircle = 30\ncount = 50\nposition = "scatter"'));
  await message(page, "Warning: the motion is only approximate");
  await rewrite(page, 'variables = { n = 1 }\n[[rule]]\nevery = 0.1\nset = { n = "1 / (n - 1)" }');
  await message(page, "line 4");
  await page.getByRole("button", { name: "Start over" }).waitFor();
});

test("loading the rigid player shows, and can be tried again", async (t) => {
  const [page, part] = [await open(t, browser, "new"), join(folder, "site/parts/rigid-scene.wasm.xz.js")];
  await playing(page, "My scene");
  renameSync(part, `${part}.away`);
  await page.getByLabel("Start from").selectOption("tumble");
  await message(page, "can't be fetched");
  renameSync(`${part}.away`, part);
  // The script is held back, as by a slow network.
  await page.evaluate(() => (document.head.append = (script) => (window.arrive = () => document.body.append(script))));
  await press(page, "Try again");
  await page.getByText("Loading the rigid solver…").waitFor();
  await page.evaluate(() => window.arrive());
  await playing(page, "Tumble");
  assert.equal(await page.locator("#message").textContent(), "");
});

test("on each screen the picture, the text and a mistake are all in view, with a keyboard up too", async (t) => {
  const page = await open(t, browser, "pendulum", PHONE);
  await page.getByRole("figure").waitFor();
  await page.locator(".cm-line").first().tap();
  await append(page, "\noops");
  await message(page, "line");
  for (const [width, height] of [[360, 740], [360, 400], [320, 568], [740, 360], [740, 180], [820, 1180], [1280, 720]]) {
    await page.setViewportSize({ width, height });
    await page.waitForTimeout(300);
    const parts = [page.getByRole("figure"), page.locator(".bar"), page.locator("#message"), page.locator(".cm-activeLine")];
    const boxes = await Promise.all(parts.map((part) => part.boundingBox()));
    for (const [n, part] of parts.entries()) assert.ok(await isInView(page, part), `part ${n} at ${width} × ${height}`);
    assert.ok(boxes[0].height >= 120 && boxes[3].y + boxes[3].height <= boxes[2].y + 1, `${width} × ${height}`);
    assert.ok(await page.evaluate(() => document.querySelector(".tools").getBoundingClientRect().right <= innerWidth), `the buttons at ${width} × ${height}`);
  }
});

test("a finger drags a body, and the divider", async (t) => {
  const page = await open(t, browser, linkTo('[[body]]\nrect = [200, 200]\nfill = "red"\ndrag = 100\n[[control]]\nkind = "grab"'), PHONE);
  const [{ x, y, width, height }, { swipe }] = [await page.getByRole("figure").boundingBox(), await finger(page)];
  assert.deepEqual(await colourAt(page, 0.8), [255, 255, 255]);
  await swipe([x + width / 2, y + height / 2], [x + width * 0.8, y + height / 2]);
  await page.waitForFunction(() => {
    const canvas = document.querySelector("canvas");
    return canvas.getContext("2d").getImageData(canvas.width * 0.75, canvas.height / 2, 1, 1).data[1] === 0;
  });
  const divider = await page.locator("#divider").boundingBox();
  await swipe([180, divider.y + 5], [180, divider.y + 155]);
  assert.ok((await page.getByRole("figure").boundingBox()).height > height + 130);
});

test("a worker wraps text where a page does", async (t) => {
  write("breaks.js", await internals("iife", "text", "playground/breaks"));
  const page = await visit(t, browser, onDisk(write("breaks.html", '<!doctype html><meta charset="utf-8"><script src="breaks.js"></script>')));
  const texts = [
    "The quick brown fox (a well-known one) jumps over 3.5 dogs, at -9.8 m/s² — doesn't it? Yes: “it does”.",
    "Donaudampfschifffahrtsgesellschaft  and  more",
    "小球从斜面上滚下，速度越来越快。为什么？",
    "الكرة تسقط بتسارع ثابت نحو الأرض",
  ];
  for (const text of texts) {
    const [inPage, inWorker] = await page.evaluate((text) => {
      const line = { text, families: "sans-serif", language: "", weight: 400, direction: "ltr", letterSpacing: 0, wordSpacing: 0 };
      return [window.inner.breaksInPage, window.inner.breaksInWorker].map((breaks) => [4.3, 6.3, 9.3, 14.3, 100].map((width) => breaks(line, width)));
    }, text);
    assert.deepEqual(inWorker, inPage, text);
  }
});
