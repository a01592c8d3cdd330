// The game that `carom new --js` starts.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { createServer } from "vite";
import { carom, folder, frames, launch, near, pixel, root, serve, visit, write } from "./harness.js";

const browser = await launch();
after(() => browser.close());
const [SKY, TOMATO] = [[0x1e, 0x29, 0x3b, 255], [255, 99, 71, 255]];
// With the first, `node --test` would report to this run and not print.
const env = { ...process.env, NODE_TEST_CONTEXT: undefined, PATH: `${join(root, "node_modules/.bin")}:${process.env.PATH}` };

/** Starts a game, and gives a way to run commands in its folder, with this repository's Vite and TypeScript. */
function start(name) {
  carom("new", name, "--js");
  return (line, expected = 0) => {
    const { status, stdout, stderr } = spawnSync(line, { cwd: join(folder, name), env, shell: true, encoding: "utf8" });
    assert.equal(status, expected, stdout + stderr);
    return stdout;
  };
}

const inGame = start("juggle");
inGame("npm run build");
const built = `${(await serve(folder)).base}/juggle/dist/index.html`;

async function drawn(page) {
  await frames(page, 3);
  assert.deepEqual(await pixel(page.locator("canvas"), 5, 5), SKY);
}

test("its test passes before anything is installed", () => assert.match(inGame("npm test"), /pass 1/));

test("git keeps its sources and its copy of Carom, which npm links again", () => {
  const inClone = start("clone");
  inClone("npm run build && git init --quiet && git add . && git clean -fdX");
  assert.equal(inClone("ls"), "carom game.js game.test.js index.html jsconfig.json package.json vite.config.js ".replaceAll(" ", "\n"));
  inClone("npm pkg delete devDependencies && npm install --offline --no-audit");
  assert.match(inClone("npm test"), /pass 1/);
});

test("a folder's own .gitignore is left as it is", () => {
  mkdirSync(join(folder, "kept"));
  write("kept/.gitignore", "mine");
  start("kept");
  assert.equal(readFileSync(join(folder, "kept/.gitignore"), "utf8"), "mine");
});

test("it type-checks with both imports, and a mistake doesn't", (t) => {
  t.after(() => rmSync(join(folder, "juggle/wrong.js")));
  write("juggle/wrong.js", 'import { World } from "carom/rigid";\nnew World({ gravity: 500 });');
  assert.match(inGame("tsc --project jsconfig.json --skipLibCheck false", 2), /^wrong\.js\(2,13\): error .*'Vec2Like.*\n$/);
});

test("it plays under Vite, where the manual's rigid import works too", async (t) => {
  write("juggle/tumble.js", 'import { World } from "carom/rigid";\nexport const { solver } = new World({ solver: "rigid" });');
  const server = await (await createServer({ root: join(folder, "juggle"), logLevel: "error", server: { host: "127.0.0.1", port: 0 } })).listen();
  t.after(() => server.close());
  const page = await visit(t, browser, server.resolvedUrls.local[0]);
  await drawn(page);
  assert.equal(await page.evaluate(async () => (await import("/tumble.js")).solver), "rigid");
});

test("its build plays from a subfolder", async (t) => drawn(await visit(t, browser, built)));

for (const [width, height] of [[740, 360], [360, 740]]) {
  test(`all of it shows on a phone of ${width} × ${height}`, async (t) => {
    // It stands still for a reader who wants less motion, so the ball is where it starts.
    const page = await visit(t, browser, built, { viewport: { width, height }, isMobile: true, hasTouch: true, reducedMotion: "reduce" });
    await drawn(page);
    const [canvas, scale] = [page.locator("canvas"), Math.min(width / 640, height / 480)];
    near(await canvas.boundingBox(), [0, 0, width, height]);
    near(await page.evaluate(() => [document.documentElement.scrollWidth, document.documentElement.scrollHeight]), [width, height]);
    near(await canvas.evaluate((it) => [it.width, it.height]), [640 * scale, 480 * scale]);
    assert.deepEqual(await pixel(canvas, 320 * scale, 120 * scale), TOMATO);
  });
}
