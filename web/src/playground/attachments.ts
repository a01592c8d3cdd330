// The pictures, fonts and sounds that have been given to the playground.
import { createStore, get, set, type UseStore } from "idb-keyval";
import { type Bytes, fromBase64, toBase64 } from "../bytes.js";
import { uniqueName } from "../unique.js";
import type { Attachment, Work } from "./link.js";

/** A file of up to so many bytes goes in the link. */
const SMALL = 48_000;
export const LARGEST_FILE = 32_000_000;

let database: UseStore | undefined;
const large = (): UseStore => (database ??= createStore("carom-playground", "files"));

/** A scene may name a file within a folder, which a page isn't told of. */
const baseName = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

/** One that is no longer named stays, for an undo. */
export class Attachments {
  readonly #files = new Map<string, Attachment>();

  take({ files = {} }: Work): void {
    for (const [name, file] of Object.entries(files)) this.#files.set(name, file);
  }

  /** Gives the name that a scene is to call it by. */
  async add(file: File): Promise<string> {
    if (file.size > LARGEST_FILE) throw new Error(`${file.name} is larger than ${LARGEST_FILE / 1e6} MB, which is the most that the playground takes.`);
    const [name, bytes] = [file.name.replace(/["\\\p{Cc}]/gu, "_"), new Uint8Array(await file.arrayBuffer())];
    const key = uniqueName();
    if (bytes.length > SMALL) await set(key, bytes, large());
    this.#files.set(name, bytes.length > SMALL ? { key } : { data: toBase64(bytes) });
    return name;
  }

  namedIn(scene: string): Work["files"] {
    const named = [...this.#files].filter(([name]) => scene.includes(name));
    return named.length > 0 ? Object.fromEntries(named) : undefined;
  }
}

export async function bytesOf({ files = {} }: Work, path: string): Promise<Bytes> {
  const name = baseName(path);
  if (!Object.hasOwn(files, name)) throw new Error(`drop ${name} on this page, or choose it with Open`);
  const file = files[name];
  const bytes = "data" in file ? fromBase64(file.data) : await get<Bytes>(file.key, large());
  if (!bytes) throw new Error(`${name} was too large for the link; ask for it, and drop it on this page`);
  return bytes;
}

/** The names of the files that a link to it leaves behind. */
export const unlinked = ({ files = {} }: Work): string[] => Object.keys(files).filter((name) => !("data" in files[name]));
