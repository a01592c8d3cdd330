/** A wasm module in base64, which `build.js` puts here. */
declare module "wasm:*" {
  const base64: string;
  export default base64;
}

/** The whole script of the playground's worker. */
declare module "worker:*" {
  const script: string;
  export default script;
}

/** A stylesheet's text, which `build.js` has made small. */
declare module "*.css" {
  const rules: string;
  export default rules;
}
