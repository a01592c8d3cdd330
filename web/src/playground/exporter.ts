// Calls the module `web/wasm/rigid/src/exporter.rs`, in a worker.
import { Bridge } from "../bridge.js";
import type { Bytes } from "../bytes.js";
import { offerFile } from "../instance.js";
import { Runtime } from "../runtime.js";
import { filesOf, type Supplier } from "./source.js";

/** In bytes. */
const LARGEST = 256_000_000;

export interface Exporter {
  memory: WebAssembly.Memory;
  page(): void;
  trace(seconds: number): void;
}

/** The file that `write` has it make of a scene, with a text on offer. */
export async function exported(scene: string, page: Supplier, type: string, offered: string, write: (exporter: Exporter) => void): Promise<Blob> {
  const [module, cache] = await Promise.all([page.wasm("exporter").then(WebAssembly.compile), filesOf(scene, page)]);
  return cache.supply(async () => {
    const [bridge, pieces] = [new Bridge(), [] as Bytes[]];
    let size = 0;
    const carom = {
      ...Runtime.imports(bridge),
      offer_file: offerFile(bridge, cache.files),
      warn: (at: number, length: number): void => page.warn(bridge.text(at, length)),
      append: (at: number, length: number): boolean => (size += length) <= LARGEST && pieces.push(bridge.bytes(at, length).slice()) > 0,
    };
    const exporter = (await WebAssembly.instantiate(module, { carom })).exports as unknown as Exporter;
    bridge.memory = exporter.memory;
    bridge.offer(offered);
    bridge.call(() => write(exporter));
    return new Blob(pieces, { type });
  });
}
