// Games that are written in JavaScript, on an ordinary canvas.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { build } from "vite";
import { folder, frames, launch, near, onDisk, pixel, root, serve, visit, withPackage, write } from "./harness.js";

const browser = await launch();
after(() => browser.close());

/** A page that plays a game of this size on its canvas, and counts the calls to it. */
async function open(test, html, size, options) {
  const script = `window.calls = 0;
    window.play = Carom.run(document.querySelector("canvas"), () => ({
      settings: { size: [${size}] },
      update({ input }) { calls++; window.pointer = input.pointer; if (window.doomed) throw new Error("mine"); },
      draw() { calls++; },
    }));`;
  const page = await visit(test, browser, onDisk(withPackage(`${html}<script>${script}</script>`)), options);
  await frames(page, 3);
  return page;
}

const PLACES = [
  ["a scaled parent", '<div style="transform:scale(0.5);transform-origin:0 0"><canvas style="display:block"></canvas></div>', [600, 400], [150, 100], [300, 200]],
  ["a border", '<canvas style="display:block;border:20px solid"></canvas>', [400, 400], [120, 70], [100, 50]],
  ["padding and another shape", '<canvas style="display:block;padding:10px;width:400px;height:100px"></canvas>', [200, 200], [185, 35], [50, 50]],
  ["a turn", '<canvas style="display:block;rotate:90deg"></canvas>', [400, 400], [300, 50], [50, 100]],
];
for (const [name, html, size, client, expected] of PLACES) {
  test(`the pointer is right under ${name}`, async (t) => {
    const page = await open(t, html, size);
    await page.mouse.move(...client);
    await page.waitForFunction(() => window.pointer);
    near(await page.evaluate(() => window.pointer), expected, 0.01);
  });
}

test("a canvas with no size in CSS is sharp on a dense screen, and doesn't grow", async (t) => {
  const page = await open(t, "<canvas></canvas>", [300, 150], { deviceScaleFactor: 2 });
  await frames(page, 120);
  const sizes = await page.locator("canvas").evaluate((it) => [it.clientWidth, it.clientHeight, it.width, it.height]);
  assert.deepEqual(sizes, [300, 150, 600, 300]);
});

test("after stop, nothing of the game is called", async (t) => {
  const page = await open(t, "<canvas></canvas>", [300, 150]);
  const calls = await page.evaluate(() => (window.play.stop(), window.calls));
  await page.locator("canvas").press("Space");
  await page.setViewportSize({ width: 200, height: 200 });
  await frames(page, 30);
  assert.ok(calls > 0);
  assert.equal(await page.evaluate(() => window.calls), calls);
});

test("a game that throws stops, and its own error is reported once", async (t) => {
  const page = await open(t, "<canvas></canvas>", [300, 150]);
  await page.evaluate(() => {
    addEventListener("error", (event) => (event.preventDefault(), (window.said ??= []).push(event.error.message)));
    window.doomed = true;
  });
  await frames(page, 10);
  assert.deepEqual(await page.evaluate(() => window.said), ["mine"]);
});

test("the packed package builds with Vite, has types, and plays chase beside a rigid scene", async (t) => {
  const project = join(folder, "project");
  mkdirSync(project);
  const run = (program, ...args) => execFileSync(program, args, { cwd: project, encoding: "utf8" }).trim();
  write("project/package.json", '{ "type": "module" }');
  run("npm", "install", "--offline", "--no-audit", `./${run("npm", "pack", "--silent", join(root, "web"))}`);
  copyFileSync(join(root, "web/examples/chase.js"), join(project, "chase.js"));
  write("project/index.html", `<body style="margin:0"><canvas id="game"></canvas><carom-scene>background = 'lime'\nworld.solver = 'rigid'</carom-scene>
    <script type="module">import "carom/element"; import { run } from "carom"; import { chase } from "./chase.js";
    window.play = run(document.querySelector("#game"), chase); play.pause();</script>`);
  write("project/typed.ts", `import { type Game, World } from "carom"; import "carom/element";
    const ball = new World({ gravity: [0, 9] }).add({ circle: 5 });
    export const game: Game = { update(step) { ball.velocity = step.input.arrows; ball.position = [1, 2]; } };
    document.querySelector("carom-scene")?.addEventListener("contact", ({ detail }) => detail.impulse.toFixed());
    const world = new World({ magnetic: 1 });
    const cart = world.add({ rect: [9, 9], axis: "x", charge: 1 });
    world.add({ arc: { radius: 9, from: 0, to: 1 }, friction: 1 }).mass.toFixed();
    world.join({ kind: "pulley", bodies: [cart, ball], over: [[0, 0], [9, 0]] }).tension().toFixed();
    // @ts-expect-error: a body needs a shape
    new World().add({ position: [0, 0] });`);
  run(join(root, "node_modules/.bin/tsc"), "--strict", "--noEmit", "--module", "nodenext", "--target", "es2022", "typed.ts");
  run("node", "--input-type=module", "--eval", 'import "carom/element"; import { World } from "carom"; new World().step(1);');

  await build({ root: project, logLevel: "error" });
  const page = await visit(t, browser, `${(await serve(join(project, "dist"))).base}/index.html`, { viewport: { width: 1300, height: 500 } });
  await page.locator("carom-scene canvas").waitFor();
  await frames(page, 3);
  assert.deepEqual(await pixel(page.locator("carom-scene canvas"), 5, 5), [0, 255, 0, 255]);
  assert.deepEqual(await pixel(page.locator("#game"), 280, 240), [255, 128, 128, 255]);
  await page.evaluate(() => addEventListener("pointerdown", () => window.play.play(), { capture: true }));
  await page.mouse.click(320, 272);
  await page.waitForFunction(() => window.play.game.hits === 1);
});
