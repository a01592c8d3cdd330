// Calls the typesetter's module, which is `web/wasm/math`.
import { Bridge } from "./bridge.js";
import { type Bytes, encode } from "./bytes.js";

/** A game asks for a formula's outlines as the file with this before its TeX. */
export const MATH = "carom:math:";

/** Gives a formula's outlines, or `!` and what is wrong with it. */
export type Typeset = (tex: string) => Bytes;

interface Exports {
  memory: WebAssembly.Memory;
  outlines(): void;
}

export function typesetter(module: WebAssembly.Module): Typeset {
  const bridge = new Bridge();
  let exports: Exports | undefined;
  let text: Bytes;
  const answer = (at: number, length: number): unknown => (text = bridge.bytes(at, length).slice());
  return (tex) => {
    exports ??= new WebAssembly.Instance(module, { carom: { ...bridge.imports, answer } }).exports as unknown as Exports;
    bridge.memory = exports.memory;
    bridge.offer(tex);
    try {
      exports.outlines();
      return text;
    } catch {
      // An instance that has trapped can't be trusted again.
      exports = undefined;
      return encode("!it is too much for the typesetter");
    }
  };
}
