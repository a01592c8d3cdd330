// The manual's list of what the package exports.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as carom from "carom";
import { PAGE, reference } from "../reference.js";

const page = reference();

test("the reference is up to date", () => {
  assert.ok(readFileSync(PAGE, "utf8").replaceAll("\r", "") === page, "it is stale; run `npm run reference`");
});

test("it has every export, with arguments and results, and nothing internal", () => {
  for (const name of [...Object.keys(carom), "SceneElement"]) assert.ok(page.includes(`\n### ${name}\n`), name);
  const rows = (start) => page.split("### World\n")[1].split("###")[0].split("\n").filter((row) => row.startsWith(`| \`${start}`)).map((row) => row.split(" | ")[0].slice(2));
  assert.deepEqual(rows("add("), ["`add(options: BodyOptions): Body`", "`add(options: TrackOptions): Body`"]);
  assert.deepEqual([...rows("gravity"), ...rows("time")], ["`gravity: Vec2`, set as `Vec2Like`", "`time: number`, read only"]);
  assert.deepEqual([...rows("handle"), ...rows("#")], []);
});
