// Bundles the scripts with the wasm modules under the folder that is named. `cargo xtask player` calls it.
import { appendFileSync, cpSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { build, transform } from "esbuild";
import subsetFont from "subset-font";
import { minifySync } from "vite";
import { writeBoundary } from "./boundary.js";
import { library } from "./library.js";
import { crates, fontCredit, INTER, KATEX, notices, noticesOf, packageOf } from "./notices.js";

const modules = resolve(process.argv[2]);
const built = (name) => join(modules, "release", `${name}.wasm`);
const player = "../crates/cli/player";
process.chdir(import.meta.dirname);
writeBoundary("..");

/** The cargo package that each module is built from. */
const PACKAGES = {
  "scene": "carom-wasm", "smooth-scene": "smooth", "rigid-scene": "rigid", "rigid-script": "rigid",
  "math": "math", "script": "script", "game-small": "game", "maps-small": "maps", "unpack-small": "unpack",
};
const known = new Map();
const worksIn = (module) => known.get(module) ?? known.set(module, crates("web/wasm", PACKAGES[module], "wasm32-unknown-unknown")).get(module);

/** `import text from "wasm:scene.xz"` gives that module in base64, compressed if its name says so. A stylesheet or a worker is its text. */
const inline = (rigid, works) => ({
  name: "inline",
  setup(bundler) {
    bundler.onResolve({ filter: /^wasm:/ }, ({ path }) => ({ path: path.slice(5), namespace: "wasm" }));
    bundler.onLoad({ filter: /./, namespace: "wasm" }, ({ path }) => {
      const name = rigid && path === "script" ? "rigid-script" : path.replace(".xz", "");
      works.push(...worksIn(name));
      return { contents: readFileSync(path.endsWith(".xz") ? `${player}/${name}.wasm.xz` : built(name)), loader: "base64" };
    });
    bundler.onResolve({ filter: /^worker:/ }, ({ path }) => ({ path: path.slice(7), namespace: "worker" }));
    bundler.onLoad({ filter: /./, namespace: "worker" }, async ({ path }) => {
      const worker = await bundle(`src/${path}.ts`, "", { minify: true, write: false });
      works.push(...worker.works);
      return { contents: worker.text, loader: "text" };
    });
    bundler.onLoad({ filter: /\.css$/ }, async ({ path }) =>
      ({ contents: (await transform(readFileSync(path), { loader: "css", minify: true })).code, loader: "text" }));
  },
});

/** Gives the other people's works that went into it. With `rigid`, worlds that are made in JavaScript have that solver. */
async function bundle(source, outfile, { rigid, ...options }) {
  const works = [];
  const { metafile, outputFiles } = await build({
    entryPoints: [source], outfile, absWorkingDir: import.meta.dirname, bundle: true, target: "es2022", plugins: [inline(rigid, works)],
    define: { AS_SCRIPT: String(!options.format) }, external: ["./rigid-player.js", "./math-typesetter.js"], metafile: true, legalComments: "none", ...options,
  });
  return { works: [...works, ...Object.keys(metafile.inputs).flatMap(packageOf)], text: outputFiles?.[0].text };
}

/** A script that is served by itself ends with its notices. */
async function script(source, outfile, options) {
  const { works } = await bundle(source, outfile, options);
  appendFileSync(outfile, `/*! ${notices(works)}*/\n`);
  return works;
}

/** A script that goes within a page, where one notice covers all. A second minifier takes another 3% off. */
async function pageScript(source, name) {
  const { works, text } = await bundle(source, "", { minify: true, write: false });
  const { code, errors } = minifySync(name, text, { compress: { target: "es2022" } });
  if (errors.length > 0) throw new Error(`${name}: ${errors[0].message}`);
  writeFileSync(`${player}/${name}`, code);
  return works;
}

/** As a module, a script's `var` is no global. */
const asGlobal = { minify: true, globalName: "Carom", footer: { js: "globalThis.Carom = Carom;" } };

// A packaged command has no checkout, and its schema and its site quote the manual.
cpSync("../README.md", `${player}/README.md`);
cpSync("../docs", `${player}/docs`, { recursive: true });
const packaged = await Promise.all([
  script("src/index.ts", "dist/index.js", { format: "esm" }),
  script("src/index.ts", "dist/rigid.js", { format: "esm", rigid: true }),
  script("src/tiled.ts", "dist/tiled.js", { format: "esm" }),
  script("src/element.ts", "dist/element.js", { format: "esm" }),
  script("src/global.ts", "dist/carom.js", asGlobal),
  script("src/global.ts", "dist/carom-rigid.js", { ...asGlobal, rigid: true }),
  script("src/rigid-player.ts", "dist/rigid-player.js", { minify: true }),
  script("src/math-typesetter.ts", "dist/math-typesetter.js", { minify: true }),
  script("src/element.ts", `${player}/carom-scene.js`, { minify: true }),
]);
writeFileSync("THIRD-PARTY-NOTICES.txt", notices(packaged.flat()));
for (const name of ["LICENSE-MIT", "LICENSE-APACHE"]) cpSync(`../${name}`, name);

const playground = await script("src/playground/main.ts", `${player}/playground.js`, { minify: true });
await pageScript("src/mixed-page.ts", "mixed-page.js");
const inPage = await pageScript("src/xz-page.ts", "xz-page.js");
const pageNotices = {
  ...Object.fromEntries(["scene", "smooth-scene", "rigid-scene"].map((name) => [name, notices([...inPage, ...worksIn(name)])])),
  "library": notices([...inPage, ...["scene", "rigid-scene", "math", "maps-small"].flatMap(worksIn)]),
  "math": noticesOf(worksIn("math")),
  "inter": fontCredit(INTER),
  "katex": fontCredit(KATEX),
  "site": notices([...packaged.flat(), ...playground, ...inPage, ...worksIn("scene"), INTER]),
};
for (const [name, text] of Object.entries(pageNotices)) writeFileSync(`${player}/${name}.notice`, text);
const inter = readFileSync("../crates/text/font/Inter-Medium.otf");
const common = readFileSync("../crates/export/src/common-characters.txt", "utf8");
writeFileSync(`${player}/inter-common.woff2`, await subsetFont(inter, common, { targetFormat: "woff2" }));
writeFileSync(`${player}/inter.woff2`, await subsetFont(inter, null, { targetFormat: "woff2", keepAllGlyphs: true }));
writeFileSync(`${player}/library.json`, JSON.stringify(library()));
// This comes last, since the command takes its date for that of the whole player.
await pageScript("src/gzip-page.ts", "page.js");
