// The wasm that plays scenes. The one with the rigid solver and the sound decoders is a file apart, fetched when a scene needs it.
import packed from "wasm:smooth-scene.xz";
import { unpackXz } from "./xz.js";

/** Whether this is built for a script tag, which can't import from a page on disk. `build.js` sets it. */
declare const AS_SCRIPT: boolean;

const home = AS_SCRIPT ? (document.currentScript as HTMLScriptElement).src : "";
let exact: Promise<WebAssembly.Module> | undefined;
let rigid: Promise<WebAssembly.Module> | undefined;

async function fetchRigid(): Promise<string> {
  if (AS_SCRIPT) {
    await new Promise((onload, onerror) => {
      const src = new URL("rigid-player.js", home || document.baseURI);
      document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
    });
  } else {
    await import("./rigid-player.js");
  }
  return globalThis.caromRigidPlayer;
}

function missing(): never {
  rigid = undefined;
  throw new Error("this scene needs rigid-player.js, which should be beside Carom's script but can't be fetched");
}

/** Starts a scene with the player that is built in, or if that refuses its solver or its sound files, with the rigid one. */
export async function withPlayer<T>(start: (module: WebAssembly.Module) => Promise<T>): Promise<T> {
  try {
    return await start(await (exact ??= unpackXz(packed).then(WebAssembly.compile)));
  } catch (error) {
    if (!/cargo feature `(rigid|sound-files)`/.test((error as Error).message)) throw error;
    return start(await (rigid ??= fetchRigid().then(unpackXz, missing).then(WebAssembly.compile)));
  }
}
