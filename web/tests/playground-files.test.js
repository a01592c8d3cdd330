// What goes into the playground and comes out of it, and the manual beside it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { carom, folder, launch, onDisk, pixel, root, saved, serve, visit, write } from "./harness.js";
import { colourAt, drop, editor, linkTo, message, open, plain, playing, press, save, text, WIDE, workIn } from "./playground.js";

const browser = await launch();
after(() => browser.close());
carom("export", "--gallery", "-o", "site");

const read = (name) => readFileSync(join(folder, name));
const [RED, BLUE] = [[255, 0, 0], [0, 0, 255]];
const [red, blue] = ["red", "blue"].map((colour) => {
  carom("render", write("flat.toml", `size = [40, 20]\n${plain(colour)}`), "-o", "flat.png");
  return read("flat.png");
});
const pixelsOf = (file) => execFileSync("ffmpeg", ["-v", "error", "-i", file, "-fps_mode", "passthrough", "-f", "rawvideo", "-pix_fmt", "rgb24", "-"], { maxBuffer: 1 << 28 });
const until = async (page, colour) => { while (`${await colourAt(page)}` !== `${colour}`) await page.waitForTimeout(50); };

test("a page and a CSV are the command's own, for each player and with maths", async (t) => {
  for (const demo of ["gravity", "projectile", "explainer", "tumble"]) {
    const [page, file] = [await open(t, browser, demo), write(`${demo}.toml`, carom("demos", demo))];
    await page.getByRole("figure").waitFor();
    await press(page, "Pause or play");
    carom("export", file, "-o", "own.html");
    assert.ok(readFileSync(await save(page, "Page")).equals(read("own.html")), demo);
    await page.getByRole("spinbutton").fill("0.5");
    carom("trace", file, "--seconds", "0.5", "-o", "own.csv");
    assert.equal(readFileSync(await save(page, "CSV"), "utf8"), `${read("own.csv")}`);
    await page.close();
  }
});

test("a CSV takes values, and says what is wrong with one", async (t) => {
  const page = await open(t, browser, linkTo('[[body]]\nname = "ball"\ncircle = 5\nposition = [100, 100]\nvelocity = [60, 0]'));
  await press(page, "Save");
  await page.getByRole("spinbutton").fill("1");
  await page.getByLabel("these values").fill("ball.x, max(ball.y, 200)");
  const rows = readFileSync(await save(page, "CSV"), "utf8").trim().split("\n");
  assert.deepEqual([rows[0], rows.at(-1), rows.length], ['t,ball.x,"max(ball.y, 200)"', "1,160,200", 62]);
  await page.getByLabel("these values").fill("bal.x");
  await press(page, "CSV");
  await page.getByText(/Can't save scene.csv: .*bal/).waitFor();
});

test("a GIF has the first seconds at true speed, and a PNG the moment shown", async (t) => {
  const page = await open(t, browser, linkTo('size = [200, 40]\n[[body]]\nrect = [10, 10]\nfill = "red"\nposition = [20, 20]\nvelocity = [100, 0]'));
  await page.waitForFunction((timeline) => timeline.valueAsNumber > 60, await page.getByLabel("Time").elementHandle());
  await page.getByLabel("Time").fill("60");
  await page.getByText("1.00 s").waitFor();
  const picture = pixelsOf(await save(page, "PNG"));
  assert.deepEqual([picture.length, [...picture.subarray(3 * (40 * 400 + 240)).subarray(0, 3)]], [400 * 80 * 3, RED]);
  await page.getByRole("spinbutton").fill("1");
  const [film, size] = [pixelsOf(await save(page, "GIF")), 200 * 40 * 3];
  const frames = film.length / size;
  for (const frame of [0, frames - 1]) {
    const at = frame * size + 3 * (20 * 200 + Math.round(20 + (100 * frame) / frames));
    assert.ok(frames >= 25 && film[at] > 240 && film[at + 1] < 16 && film[at + 3 * 10 + 1] > 240, `frame ${frame}`);
  }
  await page.keyboard.press("Escape");
  for (const [key, length] of [["F3", picture.length], ["F4", film.length]]) {
    const found = pixelsOf(await saved(page, () => page.getByRole("figure").press(key))).length;
    assert.ok(Math.abs(found - length) <= size, key);
  }
});

test("a file opens as people save it, with its pictures, and is saved under its name", async (t) => {
  const [page, scene] = [await open(t, browser, "new"), 'title = "Mine é"\n[[body]]\nrect = [80, 80]\nimage = "art/my ball.png"\n'];
  const choose = (...files) => page.locator("#chooser").setInputFiles(files.map(([name, bytes]) => ({ name, mimeType: "", buffer: Buffer.from(bytes) })));
  await choose(["lesson 1.TOML", `\ufeff${scene.replaceAll("\n", "\r\n")}`], ["my ball.png", red]);
  await playing(page, "Mine é");
  assert.deepEqual([await text(page), await colourAt(page)], [scene, RED]);
  const [file] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("Control+s")]);
  assert.deepEqual([file.suggestedFilename(), readFileSync(await file.path(), "utf8")], ["lesson 1.toml", scene]);
  assert.ok(readFileSync(await save(page, "my ball.png")).equals(red));
  await page.keyboard.press("Escape");

  for (const [file, words] of [[["a.toml", Buffer.from("\ufeffé", "utf16le")], "isn't UTF-8"], [["a.docx", "x"], "isn't a scene"], [["a.png", "x"], "can't be read"], [["a.toml", "#".repeat(1_000_001)], "longer than"]]) {
    await choose(file);
    await page.locator("#notice", { hasText: words }).waitFor();
    assert.equal(await text(page), scene);
  }
});

