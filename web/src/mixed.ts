import decoder from "wasm:unpack-small";
import { type Bytes, fromBase64 } from "./bytes.js";

/** What `web/wasm/unpack` exports. */
interface Exports {
  memory: WebAssembly.Memory;
  reserve(length: number): number;
  unpack(at: number, length: number): number;
}

/** The bytes of a `.cm` file of `xtask/pack`, which is given in base64. */
export function unpackMixed(text: string): Promise<Bytes> {
  // On rare loads WebKit traps in the decoder, on bytes that it otherwise unpacks.
  return decode(text).catch(() => decode(text));
}

async function decode(text: string): Promise<Bytes> {
  const { instance } = await WebAssembly.instantiate(fromBase64(decoder));
  const { memory, reserve, unpack } = instance.exports as unknown as Exports;
  const packed = fromBase64(text);
  const from = reserve(packed.length);
  new Uint8Array(memory.buffer).set(packed, from);
  const to = unpack(from, packed.length);
  return new Uint8Array(memory.buffer, to, new DataView(packed.buffer).getUint32(0, true));
}
