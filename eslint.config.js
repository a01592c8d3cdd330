import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  { ignores: ["**/target", "web/dist", "web/src/boundary.ts", "crates/cli/player"] },
  js.configs.recommended,
  ...typescript.configs.recommended,
  { files: ["**/*.js"], languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  { files: ["**/*.ts"], rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] } },
];
