// The script of a page that has a module packed as xz: the rigid player, or the typesetter beside any player.
import { unpackMixed } from "./mixed.js";
import { start } from "./page.js";
import { unpackXz } from "./xz.js";

/** How an xz file starts, in base64. */
const XZ_MAGIC = "/Td6WF";

start((text) => (text.startsWith(XZ_MAGIC) ? unpackXz(text) : unpackMixed(text)));
