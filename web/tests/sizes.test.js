// Gzipped sizes. None may grow past its ceiling.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { carom, folder, root } from "./harness.js";

for (const demo of ["gravity", "skate"]) carom("export", demo, "-o", `${demo}.html`);
const player = (name) => join(root, "crates/cli/player", name);
const SIZES = [
  { name: "chase, as wasm and script", files: [player("chase.wasm"), player("page.js")], ceiling: 110, goal: 80 },
  { name: "the scene player", files: [player("scene.wasm"), player("page.js")], ceiling: 268, goal: 150 },
  { name: "the exported gravity page", files: [join(folder, "gravity.html")], ceiling: 220, goal: 220 },
  { name: "the exported skate page", files: [join(folder, "skate.html")], ceiling: 360, goal: 300 },
];

test("no module names a folder of the machine that built it", () => {
  const modules = [join(root, "crates/cli/player"), join(root, "target/wasm/wasm32-unknown-unknown/release")].flatMap((place) =>
    readdirSync(place).filter((name) => name.endsWith(".wasm")).map((name) => join(place, name)));
  assert.ok(modules.length >= 10);
  for (const module of modules) {
    const text = readFileSync(module, "latin1");
    for (const path of [`${root}/`, `${homedir()}/.`, "registry/src"]) assert.ok(!text.includes(path), `${module} has ${path}`);
  }
});

for (const { name, files, ceiling, goal } of SIZES) {
  test(`${name} is under ${ceiling} kB`, (t) => {
    const size = files.reduce((sum, file) => sum + gzipSync(readFileSync(file), { level: 9 }).length, 0) / 1000;
    t.diagnostic(`it is ${size.toFixed(1)} kB, and the goal is ${goal}`);
    assert.ok(size <= ceiling);
  });
}
