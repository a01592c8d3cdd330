// What an exported page carries, and `carom web`.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { bare, carom, command, folder, frames, internals, launch, onDisk, pixel, root, visit, write } from "./harness.js";

const browser = await launch();
after(() => browser.close());
const { Tool } = await import(onDisk(write("boundary.mjs", await internals("esm", "boundary"))));
const RED = [255, 0, 0, 255];
const paint = (name, color) => carom("render", write("plain.toml", `size = [8, 8]\nbackground = '${color}'`), "-o", name);

async function open(test, name) {
  const page = await visit(test, browser, bare(name), { offline: true });
  await page.locator("canvas").waitFor();
  await frames(page, 3);
  return page;
}

test("text stays text", async (t) => {
  const words = "</script><script>document.title='no'</script><!-- &lt; \u2028 سلام";
  write("odd.toml", `# </script>\ntitle = "</title><b>&amp;"\n[[text]]\ntext = "${words}"\nsize = 9`);
  carom("export", "odd.toml", "-o", "odd.html");
  const page = await open(t, "odd.html");
  assert.equal(await page.title(), "</title><b>&amp;");
  assert.equal(await page.locator("canvas").textContent(), words.replace("\u2028", " "));
  assert.equal(await page.locator("script, b").count(), 2);
});

test("a page carries its pictures, fonts and settings", async (t) => {
  paint("صورة #1.png", "red");
  const mono = spawnSync("fc-match", ["--format=%{file}", "DejaVu Sans Mono"], { encoding: "utf8" }).stdout;
  copyFileSync(mono, join(folder, "mono.ttf"));
  // In that font a block is 0.6 wide and 1.2 high, so this wraps to two lines that fill 120 × 240.
  const text = "[[text]]\ntext = '██ ██'\nfont = 'mono.ttf'\nsize = 100\nwidth = 130\nanchor = 'top-left'\nfill = 'red'";
  write("files.toml", `\uFEFF[[body]]\r\nrect = [50, 50]\r\nposition = [500, 100]\r\nimage = "./صورة #1.png"\n${text}`);
  carom("export", "files.toml", "--set", "background=blue", "-o", "files.html");
  ["صورة #1.png", "mono.ttf"].forEach((name) => rmSync(join(folder, name)));
  const page = await open(t, "files.html");
  const canvas = page.locator("canvas");
  for (let restart = 0; restart < 5; restart++) {
    await page.evaluate(async (tool) => (await window.carom).host.work(tool), Tool.Restart);
    await frames(page, 3);
  }
  assert.equal(await page.evaluate(() => document.fonts.size), 2, "Inter and the scene's own, however often it starts over");
  const seen = await Promise.all([[500, 100], [115, 180], [126, 180], [30, 245]].map((at) => pixel(canvas, ...at)));
  assert.deepEqual(seen, [RED, RED, [0, 0, 255, 255], [0, 0, 255, 255]]);
});

test("a page brings as much of Inter as its text needs, with the kerning", async (t) => {
  const whole = readFileSync(join(root, "crates/text/font/Inter-Medium.otf"));
  const common = readFileSync(join(root, "crates/export/src/common-characters.txt"), "utf8").trimEnd();
  const [plain, sizes] = [write("plain.toml", "[[text]]\ntext = 'a'"), []];
  for (const [words, ...args] of [
    [`AVATAR To. 1->2 (3x4) ${common}`, plain],
    ["Жук", write("written.toml", "[[text]]\ntext = 'Жук'")],
    ["Ж", write("escaped.toml", '[[text]]\ntext = "\\u0416"')],
    ["Жук", plain, "--set", "title=Жук"],
  ]) {
    carom("export", ...args, "-o", "inter.html");
    sizes.push(readFileSync(join(folder, "inter.html")).length);
    const [brought, expected] = await (await open(t, "inter.html")).evaluate(async ([words, bytes]) => {
      document.fonts.add(await new FontFace("Whole", new Uint8Array(bytes)).load());
      return ["Inter", "Whole"].map((family) => {
        const canvas = Object.assign(document.createElement("canvas"), { width: 3000, height: 40 });
        Object.assign(canvas.getContext("2d"), { font: `24px ${family}, monospace` }).fillText(words, 0, 30);
        return canvas.toDataURL();
      });
    }, [words, [...whole]]);
    assert.ok(brought === expected, words);
  }
  assert.ok(sizes[0] < sizes[1] - 20_000);
});

