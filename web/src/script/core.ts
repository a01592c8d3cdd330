import base64 from "wasm:script";
import { Bridge } from "../bridge.js";
import { encode, fromBase64 } from "../bytes.js";
import type { World } from "./world.js";

/** The functions of `web/wasm/script`. Each takes a handle, an operation and up to six numbers. */
type Subject = "world" | "body" | "joint" | "game" | "step";
type Exports = Record<Subject, (...numbers: number[]) => void> & { memory: WebAssembly.Memory; release(handle: number): void };

export const bridge = new Bridge();
export const hooks: {
  /** What a game's loop calls for each step. It says whether all went well. */
  update(): boolean;
  /** During that, where worlds note that they were stepped. */
  stepped?: World[];
} = { update: () => false, stepped: undefined };
let exports: Exports | undefined;
let answer: number[] = [];
let handles = 0;
const litter = new FinalizationRegistry<number>((handle) => exports?.release(handle));

function load(): Exports {
  const carom = {
    ...bridge.imports,
    answer: (at: number, count: number): void => void (answer = Array.from(bridge.numbers(at, count))),
    update: (): boolean => hooks.update(),
  };
  const loaded = new WebAssembly.Instance(new WebAssembly.Module(fromBase64(base64)), { carom }).exports as Exports;
  bridge.memory = loaded.memory;
  return loaded;
}

/** Does something in wasm, and gives its answer. What is left out arrives as NaN. */
export function ask(subject: Subject, handle: number, operation: number, ...numbers: readonly number[]): number[] {
  bridge.call(() => (exports ??= load())[subject](handle, operation, ...numbers));
  return answer;
}

/** Offers numbers, and a text after them. */
export function offerWithText(numbers: readonly number[], text: string): void {
  const [head, tail] = [new Uint8Array(new Float64Array(numbers).buffer), encode(text)];
  const bytes = new Uint8Array(head.length + tail.length);
  bytes.set(head);
  bytes.set(tail, head.length);
  bridge.offer(bytes);
}

/** A new handle, whose memory is freed once its owner has been collected. */
export function handleFor(owner: object): number {
  litter.register(owner, ++handles);
  return handles;
}
