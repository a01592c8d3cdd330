// The playground's script. Its page is `crates/cli/src/web/playground.html`.
import { redo, undo } from "@codemirror/commands";
import { download } from "../save.js";
import { showDrafts } from "./draft-list.js";
import { drafts } from "./drafts.js";
import type { Schema } from "./help.js";
import { take } from "./opening.js";
import { arrange, element, notify } from "./page.js";
import { sceneFile, showSaving } from "./saving.js";
import { showSharing } from "./share.js";
import { Workbench } from "./workbench.js";

const BLANK = `title = "My scene"

[world]
gravity = [0, 720]

[[body]]
circle = 20
position = [320, 80]
`;

const given = <T>(id: string): T => JSON.parse(element(id).textContent) as T;
const bench = new Workbench(new Map(Object.entries({ new: BLANK, ...given<Record<string, string>>("demos") })), given<Schema>("schema"));
const [{ view }, menu, chooser] = [bench.editor, element<HTMLSelectElement>("demo"), element<HTMLInputElement>("chooser")];

const actions: Record<string, () => unknown> = {
  "show-drafts": () => showDrafts(({ link }) => void bench.go(link)),
  open: () => chooser.click(),
  share: () => showSharing(bench.work),
  save: () => showSaving(bench.work, bench.fileName, () => bench.stage.picture()),
  undo: () => undo(view),
  redo: () => redo(view),
};
for (const [id, act] of Object.entries(actions)) element(id).onclick = act;
// A phone's keyboard stays up for these.
for (const id of ["undo", "redo"]) element(id).onmousedown = (event): void => event.preventDefault();
menu.onchange = (): unknown => bench.go(menu.value);
chooser.onchange = (): unknown => take(bench, [...chooser.files!]).then(() => (chooser.value = ""));

addEventListener("keydown", (event) => {
  const key = (event.ctrlKey || event.metaKey) && !event.altKey && !event.shiftKey && event.key;
  if (key === "s") download(sceneFile(bench.work), `${bench.fileName}.toml`);
  else if (key === "o") chooser.click();
  else return;
  event.preventDefault();
});
addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  void take(bench, [...event.dataTransfer.files], view.dom.contains(event.target as Node) ? view.posAtCoords(event) : undefined);
});
addEventListener("paste", ({ clipboardData }) => {
  // A word processor copies a picture of its text as well.
  if (clipboardData?.files.length && !clipboardData.getData("text/plain")) void take(bench, [...clipboardData.files]);
});

arrange();
const [latest] = location.hash ? [] : drafts();
void bench.follow().then(() => latest && notify(`You last worked on “${latest.title}”.`, ["Open it", (): unknown => bench.go(latest.link)]));
