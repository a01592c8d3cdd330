// Bundles the scripts with the wasm modules under the folder that is named. `cargo xtask player` calls it.
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { build } from "esbuild";
import { shrunk } from "./shrink.js";

const modules = resolve(process.argv[2]);
const built = (name) => join(modules, /script|rigid/.test(name) ? "release" : "web", `${name}.wasm`);
const player = "../crates/cli/player";
process.chdir(import.meta.dirname);

const players = {};
for (const name of ["scene", "smooth-scene", "rigid-scene", "chase", "breakout"]) players[name] = await shrunk(built(name), name !== "rigid-scene");

/** `import text from "wasm:scene.gz"` gives that module in base64, compressed if its name says so. */
const inline = (rigid) => ({
  name: "inline",
  setup(bundler) {
    bundler.onResolve({ filter: /^wasm:/ }, ({ path }) => ({ path: path.slice(5), namespace: "wasm" }));
    bundler.onLoad({ filter: /./, namespace: "wasm" }, ({ path }) => {
      const contents = path.endsWith(".gz") ? players[path.replace(".gz", "")].gzipped : readFileSync(built(rigid ? `rigid-${path}` : path));
      return { contents, loader: "base64" };
    });
  },
});

/** With `rigid`, worlds that are made in JavaScript have that solver. */
const bundle = (source, outfile, { rigid, ...options }) =>
  build({
    entryPoints: [source], outfile, absWorkingDir: import.meta.dirname, bundle: true, target: "es2022", plugins: [inline(rigid)],
    define: { AS_SCRIPT: String(!options.format) }, external: ["./rigid-player.js"], ...options,
  });

mkdirSync(player, { recursive: true });
// A packaged command has no checkout, and its schema quotes the manual.
cpSync("../docs", `${player}/docs`, { recursive: true });
await Promise.all([
  bundle("src/index.ts", "dist/index.js", { format: "esm" }),
  bundle("src/index.ts", "dist/rigid.js", { format: "esm", rigid: true }),
  bundle("src/element.ts", "dist/element.js", { format: "esm" }),
  bundle("src/global.ts", "dist/carom.js", { minify: true, globalName: "Carom" }),
  bundle("src/global.ts", "dist/carom-rigid.js", { minify: true, globalName: "Carom", rigid: true }),
  bundle("src/rigid-player.ts", "dist/rigid-player.js", { minify: true }),
  bundle("src/index.ts", `${player}/library.js`, { format: "esm" }),
  bundle("src/playground.ts", `${player}/playground.js`, { minify: true }),
]);
for (const [name, { wasm, gzipped }] of Object.entries(players)) {
  writeFileSync(`${player}/${name}.wasm`, wasm);
  writeFileSync(`${player}/${name}.wasm.gz`, gzipped);
}
// This comes last, since the command takes its date for that of the whole player.
await bundle("src/page.ts", `${player}/page.js`, { minify: true });
