// The script of a page whose wasm is packed by context mixing. It brings a decoder.
import { unpackMixed } from "./mixed.js";
import { start } from "./page.js";

start(unpackMixed);