test("a page brings Inter for text that its first frame lacks, and not for none", () => {
  const brings = (scene) => {
    carom("export", write("later.toml", scene), "-o", "later.html");
    return readFileSync(join(folder, "later.html"), "utf8").includes('"font":"');
  };
  assert.deepEqual([brings("[[text]]\ntext = 'Later'\nshow = { from = 1 }"), brings("[[body]]\ncircle = 5")], [true, false]);
});

test("a mistake leaves no page", () => {
  const { status, stderr } = spawnSync(command, ["export", write("bad.toml", "[[body]]\ncircle = 5\nimage = 'none.png'"), "-o", "bad.html"], { cwd: folder, encoding: "utf8" });
  assert.ok(status === 1 && stderr.includes("none.png"));
  assert.throws(() => readFileSync(join(folder, "bad.html")));
});

const game = (draw) => `use carom::prelude::*;
struct Mine(Image);
impl Game for Mine {
    fn settings(&self) -> Settings { Settings::default().with_background(Color::BLACK).with_kept_frame() }
    fn draw(&self, canvas: &mut Canvas) { ${draw} }
}
fn main() -> carom::Result {
    let image = Image::open("assets/red.png")?;
    carom::run(move || Ok(Mine(image.clone())))
}`;

test("carom web builds a game with its assets, serves it, and reloads it on change", async (t) => {
  for (const part of ["src", "assets"]) mkdirSync(join(folder, "game", part), { recursive: true });
  const dependency = `carom = { path = ${JSON.stringify(join(root, "crates/carom"))}, default-features = false, features = ["window"] }`;
  write("game/Cargo.toml", `[package]\nname = "mine"\nedition = "2024"\n[dependencies]\n${dependency}`);
  copyFileSync(join(root, "web/wasm/Cargo.lock"), join(folder, "game/Cargo.lock"));
  paint("game/assets/red.png", "red");
  write("game/src/main.rs", game("canvas.image(&self.0, (canvas.time() * 60.0, 0, 2, 50)); canvas.clear_rect((0, 100, 9, 9));"));
  const options = { cwd: join(folder, "game"), env: { ...process.env, CARGO_TARGET_DIR: join(root, "target/wasm") }, encoding: "utf8" };
  const built = spawnSync(command, ["web", "-o", "../mine.html"], options);
  assert.equal(built.status, 0, built.stderr);
  const saved = await open(t, "mine.html");
  await frames(saved, 30);
  assert.deepEqual(await pixel(saved.locator("canvas"), 5, 25), RED, "what it painted at first is kept");
  assert.deepEqual(await pixel(saved.locator("canvas"), 5, 105), [255, 255, 255, 255], "what is cleared is white, as in a window");

  const server = spawn(command, ["web", "--port", "0"], options);
  t.after(() => server.kill());
  let said = "";
  const address = await new Promise((found, failed) => {
    server.on("exit", () => failed(new Error(said)));
    server.stderr.on("data", (more) => (said += more).match(/http:\/\/127\.0\.0\.1:\d+\//)?.forEach(found));
  });
  const page = await visit(t, browser, `${address}?controls=0`);
  page.setDefaultTimeout(240_000);
  await page.locator("canvas").waitFor();
  write("game/src/main.rs", game("wrong"));
  await page.getByRole("alert").filter({ hasText: "didn't build" }).waitFor();
  write("game/src/main.rs", game(`canvas.fade(Color::BLACK, 0.1); if canvas.time() == 0.0 { canvas.image(&self.0, (0, 0, 50, 50)); } assert!(canvas.time() < 1.5, "too late");`));
  await page.getByRole("alert").filter({ hasText: /main\.rs[^]*too late/ }).waitFor();
  assert.deepEqual(await pixel(page.locator("canvas"), 5, 25), [0, 0, 0, 255], "it faded all the way out");
});

test("carom web says so if a game's library is too old for its page", () => {
  mkdirSync(join(folder, "old/src"), { recursive: true });
  write("old/Cargo.toml", '[package]\nname = "old"\nedition = "2024"');
  write("old/src/main.rs", '#[unsafe(no_mangle)]\nextern "C" fn carom_advance() {}\nfn main() {}');
  const { status, stderr } = spawnSync(command, ["web", "-o", "../old.html"], { cwd: join(folder, "old"), encoding: "utf8" });
  assert.ok(status === 1 && stderr.includes("cargo update carom"), stderr);
});
