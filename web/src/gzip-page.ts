// The script of a page whose wasm is gzipped, which the browser unpacks.
import { unpack } from "./bytes.js";
import { start } from "./page.js";

start(unpack);
