// Makes a wasm module as small as it can be sent. Binaryen takes 4% off it, and Zopfli 5% off its gzip.
import { execFileSync } from "node:child_process";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { gzipSync } from "node:zlib";
import { gzipAsync } from "@gfx/zopfli";

const WASM_OPT = createRequire(import.meta.url).resolve("binaryen/bin/wasm-opt");
/** Functions of like names have like code, which compresses better side by side. */
const PASSES = ["-Oz", "--reorder-functions-by-name", "--strip-debug", "--strip-producers", "--strip-target-features"];

const changed = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** A module and its gzip. To be `thorough` takes many seconds, so the result is kept beside the module. */
export async function shrunk(path, thorough) {
  if (!thorough) return { wasm: readFileSync(path), gzipped: gzipSync(readFileSync(path), { level: 9 }) };
  const [small, packed] = [`${path}.small`, `${path}.small.gz`];
  if (changed(packed) < changed(path)) {
    execFileSync(process.execPath, [WASM_OPT, ...PASSES, path, "-o", small]);
    writeFileSync(packed, await gzipAsync(readFileSync(small), { numiterations: 2, blocksplittingmax: 0 }));
  }
  return { wasm: readFileSync(small), gzipped: readFileSync(packed) };
}
