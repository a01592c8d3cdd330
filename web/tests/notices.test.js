// Whatever Carom ships carries its own licence, and those of the works within it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { noticesOf } from "../notices.js";
import { carom, folder, root, write } from "./harness.js";

const SIGNS = {
  carom: "Carom: © 2026 The Carom authors",
  mit: "Permission is hereby granted, free of charge",
  gifenc: "gifenc: © 2017 Matt DesLauriers",
  rapier: "rapier2d: © Sébastien Crozet",
  apache: "Grant of Patent License",
  inter: "The Inter Project Authors",
  ofl: "SIL Open Font License",
};
const signsIn = (text) => Object.keys(SIGNS).filter((name) => text.includes(SIGNS[name])).join(" ");
const read = (...path) => readFileSync(join(...path), "utf8");

test("a page ends with the notices of what it carries, and of nothing more", () => {
  for (const [scene, signs] of [["", ""], ["[[text]]\ntext = 'Hi'", " inter ofl"], ["world.solver = 'rigid'", " rapier apache"]]) {
    carom("export", write("scene.toml", scene), "-o", "page.html");
    const [, comment] = /<\/script>\n<!--(.*)-->\n$/s.exec(read(folder, "page.html"));
    assert.equal(signsIn(comment), `carom mit gifenc${signs}`, scene);
  }
});

test("each script of the package ends with its own", () => {
  const ending = (name) => signsIn(/\/\*!(.*)\*\/\n$/s.exec(read(root, "web/dist", name))[1]);
  for (const name of readdirSync(join(root, "web/dist")).filter((name) => name.endsWith(".js"))) {
    assert.match(ending(name), /^carom mit/);
    assert.equal(ending(name).includes("rapier apache"), name.includes("rigid"), name);
  }
});

test("the npm package has a README, its licences and the notices", () => {
  const [{ files }] = JSON.parse(execFileSync("npm", ["pack", "--dry-run", "--json"], { cwd: join(root, "web"), encoding: "utf8" }));
  const loose = files.map(({ path }) => path).filter((path) => !path.includes("/"));
  assert.deepEqual(loose.sort(), ["LICENSE-APACHE", "LICENSE-MIT", "README.md", "THIRD-PARTY-NOTICES.txt", "package.json"]);
  assert.match(signsIn(read(root, "web/THIRD-PARTY-NOTICES.txt")), /^carom mit gifenc rapier apache/);
});

test("each crate has its licences", () => {
  for (const crate of readdirSync(join(root, "crates"))) {
    for (const name of ["LICENSE-MIT", "LICENSE-APACHE"]) assert.equal(read(root, "crates", crate, name), read(root, name));
  }
});

test("a work under a licence that Carom can't ship stops the build", () => {
  for (const licence of ["GPL-3.0-only", "MIT AND MPL-2.0"]) assert.throws(() => noticesOf([{ name: "odd", licence, holders: [] }]), /odd is under/);
});
