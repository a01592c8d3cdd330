/** A wasm module in base64, which `build.js` puts here. */
declare module "wasm:*" {
  const base64: string;
  export default base64;
}
