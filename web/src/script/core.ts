import base64 from "wasm:script";
import { Bridge } from "../bridge.js";
import { fromBase64 } from "../bytes.js";
import type { BodyOperation, JointOperation, KitOperation, QueryOperation, WorldOperation } from "../boundary.js";
import { withText } from "./offers.js";
import type { World } from "./world.js";

/** The functions of `web/wasm/script`. Each takes a handle, an operation and up to six numbers. */
interface Operations {
  world: WorldOperation;
  body: BodyOperation;
  joint: JointOperation;
  query: QueryOperation;
  kit: KitOperation;
}
type Exports = Record<keyof Operations, (...numbers: number[]) => void> & { memory: WebAssembly.Memory; release(handle: number): void };

export const bridge = new Bridge();
/** While a game is updated, each world tells `onStep` that it is about to be stepped. */
export const hooks: { onStep?(world: World): void } = {};
let exports: Exports | undefined;
let answer: number[] = [];
let handles = 0;
const litter = new FinalizationRegistry<number>((handle) => exports?.release(handle));

function takeAnswer(at: number, count: number): void {
  // `Array.from` is several times slower, for the two numbers that most answers have.
  const numbers = bridge.numbers(at, count);
  answer = [];
  for (let n = 0; n < count; n++) answer.push(numbers[n]);
}

function load(): Exports {
  const carom = { ...bridge.imports, answer: takeAnswer };
  const loaded = new WebAssembly.Instance(new WebAssembly.Module(fromBase64(base64)), { carom }).exports as Exports;
  bridge.memory = loaded.memory;
  return loaded;
}

/** Does something in wasm, and gives its answer. What is left out arrives as NaN. */
export function ask<S extends keyof Operations>(subject: S, handle: number, operation: Operations[S], ...numbers: readonly number[]): number[] {
  bridge.call(() => (exports ??= load())[subject](handle, operation, ...numbers));
  return answer;
}

/** Offers numbers, and a text after them. */
export const offerWithText = (numbers: readonly number[], text: string): void => bridge.offer(withText(numbers, text));

/** A new handle, whose memory is freed once its owner has been collected. */
export function handleFor(owner: object): number {
  litter.register(owner, ++handles, owner);
  return handles;
}

/** Frees that memory now. */
export function release(owner: { readonly handle: number }): void {
  if (litter.unregister(owner)) exports?.release(owner.handle);
}
