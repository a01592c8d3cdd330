// All of the package, for a script tag. It becomes the global `Carom`.
export * from "./element.js";
export * from "./index.js";
