// Plays an exported page. `crates/export/src/page.rs` writes what it reads.
import { BAR_HEIGHT } from "./bar.js";
import { type Bytes, encode, fromBase64, unpack } from "./bytes.js";
import { notice, overrides, parseSeed, Player } from "./player.js";
import { FileCache } from "./files.js";
import { wantsStillness } from "./host.js";
import { typesetter } from "./math.js";

interface Payload {
  /** Packed, and in base64. */
  wasm: string;
  /** The typesetter, likewise, if a formula changes as it plays. */
  math?: string;
  /** Whether the player knows of themes. */
  themes: boolean;
  /** WOFF2 in base64. */
  font?: string;
  /** Gzip files in base64. */
  files: Record<string, string>;
  /** Files that are text. */
  texts: Record<string, string>;
  paper?: string;
}

const main = document.querySelector("main")!;

/** Gives the page its scene's background, which the address may have changed, and the bar an ink that shows on that. */
function surround(background: string): void {
  const [, green, , alpha] = background.match(/\w\w/g)?.map((byte) => parseInt(byte, 16)) ?? [];
  Object.assign(document.body.style, { background, color: green < 128 && alpha > 128 ? "#fff" : "#000" });
}

async function play({ wasm, math, themes, font, files, texts, paper }: Payload, unpackWasm: typeof unpack): Promise<Player> {
  if (font) document.fonts.add(await new FontFace("Inter", fromBase64(font)).load());
  const query = new URLSearchParams(location.search);
  const seed = parseSeed(query.get("seed"));
  if ("carom:set" in texts) texts["carom:set"] += overrides(seed, themes ? query.get("theme") : null);
  const cache = new FileCache(async (name): Promise<Bytes> => {
    if (Object.hasOwn(texts, name)) return encode(texts[name]);
    if (Object.hasOwn(files, name)) return unpack(files[name]);
    throw new Error("a game brings only what is in its `assets` folder");
  });
  if (math) cache.typeset = typesetter(await WebAssembly.compile(await unpackWasm(math)));
  // A game may read a file long after it starts, when it can't be started again.
  const names = Object.keys({ ...files, ...texts });
  const pictures = names.filter((name) => /\.(png|jpe?g)$/i.test(name));
  await Promise.all([...names.map((name) => cache.load(name, false)), ...pictures.map((name) => cache.load(name, true))]);

  const begin = await Player.load(await WebAssembly.compile(await unpackWasm(wasm)), cache, { seed, record: query.has("record"), overrides: texts["carom:set"] });
  const controls = query.get("controls") !== "0";
  const player = begin({
    paused: wantsStillness(),
    controls,
    screen: document.documentElement,
    onFrame: () => paper || surround(player.painter.background),
    onError: (error) => main.append(notice(error as Error, () => location.reload())),
  });
  player.painter.paper = paper;
  main.style.bottom = `${controls ? BAR_HEIGHT : 0}px`;
  main.append(...player.elements);
  player.canvas.ariaLabel = document.title = player.instance.status.title || document.title;
  // Within another page, it waits to be clicked. By itself it is all there is, so it needs no ring until the focus has left it.
  if (window === top) {
    player.canvas.focus();
    main.className = "alone";
    player.host.overlay.root.addEventListener("keyup", () => (main.className = ""));
  }
  return player;
}

export function start(unpackWasm: typeof unpack): void {
  const started = play(JSON.parse(document.querySelector("#payload")!.textContent) as Payload, unpackWasm);
  started.catch((error: Error) => main.append(notice(error)));
  // For the console, and for tests.
  Object.assign(window, { carom: started });
}
