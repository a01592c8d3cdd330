// The notices that must travel with what Carom ships, from the licence files of the crates and packages in it.
// `node web/notices.js TARGET` prints the command's.
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

const root = join(import.meta.dirname, "..");
const read = (...path) => readFileSync(join(...path), "utf8").replaceAll("\r", "").trim();
const from = (text, start) => text.slice(text.indexOf(start));

/** These are given once, after all who hold a copyright under them. Any other licence is quoted from its own file. */
const TERMS = {
  "MIT": from(read(root, "LICENSE-MIT"), "Permission"),
  "Apache-2.0": read(root, "LICENSE-APACHE").replace(/END OF TERMS.*/s, "").replace(/^ +/gm, "").trim(),
  "OFL-1.1": from(read(root, "crates/text/font/OFL.txt"), "This Font Software"),
};
/** Where there is a choice, the first of these is taken. A licence that isn't here stops the build. */
const PREFERRED = ["MIT", "BSD-3-Clause", "BSD-2-Clause", "ISC", "Zlib", "Unicode-3.0", "Apache-2.0", "OFL-1.1"];

/** Each work has a `name`, a `licence`, and its `holders` or the `folder` with its licence file. */
const ALWAYS = [
  { name: "Carom", licence: "MIT", folder: root },
  { name: "Rust's standard library", licence: "MIT", holders: ["The Rust Project Developers"] },
];
export const INTER = { name: "the font Inter", licence: "OFL-1.1", holders: ["2016-2022 The Inter Project Authors"] };
export const KATEX = { name: "KaTeX's fonts", licence: "OFL-1.1", holders: ["2009-2010 Design Science, Inc.", "2014-2018 Khan Academy"] };
/** What a crate or a package carries, and its manifest doesn't tell of. */
const CARRIED = {
  "carom-text": () => INTER,
  "gilrs": (folder) => ({ name: "SDL_GameControllerDB", licence: "Zlib", folder: join(folder, "SDL_GameControllerDB") }),
  "ratex-katex-fonts": () => KATEX,
  "sctk-adwaita": () => ({ name: "the font Cantarell", licence: "OFL-1.1", holders: ["2009-2011 Understanding Limited", "2010-2011 Jakub Steiner"] }),
  "xz-decompress": () => ({ name: "xzwasm and walloc", licence: "MIT", holders: ["Steve Sanderson", "2020 Igalia, S.L."] }),
};
const withCarried = (work) => [work, CARRIED[work.name]?.(work.folder) ?? []].flat();

/** The works in a package of a cargo workspace, when it is built for a target. Carom's own crates have no `source`. */
export function crates(workspace, name, target) {
  const cargo = (...args) => execFileSync("cargo", [...args, "--locked", "--quiet"], { cwd: join(root, workspace), encoding: "utf8", maxBuffer: 1e8 });
  const tree = cargo("tree", "--package", name, "--target", target, "--edges=normal,no-proc-macro", "--prefix=none");
  const linked = new Set(tree.match(/^\S+ \S+/gm));
  const { packages } = JSON.parse(cargo("metadata", "--format-version=1", "--filter-platform", target));
  return packages.filter(({ name, version }) => linked.has(`${name} v${version}`))
    .flatMap(({ name, license, authors, manifest_path, source }) =>
      withCarried({ name, licence: license ?? "no known licence", authors, folder: dirname(manifest_path) }).slice(source ? 0 : 1));
}

/** The works in the npm package that this file belongs to, if it does to one. */
export function packageOf(file) {
  const folder = /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file.replaceAll("\\", "/"))?.[0];
  if (!folder) return [];
  const { name, license, author } = JSON.parse(read(folder, "package.json"));
  return withCarried({ name, licence: license, authors: [author?.name ?? author ?? []].flat(), folder });
}

/** The licences that a work is taken under. */
const chosen = ({ name, licence }) => licence.split(" AND ").map((choices) => {
  const choice = PREFERRED.find((id) => choices.split(/[ /()]/).includes(id));
  if (!choice) throw new Error(`${name} is under ${licence}, which Carom can't ship`);
  return choice;
});

/** The text of its file for this licence, or of its only one. */
function licenceFile({ folder }, id) {
  const files = readdirSync(folder).filter((name) => /^(licen[cs]e|copying)/i.test(name)).sort();
  const file = files.find((name) => name.toUpperCase().includes(id.split("-")[0].toUpperCase())) ?? files.find((name) => !/apache/i.test(name));
  return file && read(folder, file);
}

/** Who holds its copyright, as its licence file says, or else its manifest. */
function holdersOf(work, id) {
  const lines = work.holders ? [] : [...(licenceFile(work, id) ?? "").matchAll(/^\s*Copyright (?:\([cC]\)|©|(?=\d))\s*(.+?)(?: or)?$/gm)];
  const holders = work.holders ?? (lines.length > 0 ? [...new Set(lines.map((line) => line[1]))] : work.authors);
  return (holders.length > 0 ? holders : ["its authors"]).map((holder) => holder.replace(/\s*(<.*>|\(\S*[@/]\S*\))/, ""));
}

/** The notices of these works, as a text that may stand in a comment of HTML or JavaScript. */
export function noticesOf(works) {
  const sections = new Map();
  for (const work of works.toSorted((a, b) => a.name.localeCompare(b.name, "en"))) {
    for (const id of chosen(work)) {
      const terms = TERMS[id] ?? licenceFile(work, id);
      if (!terms) throw new Error(`${work.name} has no file for ${id}`);
      const notice = work.folder && existsSync(join(work.folder, "NOTICE")) ? `\n${read(work.folder, "NOTICE")}` : "";
      const { lines } = sections.get(terms) ?? sections.set(terms, { id, lines: new Set() }).get(terms);
      lines.add((id in TERMS ? `${work.name}: © ${holdersOf(work, id).join("; © ")}` : work.name) + notice);
    }
  }
  const ordered = [...sections].sort(([, a], [, b]) => PREFERRED.indexOf(a.id) - PREFERRED.indexOf(b.id));
  const text = ordered.map(([terms, { id, lines }]) => `## ${id}\n\n${[...lines].join("\n")}\n\n${terms}\n`).join("\n");
  if (/--!?>|<!--|\*\/|<\/script/i.test(text)) throw new Error("a licence has something that would end a comment");
  return text;
}

/** The notice of a font that is embedded in a page, which gives its licence by a link. */
export const fontCredit = ({ name, holders }) =>
  `It carries ${name}, © ${holders.join("; © ")}, under the SIL Open Font License 1.1: https://openfontlicense.org\n`;

/** The notices of a whole program or library, which has Carom in it too. */
export const notices = (works) => `This has Carom and the works below in it, under their licences.\n\n${noticesOf([...ALWAYS, ...works])}`;

if (process.argv[1] === import.meta.filename) process.stdout.write(notices(crates(".", "carom-cli", process.argv[2])));
