// Bundles the scripts with the wasm modules under the folder that is named. `cargo xtask player` calls it.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { build, transform } from "esbuild";
import subsetFont from "subset-font";
import { writeBoundary } from "./boundary.js";
import { library } from "./library.js";

const modules = resolve(process.argv[2]);
const built = (name) => join(modules, "release", `${name}.wasm`);
const player = "../crates/cli/player";
process.chdir(import.meta.dirname);
writeBoundary("..");

/** `import text from "wasm:scene.xz"` gives that module in base64, compressed if its name says so. A stylesheet or a worker is its text. */
const inline = (rigid) => ({
  name: "inline",
  setup(bundler) {
    bundler.onResolve({ filter: /^wasm:/ }, ({ path }) => ({ path: path.slice(5), namespace: "wasm" }));
    bundler.onLoad({ filter: /./, namespace: "wasm" }, ({ path }) => {
      const contents = readFileSync(path.endsWith(".xz") ? `${player}/${path.replace(".xz", ".wasm.xz")}` : built(rigid && path === "script" ? `rigid-${path}` : path));
      return { contents, loader: "base64" };
    });
    bundler.onResolve({ filter: /^worker:/ }, ({ path }) => ({ path: path.slice(7), namespace: "worker" }));
    bundler.onLoad({ filter: /./, namespace: "worker" }, async ({ path }) =>
      ({ contents: (await bundle(`src/${path}.ts`, "", { minify: true, write: false })).outputFiles[0].text, loader: "text" }));
    bundler.onLoad({ filter: /\.css$/ }, async ({ path }) =>
      ({ contents: (await transform(readFileSync(path), { loader: "css", minify: true })).code, loader: "text" }));
  },
});

/** With `rigid`, worlds that are made in JavaScript have that solver. */
const bundle = (source, outfile, { rigid, ...options }) =>
  build({
    entryPoints: [source], outfile, absWorkingDir: import.meta.dirname, bundle: true, target: "es2022", plugins: [inline(rigid)],
    define: { AS_SCRIPT: String(!options.format) }, external: ["./rigid-player.js", "./math-typesetter.js"], ...options,
  });

/** As a module, a script's `var` is no global. */
const asGlobal = { minify: true, globalName: "Carom", footer: { js: "globalThis.Carom = Carom;" } };

// A packaged command has no checkout, and its schema and its site quote the manual.
cpSync("../README.md", `${player}/README.md`);
cpSync("../docs", `${player}/docs`, { recursive: true });
await Promise.all([
  bundle("src/index.ts", "dist/index.js", { format: "esm" }),
  bundle("src/index.ts", "dist/rigid.js", { format: "esm", rigid: true }),
  bundle("src/tiled.ts", "dist/tiled.js", { format: "esm" }),
  bundle("src/element.ts", "dist/element.js", { format: "esm" }),
  bundle("src/global.ts", "dist/carom.js", asGlobal),
  bundle("src/global.ts", "dist/carom-rigid.js", { ...asGlobal, rigid: true }),
  bundle("src/rigid-player.ts", "dist/rigid-player.js", { minify: true }),
  bundle("src/math-typesetter.ts", "dist/math-typesetter.js", { minify: true }),
  bundle("src/playground/main.ts", `${player}/playground.js`, { minify: true }),
  bundle("src/element.ts", `${player}/carom-scene.js`, { minify: true }),
  bundle("src/mixed-page.ts", `${player}/mixed-page.js`, { minify: true }),
  bundle("src/xz-page.ts", `${player}/xz-page.js`, { minify: true }),
]);
const inter = readFileSync("../crates/text/font/Inter-Medium.otf");
const common = readFileSync("../crates/export/src/common-characters.txt", "utf8");
writeFileSync(`${player}/inter-common.woff2`, await subsetFont(inter, common, { targetFormat: "woff2" }));
writeFileSync(`${player}/inter.woff2`, await subsetFont(inter, null, { targetFormat: "woff2", keepAllGlyphs: true }));
writeFileSync(`${player}/library.json`, JSON.stringify(library()));
// This comes last, since the command takes its date for that of the whole player.
await bundle("src/gzip-page.ts", `${player}/page.js`, { minify: true });
