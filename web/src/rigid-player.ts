// This is loaded both as a module and as a plain script, so it hands its wasm over in a global.
import packed from "wasm:rigid-scene.xz";

declare global {
  var caromRigidPlayer: string;
}

globalThis.caromRigidPlayer = packed;
