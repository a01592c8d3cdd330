// What `xtask/src/shrink.rs` does to the modules of exported pages.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { build } from "esbuild";
import { folder, onDisk, root } from "./harness.js";

const player = (name) => readFileSync(join(root, "crates/cli/player", name));
const contents = ["mixed", "instance"].map((name) => `export * from "./${name}.ts";`).join("");
await build({
  stdin: { contents, resolveDir: join(root, "web/src") }, bundle: true, outfile: join(folder, "inner.mjs"), format: "esm", loader: { ".wasm": "base64" },
  alias: { "wasm:unpack-small": join(root, "target/wasm/wasm32-unknown-unknown/release/unpack-small.wasm") },
});
const { GameInstance, unpackMixed } = await import(onDisk("inner.mjs"));

for (const name of ["scene", "smooth-scene", "chase", "breakout", "cavern"]) {
  test(`${name} unpacks to the same bytes, and names no source file`, async () => {
    const wasm = player(`${name}.wasm`);
    assert.ok(wasm.equals(await unpackMixed(player(`${name}.wasm.cm`).toString("base64"))));
    assert.doesNotMatch(wasm.toString("latin1"), /src[/\\][\w/\\]+\.rs/);
  });
}

test("a panic with no message is still a clear error", async () => {
  const game = await GameInstance.load(await WebAssembly.compile(player("chase.wasm")), () => undefined);
  game.start(1n, false);
  assert.throws(() => game.sound(2 ** 30), /Carom crashed/);
});

test("with no table of powers, a player reads long numbers to the same bits", async () => {
  const numbers = ["0.1000000000000000055511151231257827", "123.45678901234567", "2.2250738585072011e-308", "9007199254740993e-14", "5e-324", "1.00000000000000011102230246251565404236316680908203126"];
  const scene = `[variables]\n${numbers.map((number, n) => `n${n} = ${number}`).join("\n")}`;
  const wasm = player("smooth-scene.wasm");
  const game = await GameInstance.load(await WebAssembly.compile(wasm), (name) => Buffer.from(name === "carom:scene" ? scene : ""));
  game.start(1n, false);
  assert.deepEqual(numbers.map((_, n) => game.get(`n${n}`)), numbers.map(Number));
  assert.ok(!wasm.includes(Buffer.from(BigUint64Array.of(0xeef453d6923bd65an).buffer)), "the table of 5⁻³⁴² and on is gone");
});
