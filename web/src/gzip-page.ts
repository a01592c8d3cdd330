// The script of a page whose wasm is gzipped, which the browser unpacks.
// The GIF encoder has little in common with the rest, so it goes first, where it parts nothing that gzip could match.
import "./save.js";
import { unpack } from "./bytes.js";
import { start } from "./page.js";

start(unpack);
