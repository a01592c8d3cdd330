// The copy of the package that `carom new --js` gives a game: the imports `carom`, `carom/rigid` and `carom/tiled`, with their types.
import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import ts from "typescript";
import { compile } from "./compile.js";

const read = (name) => readFileSync(join(import.meta.dirname, name), "utf8");

/** The declarations of `index.ts` and `tiled.ts`, and of all that they import. */
function types() {
  const [program, files] = [compile("index", "tiled"), {}];
  const emit = (module) => program.emit(program.getSourceFile(join(import.meta.dirname, `src/${module}.ts`)), (_, text) => {
    files[`types/${module}.d.ts`] = text;
    for (const { fileName } of ts.preProcessFile(text).importedFiles) {
      const next = posix.join(module, "..", fileName.replace(/\.js$/, ""));
      if (!(`types/${next}.d.ts` in files)) emit(next);
    }
  });
  ["index", "tiled"].forEach(emit);
  return files;
}

/** The text of each file, by its path. The bundles must be in `dist` already. */
export function library() {
  const { name, version, license, type, exports } = JSON.parse(read("package.json"));
  const manifest = { name, version, license, type, exports: { ".": exports["."], "./rigid": exports["./rigid"], "./tiled": exports["./tiled"] } };
  return {
    // Many people have git ignore every folder named `dist`.
    "package.json": `${JSON.stringify(manifest, null, 2).replaceAll("./dist/", "./")}\n`,
    "LICENSE-MIT": read("LICENSE-MIT"),
    "LICENSE-APACHE": read("LICENSE-APACHE"),
    "index.js": read("dist/index.js"),
    "rigid.js": read("dist/rigid.js"),
    "tiled.js": read("dist/tiled.js"),
    ...types(),
  };
}
