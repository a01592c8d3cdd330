// Fetches all that a `<carom-scene>` needs.
import { type Bytes, encode } from "./bytes.js";
import { FileCache } from "./files.js";
import type { HostOptions } from "./host.js";
import { MATH } from "./math.js";
import { overrides, parseSeed, Player } from "./player.js";
import { sharedTypesetter, withPlayer } from "./players.js";

/** A file, and the address that it came from in the end. */
async function download(address: URL): Promise<[Bytes, string]> {
  const response = await fetch(address).catch(() => {
    throw new Error(`can't fetch ${address}${address.protocol === "file:" ? ": a page on disk can't read files, so serve it or write the scene inline" : ""}`);
  });
  if (!response.ok) throw new Error(`can't fetch ${address}: the server says ${response.status}`);
  return [new Uint8Array(await response.arrayBuffer()), response.url || address.href];
}

/** What starts the element's scene, unless that is no longer wanted by the time it can be read. */
export async function loadScene(element: HTMLElement, isWanted: () => boolean): Promise<((options: HostOptions) => Player) | undefined> {
  // Attributes that are set together are read together.
  await Promise.resolve();
  // Until the page is parsed, its text may be cut short.
  if (document.readyState === "loading") await new Promise((parsed) => addEventListener("DOMContentLoaded", parsed, { once: true }));
  if (!isWanted()) return;
  const source = element.getAttribute("src");
  const [scene, home] = source ? await download(new URL(source, document.baseURI)) : [encode(element.textContent), document.baseURI];
  const seed = parseSeed(element.getAttribute("seed"));
  const start = { seed, record: element.hasAttribute("record"), overrides: overrides(seed, element.getAttribute("theme")) };
  const given = new Map([["carom:scene", scene], ["carom:set", encode(start.overrides)]]);
  const path = (name: string): string => name.split("/").map(encodeURIComponent).join("/");
  const cache: FileCache = new FileCache(async (name) => {
    if (!name.startsWith(MATH)) return given.get(name) ?? (await download(new URL(path(name), home)))[0];
    const typeset = await sharedTypesetter().catch((error: Error) => () => encode(`!${error.message}`));
    cache.typeset = typeset;
    return typeset(name.slice(MATH.length));
  });
  await Promise.all([...given.keys()].map((name) => cache.load(name, false)));
  return withPlayer((module) => Player.load(module, cache, start));
}
