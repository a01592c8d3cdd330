// The script of the gallery's playground, whose page is `crates/cli/src/web/playground.html`.
import "./element.js";

/** How long typing must pause before the scene is read, in milliseconds. */
const PATIENCE = 250;

const scene = document.querySelector("carom-scene")!;
const editor = document.querySelector("textarea")!;
const menu = document.querySelector("select")!;
const status = document.querySelector("output")!;
const demos = JSON.parse(document.querySelector("#demos")!.textContent) as Record<string, string>;
let typing = 0;
let wrongLine = 0;

function open(): void {
  const asked = location.hash.slice(1);
  menu.value = Object.hasOwn(demos, asked) ? asked : "gravity";
  scene.textContent = editor.value = demos[menu.value];
}

editor.addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(() => (scene.textContent = editor.value), PATIENCE);
});
menu.addEventListener("change", () => (location.hash = menu.value));
addEventListener("hashchange", open);
scene.addEventListener("load", () => status.replaceChildren());
scene.addEventListener("error", (event) => {
  event.preventDefault();
  [status.textContent, wrongLine] = [event.message, event.lineno];
});
status.addEventListener("click", () => {
  const end = (line: number): number => editor.value.split("\n", line).join("\n").length;
  editor.focus();
  if (wrongLine > 0) editor.setSelectionRange(wrongLine > 1 ? end(wrongLine - 1) + 1 : 0, end(wrongLine));
});
open();
