// Bundles the scripts with the wasm modules under the folder that is named. `cargo xtask player` calls it.
import { copyFileSync, mkdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const modules = resolve(process.argv[2]);
const built = (name) => join(modules, name === "script" ? "release" : "web", `${name}.wasm`);
const player = "../crates/cli/player";
process.chdir(import.meta.dirname);

/** `import text from "wasm:scene.gz"` gives that module in base64, compressed if its name says so. */
const inline = {
  name: "inline",
  setup(bundler) {
    bundler.onResolve({ filter: /^wasm:/ }, ({ path }) => ({ path: path.slice(5), namespace: "wasm" }));
    bundler.onLoad({ filter: /./, namespace: "wasm" }, ({ path }) => {
      const bytes = readFileSync(built(path.replace(".gz", "")));
      return { contents: path.endsWith(".gz") ? gzipSync(bytes, { level: 9 }) : bytes, loader: "base64" };
    });
  },
};

const bundle = (source, outfile, options) =>
  build({ entryPoints: [source], outfile, absWorkingDir: import.meta.dirname, bundle: true, target: "es2022", plugins: [inline], ...options });

mkdirSync(player, { recursive: true });
await Promise.all([
  bundle("src/index.ts", "dist/index.js", { format: "esm" }),
  bundle("src/element.ts", "dist/element.js", { format: "esm" }),
  bundle("src/global.ts", "dist/carom.js", { minify: true, globalName: "Carom" }),
  bundle("src/playground.ts", `${player}/playground.js`, { minify: true }),
]);
for (const name of ["scene", "chase", "breakout"]) {
  copyFileSync(built(name), `${player}/${name}.wasm`);
}
// This comes last, since the command takes its date for that of the whole player.
await bundle("src/page.ts", `${player}/page.js`, { minify: true });
