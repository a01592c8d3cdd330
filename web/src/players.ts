// The wasm that plays scenes. Each of the larger players is a file apart, fetched when a scene needs it.
import packed from "wasm:scene.gz";
import { unpack } from "./bytes.js";

/** Whether this is built for a script tag, which can't import from a page on disk. `build.js` sets it. */
declare const AS_SCRIPT: boolean;

/** The cargo feature that a larger player has. */
type Feature = "smooth" | "rigid";

const home = AS_SCRIPT ? (document.currentScript as HTMLScriptElement).src : "";
let light: Promise<WebAssembly.Module> | undefined;
const larger: Partial<Record<Feature, Promise<WebAssembly.Module>>> = {};

async function fetchPlayer(feature: Feature): Promise<string> {
  if (AS_SCRIPT) {
    await new Promise((onload, onerror) => {
      const src = new URL(`${feature}-player.js`, home || document.baseURI);
      document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
    });
  } else {
    // A bundler follows only the names that are written out.
    await (feature === "smooth" ? import("./smooth-player.js") : import("./rigid-player.js"));
  }
  return feature === "smooth" ? globalThis.caromSmoothPlayer : globalThis.caromRigidPlayer;
}

function missing(feature: Feature): never {
  larger[feature] = undefined;
  throw new Error(`this scene needs ${feature}-player.js, which should be beside Carom's script but can't be fetched`);
}

/** Starts a scene with the light player, or if that refuses it for want of a feature, with the one that has it. */
export async function withPlayer<T>(start: (module: WebAssembly.Module) => Promise<T>): Promise<T> {
  try {
    return await start(await (light ??= unpack(packed).then(WebAssembly.compile)));
  } catch (error) {
    const feature = /cargo feature `(smooth|rigid)`/.exec((error as Error).message)?.[1] as Feature | undefined;
    if (!feature) throw error;
    return start(await (larger[feature] ??= fetchPlayer(feature).then(unpack, () => missing(feature)).then(WebAssembly.compile)));
  }
}
