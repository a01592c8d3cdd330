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

for (const name of ["scene", "smooth-scene", "chase", "breakout"]) {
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
