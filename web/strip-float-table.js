// Takes out of a module the table of powers of five that `f64::from_str` has: 10 kB that nothing compresses.
// It serves only the Eisel–Lemire method, which may give up on any number, and Rust then finds the same bits
// by long arithmetic. So that method is made always to give up. `xtask/src/shrink.rs` calls this, on a module with names.
import { readFileSync, writeFileSync } from "node:fs";
import binaryen from "binaryen";

const METHOD = /6lemire13compute_float/;
/** Where to put its answer, a power of ten and the digits. The answer is 16 bytes, and a negative exponent gives up. */
const PARAMETERS = binaryen.createType([binaryen.i32, binaryen.i64, binaryen.i64]);
/** The table has 128 bits of each power from 5⁻³⁴² to 5³⁰⁸. These are the first 64. */
const TABLE_START = Buffer.from(BigUint64Array.of(0xeef453d6923bd65an).buffer);
const TABLE_BYTES = 651 * 16;

/** The smaller module, unless this one has no such table, or reads it in some other way. */
function withoutTable(wasm) {
  if (!wasm.includes(TABLE_START)) return undefined;
  const module = binaryen.readBinary(wasm);
  const functions = Array.from({ length: module.getNumFunctions() }, (_, n) => module.getFunctionByIndex(n));
  for (const each of functions) {
    const { name, params, results } = binaryen.getFunctionInfo(each);
    if (!METHOD.test(name) || params !== PARAMETERS || results !== binaryen.none) continue;
    binaryen.Function.setBody(each, module.memory.fill(module.local.get(0, binaryen.i32), module.i32.const(0xff), module.i32.const(16)));
  }
  const { offset, data } = module.getDataSegmentInfo(module.getDataSegment(".rodata"));
  const constants = Buffer.from(data);
  const place = constants.indexOf(TABLE_START);
  const isInTable = ([, address]) => address >= offset + place && address < offset + place + TABLE_BYTES;
  if (place < 0 || [...module.emitText().matchAll(/(?:i32\.const |offset=)(\d{5,})/g)].some(isInTable)) return undefined;
  binaryen.setDebugInfo(true);
  const smaller = Buffer.from(module.emitBinary());
  const start = smaller.indexOf(constants) + place;
  return smaller.fill(0, start, start + TABLE_BYTES);
}

const file = process.argv[2];
const smaller = withoutTable(readFileSync(file));
if (smaller) writeFileSync(file, smaller);
