// Each way of leaving the playground and coming back.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { carom, launch, root } from "./harness.js";
import { append, colourAt, editor, home, linkTo, message, open, plain, playing, press, rewrite, text, workIn } from "./playground.js";

const browser = await launch();
after(() => browser.close());
carom("export", "--gallery", "-o", "site");

const [RED, BLUE] = [[255, 0, 0], [0, 0, 255]];
const drafts = (page) => page.evaluate(() => Object.values(localStorage).map(JSON.parse).sort((a, b) => b.time - a.time))
  .then((all) => all.map(({ link }) => workIn(`#${link}`).scene));

async function tab(page, address) {
  const other = await page.context().newPage();
  await other.goto(address);
  return other;
}

async function shows(page, scene, name, colour) {
  await playing(page, name);
  assert.deepEqual([await text(page), await colourAt(page)], [scene, colour]);
}

test("a reload keeps an edit, even before the address has it", async (t) => {
  const page = await open(t, browser, linkTo(plain("red")));
  await playing(page, "red");
  // The address is written by a timer.
  await page.evaluate(() => (window.setTimeout = () => 1));
  await append(page, "# é 中 🙂");
  assert.equal(workIn(page.url()).scene, plain("red"));
  await page.reload();
  await shows(page, `${plain("red")}# é 中 🙂`, "red", RED);
  await page.waitForURL((address) => workIn(address.href).scene.endsWith("🙂"));
});

test("the address opens the same scene in another browser, and hundreds of keys don't outrun it", async (t) => {
  const [page, words] = [await open(t, browser, linkTo(plain("red"))), `#${"a".repeat(300)}`];
  await editor(page).press("Control+End");
  await page.keyboard.type(words);
  await page.waitForURL((address) => workIn(address.href).scene.endsWith(words));
  await shows(await open(t, browser, `${page.url().split("#")[1]}).`), plain("red") + words, "red", RED);
  assert.deepEqual(await drafts(page), [plain("red") + words]);
});

test("choosing a demo is undone by its button, by Back and by Ctrl-Z", async (t) => {
  const page = await open(t, browser, linkTo(plain("red")));
  await append(page, "# mine");
  for (const undo of [() => press(page, "Undo"), () => page.goBack(), () => editor(page).press("Control+z")]) {
    await page.getByLabel("Start from").selectOption("gravity");
    await playing(page, "Gravity");
    await undo();
    await shows(page, `${plain("red")}# mine`, "red", RED);
  }
  assert.deepEqual(await drafts(page), [`${plain("red")}# mine`]);
});

test("Back and Forward show the text and the picture of one scene, and no picture for one with a mistake", async (t) => {
  const page = await open(t, browser, linkTo(plain("red")));
  await append(page, "oops");
  await page.goto(`${home}#${linkTo(plain("blue"))}`);
  await shows(page, plain("blue"), "blue", BLUE);
  await append(page, "# more");
  await page.goBack();
  await message(page, "line 3");
  assert.deepEqual([await text(page), await page.getByRole("figure").count()], [`${plain("red")}oops`, 0]);
  await page.goForward();
  await shows(page, `${plain("blue")}# more`, "blue", BLUE);
});

test("an edit outlasts a visit to another page, a link to the playground itself, and the tab's closing", async (t) => {
  const [page, scene] = [await open(t, browser, linkTo(plain("red"))), `${plain("red")}# mine`];
  await append(page, "# mine");
  await page.getByRole("link", { name: "Demos" }).click();
  await page.getByRole("link", { name: "gravity" }).waitFor();
  await page.goBack();
  await shows(page, scene, "red", RED);
  await page.getByRole("link", { name: "Demos" }).click();
  await page.getByRole("link", { name: "Playground" }).click();
  await press(page, "Open it");
  await shows(page, scene, "red", RED);
  await append(page, "!");
  const later = await tab(page, "about:blank");
  await page.close();
  await later.goto(home);
  await press(later, "Drafts");
  await later.getByRole("button", { name: /^red/ }).click();
  await shows(later, `${scene}!`, "red", RED);
  assert.deepEqual(await drafts(later), [`${scene}!`]);
});

