// Names a module's functions so that, sorted by name, each follows the one that its code is most like. A compressor
// then finds the likeness within its window. `xtask/src/shrink.rs` calls it, on a module that has no names.
import { appendFileSync, readFileSync } from "node:fs";

/** Code is compared by its runs of so many bytes. */
const RUN = 6;
/** How much a run still counts for, with each function that has come since it was last used. */
const FADING = 0.95;
/** A run that more functions than this have says nothing of which are alike. */
const COMMON = 60;
const CODE_SECTION = 10;

const leb = (number) => (number < 128 ? [number] : [128 | (number & 127), ...leb(number >>> 7)]);
const sized = (bytes) => [...leb(bytes.length), ...bytes];

function bodies(wasm) {
  let at = 8;
  const number = () => (wasm[at] < 128 ? wasm[at++] : (wasm[at++] & 127) + 128 * number());
  const skip = (length) => wasm.subarray(at, (at += length));
  while (wasm[at++] !== CODE_SECTION) skip(number());
  number();
  return Array.from({ length: number() }, () => skip(number()));
}

/** A greedy tour: the next function is the one with the largest share of its runs in those just before it. */
function order(bodies) {
  const runs = bodies.map((body) => new Set(Array.from(body.subarray(RUN - 1), (_, at) => body.toString("latin1", at, at + RUN))));
  const users = new Map();
  runs.forEach((own, n) => own.forEach((run) => users.get(run)?.push(n) ?? users.set(run, [n])));
  const [left, tour, likeness] = [new Set(bodies.keys()), [], new Float64Array(bodies.length)];
  while (left.size > 0) {
    const next = [...left].reduce((best, n) => (likeness[n] > likeness[best] ? n : best));
    left.delete(next);
    tour.push(next);
    likeness.forEach((share, n) => (likeness[n] = FADING * share));
    for (const sharers of [...runs[next]].map((run) => users.get(run)).filter(({ length }) => length <= COMMON)) {
      for (const n of sharers) likeness[n] += 1 / sharers.length / Math.sqrt(runs[n].size);
    }
  }
  return tour;
}

const file = process.argv[2];
const wasm = readFileSync(file);
const imported = WebAssembly.Module.imports(new WebAssembly.Module(wasm)).filter(({ kind }) => kind === "function").length;
const places = order(bodies(wasm)).map((n, place) => [imported + n, place]).sort(([a], [b]) => a - b);
const names = places.flatMap(([index, place]) => [...leb(index), ...sized(Buffer.from(`${place}`.padStart(6, "0")))]);
appendFileSync(file, Buffer.from([0, ...sized([...sized(Buffer.from("name")), 1, ...sized([...leb(places.length), ...names])])]));
