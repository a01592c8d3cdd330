// This is loaded both as a module and as a plain script, so it hands its wasm over in a global.
import packed from "wasm:math.xz";

declare global {
  var caromMathTypesetter: string;
}

globalThis.caromMathTypesetter = packed;
