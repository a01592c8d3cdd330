// Real touches on a phone: who gets each, and the keys that a finger can press.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { carom, finger, frames, launch, linesOf, near, onDisk, PHONE, replaysNatively, visit, withPackage, write } from "./harness.js";

const browser = await launch();
after(() => browser.close());
const BALL = "size = [360, 500]\n[[body]]\nname = 'ball'\ncircle = 30\nposition = [250, 350]\n";
const SLIDER = "[variables]\nk = 0\n[[slider]]\nvalue = 'k'\nmin = 0\nmax = 1\n";
const scrolled = (page) => page.evaluate(() => [scrollY, scrollTo(0, 0)][0]);
const value = (page, formula) => page.locator("carom-scene").evaluate((it, formula) => it.get(formula), formula);

async function article(test, html) {
  const head = '<meta name="viewport" content="width=device-width">';
  const page = await visit(test, browser, onDisk(withPackage(`${head}${html}<div style="height:3000px"></div>`)), PHONE);
  await (html.includes("iframe") ? page.frameLocator("iframe") : page).locator("canvas").waitFor();
  await frames(page, 5);
  return [page, await finger(page)];
}

test("a swipe moves a slider or a body that it starts on, and anywhere else scrolls the article", async (t) => {
  const [page, { swipe }] = await article(t, `<carom-scene>${BALL}${SLIDER}[[control]]\nkind = 'grab'\n[[rule]]\nbutton = 'Zero'\nset = { k = 0 }</carom-scene>`);
  await swipe([100, 400], [100, 200]);
  assert.ok((await scrolled(page)) > 100);
  await swipe([30, 55], [30 + 172 / 2, 5]);
  assert.deepEqual([await value(page, "k"), await scrolled(page)], [0.5, 0]);
  await swipe([250, 350], [250, 200]);
  assert.ok((await value(page, "ball.y")) < 250 && (await scrolled(page)) === 0);
});

test("a pinch on a scene with a slider zooms the page", async (t) => {
  const [page, { down, move, up }] = await article(t, `<carom-scene>${BALL}${SLIDER}</carom-scene>`);
  await down([150, 250], [210, 250]);
  for (let n = 1; n <= 10; n++) await move([150 - 10 * n, 250], [210 + 10 * n, 250]);
  await up();
  await page.waitForFunction(() => visualViewport.scale > 1.5);
});

test("a game that reads the pointer only while it is held has its first drag, and the first after a restart", async (t) => {
  const game = `window.play = Carom.run(document.querySelector("canvas"), () => ({ settings: { size: [360, 500] },
    update({ input }) { this.isHeld = (this.isHeld || input.click) && input.pointers.some(({ down }) => down); if (this.isHeld) this.at = input.pointer; } }))`;
  const [page, { swipe }] = await article(t, `<canvas style="display:block"></canvas><script>${game}</script>`);
  for (let play = 0; play < 2; play++) {
    await swipe([100, 400], [120, 200]);
    near(await page.evaluate(() => [window.play.game.at.x, window.play.game.at.y, scrollY]), [120, 200, 0], 0.01);
    await page.evaluate(() => window.play.restart());
  }
});

test("a game that only counts taps lets the article scroll", async (t) => {
  const game = 'window.play = Carom.run(document.querySelector("canvas"), () => ({ taps: 0, update({ input }) { this.taps += !!input.click; } }))';
  const [page, { swipe }] = await article(t, `<canvas style="width:360px"></canvas><script>${game}</script>`);
  await page.touchscreen.tap(100, 100);
  await page.waitForFunction(() => window.play.game.taps === 1);
  await swipe([100, 250], [100, 50]);
  assert.ok((await scrolled(page)) > 100);
});

test("breakout has its first drag, and the first after a restart", async (t) => {
  carom("export", "breakout", "-o", "breakout.html");
  const [page, { swipe }] = await article(t, '<iframe src="breakout.html?record" style="display:block;border:0;width:360px;height:310px"></iframe>');
  const [, inner] = page.frames();
  for (const play of [0, 1]) {
    await swipe([100, 250], [180, 90]);
    const moves = linesOf(await inner.evaluate(async (play) => (await window.carom).host.recordings[play], play)).filter(({ type }) => type === "pointermove");
    near([moves.at(-1).x, moves.at(-1).y, await scrolled(page)], [320, 160, 0], 0.01);
    await inner.getByRole("button", { name: "Start over" }).tap();
  }
  assert.equal(await inner.locator(".stick").count(), 0);
});

/** Holds a stick over to one side, and lets go. */
async function push(page, { down, move, up }, stick, [x, y]) {
  const box = await page.locator(".stick").nth(stick).boundingBox();
  const middle = [box.x + box.width / 2, box.y + box.height / 2];
  await down(middle);
  await move([middle[0] + 40 * x, middle[1] + 40 * y]);
  await frames(page, 10);
  await up();
  await frames(page, 3);
}

test("a stick flies a ship, a button presses a rule's key, and the play replays natively", async (t) => {
  const scene = `${BALL}[variables]\nshots = 0\n[[control]]\nkind = 'thrust'\n[[rule]]\nkey = 'Space'\nset = { shots = 'shots + 1' }`;
  const [page, hand] = await article(t, `<carom-scene record>${scene}</carom-scene>`);
  await push(page, hand, 0, [0, -1]);
  assert.ok((await value(page, "ball.vx")) > 10 && (await value(page, "ball.angle")) === 0);
  await push(page, hand, 0, [1, 0]);
  assert.ok((await value(page, "ball.angle")) > 10 && (await value(page, "ball.spin")) === 0);
  await page.getByText("Space", { exact: true }).last().tap();
  await frames(page, 30);
  assert.deepEqual([await value(page, "shots"), await scrolled(page)], [1, 0]);
  replaysNatively(write("ship.toml", scene), await page.locator("carom-scene").evaluate((it) => it.recording));
});

test("two paddles have a stick each, which go away for a keyboard", async (t) => {
  const paddle = (name, x, keys) => `[[body]]\nname = '${name}'\nrect = [10, 60]\nposition = [${x}, 250]\n[[control]]\nkind = 'move'\nbody = '${name}'\nkeys = '${keys}'\n`;
  const [page, hand] = await article(t, `<carom-scene>size = [360, 500]\n${paddle("a", 20, "wasd")}${paddle("b", 340, "arrows")}</carom-scene>`);
  await push(page, hand, 0, [0, -1]);
  await push(page, hand, 1, [0, 1]);
  assert.ok((await value(page, "a.y")) < 230 && (await value(page, "b.y")) > 270);
  await page.keyboard.press("ArrowUp");
  await page.locator(".stick").first().waitFor({ state: "detached" });
});
