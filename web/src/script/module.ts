// The one instance of `web/wasm/game`, which all of a page's games share.
import base64 from "wasm:game-small";
import type { StepOperation } from "../boundary.js";
import { Bridge } from "../bridge.js";
import { fromBase64 } from "../bytes.js";
import type { Imports, RuntimeExports } from "../runtime.js";

export interface Exports extends RuntimeExports {
  open(number: number, replays: boolean): number;
  close(number: number): void;
  ask_step(operation: StepOperation, ...numbers: number[]): void;
  keep_samples(rate: number): number;
}

export const bridge = new Bridge();
/** `runtime.ts` adds what a game needs. */
export const imports: Imports = { answer: (at, count) => (answer = Array.from(bridge.numbers(at, count))) };
let exports: Exports | undefined;
let answer: number[] = [];

export function wasm(): Exports {
  exports ??= new WebAssembly.Instance(new WebAssembly.Module(fromBase64(base64)), { carom: imports }).exports as unknown as Exports;
  bridge.memory = exports.memory;
  return exports;
}

/** Asks something of the step that is being taken. */
export function askStep(operation: StepOperation, ...numbers: readonly number[]): number[] {
  bridge.call(() => wasm().ask_step(operation, ...numbers));
  return answer;
}
