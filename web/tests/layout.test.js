// The room that `<carom-scene>` takes in a page, and how it gets there.
import assert from "node:assert/strict";
import { copyFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { carom, folder, frames, launch, near, pixel, replaysNatively, root, serve, visit, withPackage, write } from "./harness.js";

const browser = await launch();
after(() => browser.close());
const BALL = "size = [400, 300]\nbackground = 'blue'\n[[body]]\nname = 'ball'\ncircle = 10\nposition = [20, 150]\nvelocity = [-20, 0]\nfill = 'red'\n";
const SHIP = `${BALL}[[control]]\nkind = 'thrust'\n`;
/** Answers for `slow.toml`, which wait until a test sends them. */
const withheld = [];
const server = await serve(folder, (path, response) => {
  if (path === "/slow.toml") return withheld.push(() => response.end(BALL));
  if (path === "/moved.toml") return response.writeHead(302, { Location: "/new/scene.toml" }).end();
});
const open = (test, html, options) => visit(test, browser, `${server.base}/${withPackage(html)}`, options);
const plays = (page) => page.waitForFunction(() => document.querySelector("carom-scene").steps > 5);
const box = (locator) => locator.evaluate((it) => [it.getBoundingClientRect()].flatMap(({ x, y, width, height }) => [x, y, width, height]));

/** A page that has this HTML and then loads the package in its own way. */
function openLate(test, html) {
  withPackage("");
  return visit(test, browser, `${server.base}/${write("late.html", `<!doctype html><meta charset="utf-8"><body style="margin:0">${html}`)}`);
}

test("before its scene has come, it has the size that CSS or its attributes give, and says that it is loading", async (t) => {
  const sized = ["style='width:300px;height:100px'", "width='400' height='300'", "width='400' height='300' style='width:200px' controls", ""];
  const page = await open(t, sized.map((size) => `<div><carom-scene src="slow.toml?${size.length}" ${size}></carom-scene></div>`).join(""), { viewport: { width: 800, height: 1200 } });
  const sizes = () => page.locator("carom-scene").evaluateAll((all) => all.map((it) => [it.offsetWidth, it.offsetHeight]));
  assert.deepEqual(await sizes(), [[300, 100], [400, 300], [200, 190], [640, 480]]);
  await page.waitForFunction(() => getComputedStyle(document.querySelector("carom-scene").shadowRoot.querySelector("[role=status]")).opacity === "1");
  withheld.splice(0).forEach((send) => send());
  await page.waitForFunction(() => [...document.querySelectorAll("carom-scene")].every((it) => it.steps > 0));
  assert.deepEqual(await sizes(), [[300, 100], [400, 300], [200, 190], [400, 300]]);
  assert.equal(await page.getByText("Loading").count(), 0);
});

const SCENES = { "with a size in CSS": "src='ball.toml' style='width:400px;height:300px'>", "with no size": "src='ball.toml'>", "written inline": `>${BALL}` };
for (const [kind, scene] of Object.entries(SCENES)) {
  test(`a link and a reload land in the right place below a dozen scenes ${kind}`, async (t) => {
    write("ball.toml", BALL);
    const html = `${`<p>Words<p><carom-scene ${scene}</carom-scene>`.repeat(12)}<h2 id="goal">Here</h2><div style="height:2000px"></div>`;
    const page = await visit(t, browser, `${server.base}/${withPackage(`${html}<script>window.early = goal.offsetTop</script>`)}#goal`);
    const top = async () => {
      await page.locator("canvas").nth(11).waitFor();
      await frames(page, 5);
      return (await box(page.locator("#goal")))[1];
    };
    near(await top(), 0, 1);
    // Now a scene is at the top of the window.
    await page.evaluate(() => scrollBy(0, -100));
    await page.reload();
    near(await top(), 100, 1);
    assert.ok(await page.evaluate(() => window.early === document.querySelector("#goal").offsetTop), "the page has shifted since it was parsed");
  });
}

test("it plays where storage is refused", async (t) => {
  const init = () => Object.defineProperty(window, "sessionStorage", { get: () => { throw new DOMException("Access is denied", "SecurityError"); } });
  const page = await open(t, `<carom-scene>${BALL}</carom-scene>`, { init });
  await plays(page);
  assert.deepEqual(await box(page.locator("carom-scene")), [0, 0, 400, 300]);
});

test("under max-height, its picture and its error stay in its box, and round corners clip", async (t) => {
  const page = await open(t, `<carom-scene style="display:block;max-height:120px;width:160px;border-radius:40px">${BALL.replace("400, 300", "400, 600")}</carom-scene><p style="margin:0">Below`);
  await plays(page);
  assert.deepEqual([await box(page.locator("canvas")), (await box(page.locator("p")))[1]], [[0, 0, 160, 120], 120]);
  const tagAt = (...at) => page.evaluate((at) => document.elementFromPoint(...at).localName, at);
  assert.deepEqual([await tagAt(2, 2), await tagAt(40, 2)], ["body", "carom-scene"]);
  await page.locator("carom-scene").evaluate((it) => (it.textContent = `${"long_".repeat(60)} = 1`));
  await page.getByRole("alert").waitFor();
  assert.deepEqual([await box(page.locator(".notice")), await tagAt(10, 125)], [[0, 0, 160, 120], "p"]);
});

for (const how of ["defer", "type='module'"]) {
  test(`listeners and properties that come before a script with ${how} count`, async (t) => {
    write("ball.toml", BALL);
    const early = `const it = document.querySelector("carom-scene");
      it.addEventListener("contact", ({ detail }) => (window.met = detail.time));
      Object.assign(it, { src: "ball.toml", paused: true, record: true, alt: "Early" });`;
    const page = await openLate(t, `<script ${how} src="carom.js"></script><carom-scene></carom-scene><script>${early}</script>`);
    await page.getByRole("figure", { name: "Early" }).waitFor();
    await frames(page, 5);
    assert.deepEqual(await page.locator("carom-scene").evaluate((it) => [it.steps, it.paused, it.recording !== "", typeof window.Carom.run]), [0, true, true, "function"]);
    await page.locator("carom-scene").evaluate((it) => (it.paused = false));
    near(await (await page.waitForFunction(() => window.met)).jsonValue(), 0.5);
  });
}

test("as a module, the script finds the rigid player beside it", async (t) => {
  mkdirSync(join(folder, "lib"), { recursive: true });
  for (const name of ["carom.js", "rigid-player.js"]) copyFileSync(join(root, "web/dist", name), join(folder, "lib", name));
  await plays(await openLate(t, `<script type="module" src="lib/carom.js"></script><carom-scene>${BALL}[world]\nsolver = 'rigid'</carom-scene>`));
});

test("setting src loads that scene, which is named for its file, with the pictures from where it has moved to", async (t) => {
  mkdirSync(join(folder, "new"), { recursive: true });
  carom("render", write("plain.toml", "size = [8, 8]\nbackground = 'lime'"), "-o", "new/dot.png");
  write("new/scene.toml", `${BALL}image = 'dot.png'`);
  const page = await open(t, "<carom-scene paused></carom-scene>");
  await page.locator("carom-scene").evaluate((it) => (it.src = "moved.toml"));
  await page.getByRole("figure", { name: "moved" }).waitFor();
  await frames(page, 3);
  assert.deepEqual(await pixel(page.locator("canvas"), 20, 150), [0, 255, 0, 255]);
});

test("after an error, restart(), play() and its own button each start it again", async (t) => {
  const page = await open(t, `<carom-scene>${BALL}[[rule]]\nat = 0.2\nset = { "ball.mass" = "-time" }</carom-scene>`);
  const element = page.locator("carom-scene");
  await element.evaluate((it) => it.addEventListener("load", () => window.loads++));
  for (const again of [() => element.evaluate((it) => it.restart()), () => element.evaluate((it) => it.play()), () => page.getByRole("button", { name: "Start over" }).click()]) {
    await page.getByRole("alert").filter({ hasText: "mass" }).waitFor();
    assert.ok(await element.evaluate((it) => ((window.loads = 0), it.paused)));
    await again();
    await page.waitForFunction(() => window.loads === 1);
  }
});

test("play() tries again for a file that was missing", async (t) => {
  const page = await open(t, '<carom-scene src="later.toml"></carom-scene>');
  await page.getByRole("alert").waitFor();
  write("later.toml", BALL);
  await page.locator("carom-scene").evaluate((it) => it.play());
  await plays(page);
  assert.equal(await page.getByRole("alert").count(), 0);
});

for (const [why, attribute, options] of [["the attribute", "paused", {}], ["less motion", "", { reducedMotion: "reduce" }]]) {
  test(`after ▶ ends a wait for ${why}, the next scene plays and has the focus`, async (t) => {
    const page = await open(t, `<carom-scene ${attribute}>${BALL}</carom-scene>`, options);
    await page.getByRole("button", { name: "Play" }).click();
    await page.locator("carom-scene").evaluate((it, text) => (it.textContent = text), `title = 'Next'\n${SHIP}`);
    await page.getByRole("figure", { name: "Next" }).waitFor();
    await plays(page);
    assert.ok(await page.locator("canvas").evaluate((it) => it.matches(":focus")));
  });
}

test("its recording outlasts a move, F5 and its removal", async (t) => {
  const page = await open(t, `<carom-scene record>${SHIP}</carom-scene><div></div>`);
  const element = await page.locator("carom-scene").elementHandle();
  const playOn = () => page.waitForFunction((it) => it.steps > (window.goal ??= it.steps + 35) && delete window.goal, element);
  await plays(page);
  await page.locator("canvas").press("ArrowUp");
  const before = await element.evaluate((it) => (document.querySelector("body > div").append(it), it.steps));
  await playOn();
  assert.deepEqual(await element.evaluate((it, before) => [it.steps > before, it.recordings.length], before), [true, 1]);
  await page.locator("canvas").press("F5");
  await playOn();
  await element.evaluate((it) => it.remove());
  const [recordings, latest] = await element.evaluate((it) => [it.recordings, it.recording]);
  assert.deepEqual([recordings.map((text) => text.includes("ArrowUp")), latest], [[true, false], recordings[1]]);
  for (const recording of recordings) replaysNatively(write("ship.toml", SHIP), recording, 0.5);
});

test("it plays and is laid out under the policy that the manual gives", async (t) => {
  withPackage("");
  write("ball.toml", `${BALL}[[slider]]\nvalue = 'world.bounce'\n[[text]]\ntext = 'a b c'\nwidth = 20`);
  const policy = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'";
  const init = () => addEventListener("securitypolicyviolation", ({ violatedDirective }) => reportError(new Error(violatedDirective)));
  write("strict.html", `<!doctype html><meta http-equiv="Content-Security-Policy" content="${policy}"><script src="carom.js"></script><carom-scene src="ball.toml" controls></carom-scene>`);
  const page = await visit(t, browser, `${server.base}/strict.html`, { init });
  await plays(page);
  const boxes = [page.locator("canvas"), page.getByRole("group", { name: "Playback" }), page.getByRole("slider").first()];
  assert.deepEqual(await Promise.all(boxes.map(box)), [[8, 8, 400, 300], [8, 308, 400, 40], [24, 24, 200, 48]]);
});
