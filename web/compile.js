import { join } from "node:path";
import ts from "typescript";

/** TypeScript's program for these modules of `src`, with the package's own options. */
export function compile(...modules) {
  const { config } = ts.readConfigFile(join(import.meta.dirname, "tsconfig.json"), ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, import.meta.dirname);
  return ts.createProgram(modules.map((name) => join(import.meta.dirname, `src/${name}.ts`)), options);
}
