// Makes each panic in a module a bare trap, so that Binaryen can drop the code that words them, and
// erases their source locations, with the builder's paths. `xtask/src/shrink.rs` calls it.
import { readFileSync, writeFileSync } from "node:fs";
import binaryen from "binaryen";

/** The start of a name in `core` or `alloc`, in either of Rust's manglings. */
const LIBRARY = /^(_ZN|_R[^C]*Cs[^_]+_)(4core|5alloc)/;
/** Those of their functions that never return. */
const PANIC = /4core9panicking|(_fail|_failed|\dpanic_already_\w+|capacity_overflow|handle_alloc_error)(17h\w+)?$/;
const LOCATION_BYTES = 16;

/** A `Location` is four words: the address and length of a path that ends in a zero, a line and a column. */
function eraseLocations(wasm) {
  const module = binaryen.readBinary(wasm);
  const { offset, data } = module.getDataSegmentInfo(module.getDataSegment(".rodata"));
  const constants = Buffer.from(data);
  const inFile = wasm.subarray(wasm.indexOf(constants));
  for (let at = 0; at + LOCATION_BYTES <= constants.length; at += 4) {
    const [start, length] = [constants.readUInt32LE(at) - offset, constants.readUInt32LE(at + 4)];
    if (start < 0 || !/^[^\0]+\.rs\0$/.test(constants.toString("latin1", start, start + length + 1))) continue;
    inFile.fill(0, start, start + length).fill(0, at, at + LOCATION_BYTES);
  }
}

const [from, to] = process.argv.slice(2);
const wasm = readFileSync(from);
eraseLocations(wasm);
const module = binaryen.readBinary(wasm);
const functions = Array.from({ length: module.getNumFunctions() }, (_, n) => module.getFunctionByIndex(n));
const name = (each) => binaryen.getFunctionInfo(each).name;
const panics = functions.filter((each) => LIBRARY.test(name(each)) && PANIC.test(name(each)));
// Every panic passes through this one. If it were missed, it would read a location that is gone.
if (!panics.some((each) => name(each).includes("9panic_fmt"))) {
  throw new Error(`${from} has no function named as core::panicking::panic_fmt; was it stripped of its names?`);
}
for (const each of panics) binaryen.Function.setBody(each, module.unreachable());
binaryen.setDebugInfo(true);
writeFileSync(to, module.emitBinary());
