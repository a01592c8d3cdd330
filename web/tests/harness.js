// What the web tests share. They need `cargo build --release` and `cargo xtask player` first.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { chromium } from "playwright-core";

export const root = resolve(import.meta.dirname, "../..");
export const command = join(root, "target/release/carom");
export const folder = mkdtempSync(join(tmpdir(), "carom-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));

/** Runs the command in the scratch folder, and gives what it printed. */
export function carom(...args) {
  const { status, stdout, stderr } = spawnSync(command, args, { cwd: folder, encoding: "utf8" });
  assert.equal(status, 0, stderr);
  return stdout + stderr;
}

export function write(name, content) {
  writeFileSync(join(folder, name), content);
  return name;
}

export const onDisk = (name) => pathToFileURL(join(folder, name)).href;

/** Checks that the command agrees with every hash in a recording, and that one of them is at `time`. */
export function replaysNatively(demo, recording, time) {
  const hashes = linesOf(recording).filter(({ type }) => type === "hash");
  assert.ok(hashes.some(({ t }) => t === (time ?? t) && t > 0));
  const said = carom("render", demo, "--input", write("play.jsonl", recording), "--start", `${hashes.at(-1).t}`, "-o", "end.png");
  assert.doesNotMatch(said, /differently/);
}

/** Some of the package's own modules, as one. */
export async function internals(format, ...names) {
  const contents = names.map((name) => `export * from "./${name}.ts";`).join("");
  const stdin = { contents, resolveDir: join(root, "web/src") };
  return (await build({ stdin, bundle: true, write: false, format, globalName: "inner" })).outputFiles[0].text;
}

export function launch() {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const args = ["--enable-unsafe-swiftshader", "--disable-quic", "--autoplay-policy=user-gesture-required"];
  return chromium.launch({ executablePath, args });
}

/** Run in a page, this lets it use WebGL with no GPU, and leaves the context in `window.gl`. */
export function allowSlowWebGL() {
  const { getContext } = OffscreenCanvas.prototype;
  OffscreenCanvas.prototype.getContext = function (kind, options) {
    if (kind !== "webgl2") return getContext.call(this, kind, options);
    const gl = getContext.call(this, kind, { ...options, failIfMajorPerformanceCaveat: false });
    const { getExtension } = WebGL2RenderingContext.prototype;
    gl.getExtension = (name) => (name === "WEBGL_debug_renderer_info" ? null : getExtension.call(gl, name));
    return (window.gl = gl);
  };
}

/** A page that closes after the test, and fails it on any uncaught error. */
export async function visit(test, browser, address, options = {}) {
  const context = await browser.newContext({ viewport: { width: 640, height: 480 }, ...options });
  const [page, errors] = [await context.newPage(), []];
  page.setDefaultTimeout(90_000);
  page.on("pageerror", (error) => errors.push(error.message));
  test.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  if (options.init) await page.addInitScript(options.init);
  await page.goto(address);
  return page;
}

/** Serves a folder on loopback, and gives the server with its `base` address. What `intercept` answers true for is left to it. */
export async function serve(served, intercept) {
  const types = { ".js": "text/javascript", ".html": "text/html" };
  const server = createServer((request, response) => {
    const path = decodeURIComponent(new URL(request.url, "http://localhost").pathname);
    if (intercept?.(path, response)) return;
    try {
      response.setHeader("Content-Type", types[extname(path)] ?? "application/octet-stream");
      response.end(readFileSync(join(served, path)));
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise((ready) => server.listen(0, "127.0.0.1", ready));
  return Object.assign(server.unref(), { base: `http://127.0.0.1:${server.address().port}` });
}

/** A page of this HTML, with the package's script tag before it. */
export function withPackage(html) {
  write("carom.js", readFileSync(join(root, "web/dist/carom.js")));
  return write("page.html", `<!doctype html><meta charset="utf-8"><script src="carom.js"></script><body style="margin:0">${html}`);
}

/** The address of an exported page with no bar, so that its picture has the whole window. */
export const bare = (name) => `${onDisk(name)}?controls=0`;

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

/** A real finger, which the browser may take for scrolling. `down` and `move` take the places of all the fingers. */
export async function finger(page) {
  const session = await page.context().newCDPSession(page);
  const touch = (type) => (...places) => session.send("Input.dispatchTouchEvent", { type, touchPoints: places.map(([x, y], id) => ({ x, y, id })) });
  const [down, move, up] = ["touchStart", "touchMove", "touchEnd"].map(touch);
  const swipe = async (from, to) => {
    await down(from);
    for (let n = 1; n <= 8; n++) await move(from.map((start, axis) => start + ((to[axis] - start) * n) / 8));
    // It rests first, or the page would be flung.
    await page.waitForTimeout(150);
    await up();
    await frames(page, 3);
  };
  return { down, move, up, swipe };
}

/** The file that the page saves for this. */
export async function saved(page, act) {
  const [file] = await Promise.all([page.waitForEvent("download"), act()]);
  return file.path();
}

export const linesOf = (recording) => recording.trim().split("\n").map(JSON.parse);

/** Waits for so many of the page's frames. */
export const frames = (page, count) =>
  page.evaluate(async (left) => {
    while (left--) await new Promise(requestAnimationFrame);
  }, count);

export const pixel = (canvas, x, y) =>
  canvas.evaluate((element, at) => [...element.getContext("2d").getImageData(...at, 1, 1).data], [x, y]);

export function near(found, expected, within = 1e-9) {
  const [a, b] = [found, expected].map((value) => (typeof value === "number" ? [value] : Object.values(value)));
  assert.ok(a.length === b.length && a.every((n, i) => Math.abs(n - b[i]) <= within), `${a} isn't ${b}`);
}
