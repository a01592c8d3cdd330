// What a worker is given of the page, and the files that it makes of that.
import { type Bytes, encode } from "../bytes.js";
import { FileCache } from "../files.js";
import { MATH, typesetter } from "../math.js";

/** The exporter asks for a part of the web player as the file with this before its name. */
const PART = "carom:part:";

/** A worker calls these on the page. */
export interface Supplier {
  part(name: string): Promise<Bytes>;
  wasm(name: string): Promise<Bytes>;
  attachment(name: string): Promise<Bytes>;
  /** Tells of something that stops nothing. */
  warn(message: string): void;
  /** Tells how much of a file has been made, from 0 to 1. */
  progress(share: number): void;
}

export async function filesOf(scene: string, page: Supplier): Promise<FileCache> {
  const given = new Map([["carom:scene", encode(scene)], ["carom:set", encode("")]]);
  const cache: FileCache = new FileCache(async (name) => {
    if (name.startsWith(PART)) return page.part(name.slice(PART.length));
    if (!name.startsWith(MATH)) return given.get(name) ?? page.attachment(name);
    cache.typeset = await page.wasm("math").then(WebAssembly.compile).then(typesetter, (error: Error) => () => encode(`!${error.message}`));
    return cache.typeset(name.slice(MATH.length));
  });
  await Promise.all([...given.keys()].map((name) => cache.load(name, false)));
  return cache;
}
