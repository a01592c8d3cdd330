// This is loaded both as a module and as a plain script, so it hands its wasm over in a global.
import packed from "wasm:smooth-scene.gz";

declare global {
  var caromSmoothPlayer: string;
}

globalThis.caromSmoothPlayer = packed;
