// What `carom schema` gives.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import Ajv from "ajv";
import { parse } from "smol-toml";
import { carom, root } from "./harness.js";

test("the schema takes every demo, and refuses what the command does", () => {
  const valid = new Ajv({ allowUnionTypes: true }).compile(JSON.parse(carom("schema")));
  const folders = ["crates/cli/demos", "crates/cli/starters", "crates/cli/tests/kept", "bench/scenes"].map((name) => join(root, name));
  const scenes = folders.flatMap((home) => readdirSync(home).filter((name) => name.endsWith(".toml")).map((name) => join(home, name)));
  assert.ok(scenes.length > 20);
  for (const scene of scenes) assert.ok(valid(parse(readFileSync(scene, "utf8"))), `${scene}: ${JSON.stringify(valid.errors)}`);
  assert.ok(valid(parse("[[body]]\ncircle = '2 * 5'\ncount = '1 + 2'\nvelocity = { length = '2 * 5', angle = 0 }")));
  const wrong = ["sise = [1, 1]", "[world]\nbounce = 2", "[world]\nwalls = { up = 'none' }", "[[body]]\ncolor = 'red'", "[[body]]\ncount = { min = 1, max = 2 }", "[[control]]\nkind = 'kik'"];
  for (const scene of wrong) assert.ok(!valid(parse(scene)), scene);
});