test("a dropped picture gets a body or goes on one, and travels in the link and the page", async (t) => {
  const page = await open(t, browser, linkTo("view = { scale = 10 }"));
  await drop(page.getByRole("figure"), ["red.png", red]);
  await until(page, RED);
  assert.equal(await text(page), 'view = { scale = 10 }\n\n[[body]]\nrect = [4, 2]\nimage = "red.png"\n');
  await drop(page.locator(".cm-line", { hasText: "rect" }), ["blue.png", blue]);
  await until(page, BLUE);
  assert.equal(await text(page), 'view = { scale = 10 }\n\n[[body]]\nrect = [4, 2]\nimage = "blue.png"\n');
  await page.waitForURL((address) => `${Object.keys(workIn(address.href).files ?? {})}` === "blue.png");
  assert.deepEqual(await colourAt(await open(t, browser, page.url().split("#")[1])), BLUE);
  const own = await visit(t, browser, `${onDisk(write("own.html", readFileSync(await save(page, "Page"))))}?controls=0`, { offline: true });
  await own.waitForFunction(() => document.querySelector("canvas")?.width === 640);
  assert.deepEqual(await pixel(own.locator("canvas"), 320, 240), [...BLUE, 255]);
});

test("a large picture outlasts a reload, and a link says that it lacks it", async (t) => {
  const page = await open(t, browser, linkTo("# a photo"));
  await drop(page.getByRole("figure"), ["photo.png", Buffer.concat([red, randomBytes(100_000)])]);
  await until(page, RED);
  await page.reload();
  assert.deepEqual(await colourAt(page), RED);
  await press(page, "Share");
  await page.getByText("photo.png won't fit").waitFor();
  const other = await open(t, browser, (await page.getByLabel("The link").inputValue()).split("#")[1]);
  await message(other, "photo.png was too large for the link");
  await drop(editor(other), ["photo.png", blue]);
  await until(other, BLUE);
});

test("from a server, the link and the lines that embed a scene are copied, and they play", async (t) => {
  const { base } = await serve(folder);
  const scene = `title = "A & <b>"\n[world]\nsolver = "rigid"\n[[text]]\ntext = "</carom-scene> &lt;"`;
  const page = await visit(t, browser, `${base}/site/playground.html#new`, { ...WIDE, permissions: ["clipboard-read", "clipboard-write"] });
  await playing(page, "My scene");
  await editor(page).press("Control+a");
  await page.keyboard.insertText(scene);
  await press(page, "Share");
  const copy = async (id) => {
    await page.locator(`#${id} button`).click();
    await page.locator(`#${id}`).getByText("Copied").waitFor();
    return page.evaluate(() => navigator.clipboard.readText());
  };
  const [link, lines] = [await copy("link"), await copy("embed")];
  assert.deepEqual([link.split("#")[0], workIn(link)], [`${base}/site/playground.html`, { scene }]);
  const article = await visit(t, browser, onDisk(write("article.html", `<!doctype html><meta charset="utf-8">${lines}`)));
  await article.getByRole("figure", { name: "A & <b>" }).filter({ hasText: "</carom-scene> &lt;" }).waitFor();
});

test("the site has every page of the manual, and each of its links leads somewhere", async (t) => {
  const names = readdirSync(join(root, "docs")).filter((name) => name.endsWith(".md")).map((name) => name.replace(".md", ".html"));
  const page = await visit(t, browser, onDisk("site/index.html"), { viewport: { width: 360, height: 740 } });
  await page.getByRole("link", { name: "Manual" }).click();
  await page.waitForLoadState();
  assert.deepEqual((await page.getByLabel("Manual").getByRole("link").evaluateAll((all) => all.map((it) => it.getAttribute("href")))).sort(), names.filter((name) => name !== "reference.html").sort());
  for (const name of ["index.html", ...names]) {
    await page.goto(onDisk(`site/manual/${name}`));
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), `${name} fits a phone`);
    for (const address of await page.locator("a, img").evaluateAll((all) => all.map((it) => it.href ?? it.src))) {
      const { protocol, pathname, hash } = new URL(address);
      if (protocol !== "file:") continue;
      assert.ok(existsSync(pathname) && (!hash || hash.startsWith("#1.") || readFileSync(pathname, "utf8").includes(`id="${hash.slice(1)}"`)), `${name} leads to ${address}`);
    }
  }
});

test("each scene of the manual plays in the playground", async (t) => {
  const page = await visit(t, browser, "about:blank", WIDE);
  for (const file of ["README.md", ...readdirSync(join(root, "docs")).filter((name) => name.endsWith(".md")).map((name) => `docs/${name}`)]) {
    const scenes = [...readFileSync(join(root, file), "utf8").matchAll(/^```toml\n(.*?)^```/gms)].map(([, scene]) => scene);
    for (const [n, scene] of scenes.entries()) {
      await page.goto(onDisk(`site/manual/${file.replace("README", "index").replace("docs/", "").replace(".md", ".html")}`));
      await page.getByRole("link", { name: "Open in the playground" }).nth(n).click();
      await page.getByRole("figure").waitFor();
      assert.equal(workIn(page.url()).scene, scene);
    }
  }
  assert.match(page.url(), /playground/);
});
