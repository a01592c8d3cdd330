// Sliders and buttons, by keyboard and screen reader.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { frames, launch, near, onDisk, replaysNatively, visit, withPackage, write } from "./harness.js";

const browser = await launch();
after(() => browser.close());
const SCENE = `size = [400, 300]
[variables]
fine = 0.5
odd = 0
count = 0
[[body]]
name = 'ship'
circle = 10
[[control]]
kind = 'thrust'
body = 'ship'
[[slider]]
value = 'fine'
label = 'Fine'
min = 0
max = 1
step = 0.001
[[slider]]
value = 'odd'
label = 'Odd'
min = 0
max = 1
step = 0.3
[[rule]]
button = 'Count'
set = { count = 'count + 1' }
`;

async function open(test, attributes = "record") {
  const page = await visit(test, browser, onDisk(withPackage(`<carom-scene ${attributes}>${SCENE}</carom-scene><a href="#">After</a>`)));
  await page.getByRole("slider", { name: "Fine" }).waitFor();
  await frames(page, 3);
  return page;
}

const recording = (page) => page.locator("carom-scene").evaluate((it) => it.recording);
const focused = (page) => page.evaluate(() => {
  let active = document.activeElement;
  while (active.shadowRoot?.activeElement) active = active.shadowRoot.activeElement;
  return active.ariaLabel ?? active.textContent;
});

/** Presses these keys, and gives a variable's value once each has had a step. */
async function typing(page, keys, name) {
  for (const key of keys) await page.keyboard.press(key);
  await page.locator("carom-scene").evaluate(async (it, steps) => {
    for (const end = it.steps + steps; it.steps < end;) await new Promise(requestAnimationFrame);
  }, keys.length + 2);
  return page.locator("carom-scene").evaluate((it, name) => it.get(name), name);
}

test("Tab goes through the widgets in order, and each control lies on its widget", async (t) => {
  const page = await open(t, "style='width:600px;height:300px;padding:10px' dir='rtl'");
  const order = [];
  while (order.length < 5) order.push(await page.keyboard.press("Tab").then(() => focused(page)));
  assert.deepEqual(order, ["Animation", "Fine", "Odd", "Count", "After"]);
  near(await page.getByRole("slider", { name: "Odd" }).boundingBox(), [10 + 100 + 16, 10 + 72, 200, 48], 0.1);
});

test("keys move a slider by whole steps however fast they come, and the play replays natively", async (t) => {
  const page = await open(t);
  const [fine, odd] = ["Fine", "Odd"].map((name) => page.getByRole("slider", { name }));
  await fine.focus();
  assert.equal(await typing(page, Array(20).fill("ArrowRight"), "fine"), 0.52);
  assert.equal(await typing(page, ["ArrowDown", "PageDown"], "fine"), 0.419);
  assert.deepEqual([await fine.inputValue(), await fine.getAttribute("aria-valuetext")], ["0.419", "0.419"]);
  assert.equal(await typing(page, ["End"], "fine"), 1);
  await odd.focus();
  const values = [];
  for (const key of ["ArrowUp", "End", "ArrowLeft", "Home"]) values.push(await typing(page, [key], "odd"));
  assert.deepEqual(values, [0.3, 1, 0.9, 0]);
  assert.deepEqual((await recording(page)).match(/keydown|blur|focus/g), ["blur", "focus"]);
  replaysNatively(write("form.toml", SCENE), await recording(page));
});

test("a control follows the pointer and the page", async (t) => {
  const page = await open(t);
  const fine = page.getByRole("slider", { name: "Fine" });
  await page.mouse.click(30 + 172 / 4, 50);
  assert.deepEqual([await typing(page, [], "fine"), await fine.inputValue(), await focused(page)], [0.25, "0.25", "Animation"]);
  await page.locator("carom-scene").evaluate((it) => it.set("fine", 0.75));
  await fine.focus();
  await typing(page, [], "fine");
  assert.equal(await typing(page, ["ArrowLeft"], "fine"), 0.749);
});

test("a button takes Enter and Space, and leaves other keys to the game and the tools", async (t) => {
  const page = await open(t);
  await page.getByRole("button", { name: "Count" }).focus();
  assert.equal(await typing(page, ["Enter", "Space", "ArrowUp", "?"], "count"), 2);
  assert.deepEqual([...(await recording(page)).matchAll(/"keydown", "code": "(\w+)"/g)].map(([, code]) => code), ["ArrowUp", "Slash"]);
  await page.getByText("Go to a slider or a button").waitFor();
});

test("a screen reader's click presses a button once, and leaves the focus on it", async (t) => {
  const page = await open(t);
  const button = page.getByRole("button", { name: "Count" });
  await button.focus();
  for (const type of ["pointerdown", "pointerup", "click"]) await button.dispatchEvent(type, { buttons: Number(type === "pointerdown") });
  assert.deepEqual([await typing(page, [], "count"), await focused(page)], [1, "Count"]);
});

test("while a scene waits to be played, its controls are disabled and keep their values", async (t) => {
  const page = await open(t, "paused");
  const fine = page.getByRole("slider", { name: "Fine" });
  await fine.press("End");
  assert.deepEqual([await fine.isDisabled(), await fine.inputValue()], [true, "0.5"]);
  await page.getByRole("button", { name: "Play" }).click();
  await frames(page, 3);
  assert.deepEqual([await fine.isDisabled(), await typing(page, [], "fine")], [false, 0.5]);
});
