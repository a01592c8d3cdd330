// `carom/tiled`, in Node and in a page. `crates/carom/tests/games/tiled.rs` has the format's cases.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { Headless, World } from "carom";
import { TiledMap } from "carom/tiled";
import { carom, folder, launch, pixel, root, serve, visit, withPackage, write } from "./harness.js";

// Its one tile is red on the left and blue on the right.
mkdirSync(join(folder, "maps"));
const half = (x, fill) => `[[body]]\nrect = [4, 8]\nposition = [${x}, 4]\nfill = "${fill}"\n`;
carom("render", write("tile.toml", `size = [8, 8]\n${half(2, "red")}${half(6, "blue")}`), "-o", "tile.png");
write("maps/set.tsx", '<tileset name="set" tilewidth="8" tileheight="8"><image source="../tile.png"/></tileset>');
const MAP = `<map version="1.10" orientation="orthogonal" width="3" height="2" tilewidth="8" tileheight="8" backgroundcolor="#102030">
  <tileset firstgid="1" source="set.tsx"/>
  <layer name="Ground" width="3" height="2"><data encoding="csv">0,0,0,1,${2 ** 31 + 1},0</data></layer>
  <objectgroup><object name="start" x="5.5" y="2"><point/><properties><property name="lives" type="int" value="3"/></properties></object></objectgroup>
</map>`;
const path = join(folder, write("maps/level.tmx", MAP));

test("a map opens in Node, with its outlines and objects, and its game is recorded", async () => {
  const map = await TiledMap.open(path, { read: readFile, solid: ["Ground"] });
  const [{ center, properties }] = map.find("start");
  assert.deepEqual([map.area, map.background, center, properties], [[0, 0, 24, 16], "#102030ff", { x: 5.5, y: 2 }, { lives: "3" }]);
  const world = new World();
  map.bodies.forEach((body) => world.add(body));
  assert.equal(Math.round(world.query().firstHit(center, [5.5, 99]).distance), 6);
  assert.match(new Headless({ draw: (context, frame) => map.draw(context, frame) }, { record: true }).advance(1).recording, /hash/);

  await assert.rejects(TiledMap.open(path, { read: readFile, solid: ["Walls"] }), /no layer `Walls`/);
  await assert.rejects(TiledMap.open(join(folder, write("lost.tmx", MAP)), { read: readFile }), /can't read .*set\.tsx: ENOENT/);
  await assert.rejects(TiledMap.open(join(folder, write("maps/cut.tmx", MAP.replace(",0<", "<"))), { read: readFile }), /another number of cells/);
});

test("a map is drawn in a page, under the context's transform", async (t) => {
  const [browser, server] = [await launch(), await serve(folder)];
  write("tiled.js", readFileSync(join(root, "web/dist/tiled.js")));
  const script = `import { TiledMap } from "./tiled.js";
    const map = await TiledMap.open("maps/level.tmx");
    Carom.run(document.querySelector("canvas"), () => ({ settings: { pixelArt: true }, draw(context, frame) { context.scale(10, 10); map.draw(context, frame); window.drawn = true; } }));`;
  const page = await visit(t, browser, `${server.base}/${withPackage(`<canvas></canvas><script type="module">${script}</script>`)}`);
  t.after(() => browser.close());
  await page.waitForFunction(() => window.drawn);
  const colors = await Promise.all([39, 40, 119, 120, 160].map((x) => pixel(page.locator("canvas"), x, 100)));
  assert.deepEqual(colors, [[255, 0, 0, 255], [0, 0, 255, 255], [0, 0, 255, 255], [255, 0, 0, 255], [0, 0, 0, 0]]);
});
