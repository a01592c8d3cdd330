// The script of a page whose wasm is packed as xz. It brings a decoder.
import { start } from "./page.js";
import { unpackXz } from "./xz.js";

start(unpackXz);
