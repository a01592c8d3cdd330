// Plays an exported page. `crates/cli/src/web/page.rs` writes what it reads.
import { type Bytes, encode, fromBase64, unpack } from "./bytes.js";
import { notice, overrides, parseSeed, Player } from "./player.js";
import { FileCache } from "./files.js";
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

const show = (error: Error): void => document.body.append(notice(error));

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
  if (math) cache.typeset = await typesetter(await unpackWasm(math));
  // A game may read a file long after it starts, when it can't be started again.
  const names = Object.keys({ ...files, ...texts });
  const pictures = names.filter((name) => /\.(png|jpe?g)$/i.test(name));
  await Promise.all([...names.map((name) => cache.load(name, false)), ...pictures.map((name) => cache.load(name, true))]);

  const options = { seed, record: query.has("record"), onError: show };
  const player = (await Player.load(await WebAssembly.compile(await unpackWasm(wasm)), cache, options))();
  player.painter.paper = paper;
  // A page with no bars has its scene's background, which the address may have changed.
  if (!paper) player.painter.surround = document.body;
  document.querySelector("main")!.append(...player.elements);
  document.title = player.instance.title || document.title;
  // Within another page, it waits to be clicked.
  if (window === top) player.canvas.focus();
  if (player.instance.recording) offerRecording(player);
  return player;
}

function offerRecording(player: Player): void {
  const link = Object.assign(document.createElement("a"), { textContent: "Save the recording", download: "play.jsonl", href: "#" });
  link.onclick = (): void => void (link.href = URL.createObjectURL(new Blob([player.recording])));
  document.body.append(link);
}

export function start(unpackWasm: typeof unpack): void {
  const started = play(JSON.parse(document.querySelector("#payload")!.textContent) as Payload, unpackWasm);
  started.catch(show);
  // For the console, and for tests.
  Object.assign(window, { carom: started });
}
