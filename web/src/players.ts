// The wasm that plays scenes. The one with the rigid solver and the sound decoders is a file apart, fetched when a scene needs it,
// and so is the typesetter.
import packed from "wasm:smooth-scene.xz";
import { type Typeset, typesetter } from "./math.js";
import { needsRigidPlayer } from "./player.js";
import { unpackXz } from "./xz.js";

/** Whether this is built for a script tag, which can't import from a page on disk. `build.js` sets it. */
declare const AS_SCRIPT: boolean;

/** Its own address, if it is a plain script. Loaded as a module, it can import after all. */
const home = AS_SCRIPT ? (document.currentScript as HTMLScriptElement | null)?.src : undefined;
let exact: Promise<WebAssembly.Module> | undefined;
let rigid: Promise<WebAssembly.Module> | undefined;
let math: Promise<Typeset> | undefined;

const addScript = (name: string): Promise<unknown> =>
  new Promise((onload, onerror) => {
    const src = new URL(name, home || document.baseURI);
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  });

const missing = (name: string): Error => new Error(`this scene needs ${name}, which should be beside Carom's script but can't be fetched`);

async function fetchRigid(): Promise<WebAssembly.Module> {
  // A bundler must see the name in the import itself.
  await (home !== undefined ? addScript("rigid-player.js") : import("./rigid-player.js")).catch(() => {
    rigid = undefined;
    throw missing("rigid-player.js");
  });
  return WebAssembly.compile(await unpackXz(globalThis.caromRigidPlayer));
}

async function fetchMath(): Promise<Typeset> {
  await (home !== undefined ? addScript("math-typesetter.js") : import("./math-typesetter.js")).catch(() => {
    math = undefined;
    throw missing("math-typesetter.js");
  });
  return typesetter(await WebAssembly.compile(await unpackXz(globalThis.caromMathTypesetter)));
}

/** The typesetter, which all the page's scenes share. */
export const sharedTypesetter = (): Promise<Typeset> => (math ??= fetchMath());

/** Starts a scene with the player that is built in, or if that refuses its solver or its sound files, with the rigid one. */
export async function withPlayer<T>(start: (module: WebAssembly.Module) => Promise<T>): Promise<T> {
  try {
    return await start(await (exact ??= unpackXz(packed).then(WebAssembly.compile)));
  } catch (error) {
    if (!needsRigidPlayer(error as Error)) throw error;
    return start(await (rigid ??= fetchRigid()));
  }
}