test("two tabs on one draft each keep their own", async (t) => {
  const page = await open(t, browser, linkTo(plain("red")));
  await append(page, "#");
  await page.waitForURL((address) => workIn(address.href).scene.endsWith("#"));
  const other = await tab(page, page.url());
  await playing(other, "red");
  for (const round of [1, 2]) {
    await append(page, ` left${round}`);
    await other.waitForFunction((count) => localStorage.length === count && !Object.values(localStorage).join().includes(location.hash.slice(1)) === (count === 1), round);
    await append(other, ` right${round}`);
  }
  const scenes = ["left", "right"].map((side) => `${plain("red")}# ${side}1 ${side}2`);
  for (const [n, each] of [page, other].entries()) {
    await each.reload();
    await shows(each, scenes[n], "red", RED);
  }
  assert.deepEqual((await drafts(page)).sort(), scenes);
});

test("typing over everything leaves the draft whole, and a deleted draft can be restored", async (t) => {
  const page = await open(t, browser, linkTo(plain("red")));
  await append(page, "# mine");
  await rewrite(page, plain("blue"));
  const both = [plain("blue"), `${plain("red")}# mine`];
  assert.deepEqual(await drafts(page), both);
  await press(page, "Drafts");
  await press(page, "Delete red");
  assert.deepEqual(await drafts(page), [plain("blue")]);
  await press(page, "Restore red");
  assert.deepEqual(await drafts(page), both);
});

test("with storage that is full or refused, it says so and the address still keeps the scene", async (t) => {
  const refusals = [
    () => (Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError"); }),
    () => ["localStorage", "sessionStorage"].forEach((name) => Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } })),
  ];
  for (const init of refusals) {
    const page = await open(t, browser, linkTo(plain("red")), { init });
    await append(page, "# mine");
    await page.getByText("no draft is kept").waitFor();
    await page.waitForURL((address) => workIn(address.href).scene.endsWith("mine"));
    await page.reload();
    await shows(page, `${plain("red")}# mine`, "red", RED);
  }
});

test("a link that is damaged, newer or oversized says so, and stays in the address", async (t) => {
  const good = linkTo(carom("demos", "skate"));
  const cases = [
    [good.slice(0, -20), "damaged"], [good.slice(0, -2), "damaged"], [`${good.slice(0, 200)}${good[200] === "A" ? "B" : "A"}${good.slice(201)}`, "damaged"],
    ["1.", "damaged"], ["%%%", "damaged"], [linkTo({ scene: 5 }), "damaged"], [linkTo({ scene: "", files: { a: null } }), "damaged"],
    [`2${good.slice(1)}`, "newer playground"], ["nothing", "no demo called"],
    [linkTo("#".repeat(1_000_001)), "longer than 1,000,000"], [linkTo("#".repeat(200_000_000)), "longer than 1,000,000"], [`1.${"A".repeat(1_000_000)}`, "longer than 1,000,000"],
  ];
  const page = await open(t, browser);
  for (const [link, words] of cases) {
    await page.getByLabel("Start from").selectOption("new");
    await playing(page, "My scene");
    await page.evaluate((link) => (location.hash = link), link);
    await message(page, words);
    assert.deepEqual([await page.evaluate(() => location.hash.slice(1)) === link, await text(page), await page.getByRole("figure").count()], [true, "", 0]);
  }
});

test("a linked scene's text stays text", async (t) => {
  const markup = "<img src=x onerror=window.ran=1></script></carom-scene>&amp;";
  const scene = `title = '${markup}'\n[[text]]\ntext = '${markup}'\n`;
  const page = await open(t, browser, linkTo({ scene, name: markup, files: { [markup]: { data: "" } } }));
  await playing(page, markup);
  await append(page, `'${markup}' = 1`);
  await message(page, markup);
  for (const dialog of ["Drafts", "Save", "Share"]) {
    await press(page, dialog);
    await page.getByRole("dialog").getByText(markup).first().waitFor();
    await page.keyboard.press("Escape");
  }
  assert.deepEqual(await page.evaluate(() => [window.ran, document.querySelectorAll("img[src]").length]), [undefined, 0]);
});

test("a link and a draft of format 1 open whole", async (t) => {
  const { link, drafts, scene } = JSON.parse(readFileSync(join(root, "crates/cli/tests/kept/playground.json"), "utf8"));
  const page = await open(t, browser, link);
  await shows(page, scene, "Kept", RED);
  await page.evaluate((items) => Object.assign(localStorage, items, { "carom-draft:later": '{"format":2}' }), drafts);
  await page.getByLabel("Start from").selectOption("new");
  await playing(page, "My scene");
  await press(page, "Drafts");
  assert.equal(await page.getByRole("listitem").count(), 1);
  await page.getByRole("button", { name: /^Kept/ }).click();
  await shows(page, scene, "Kept", RED);
});
