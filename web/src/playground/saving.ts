// The dialog that downloads a scene, and what can be made of it.
import { make } from "../dom.js";
import { download } from "../save.js";
import { bytesOf } from "./attachments.js";
import type { Work } from "./link.js";
import { element } from "./page.js";
import { Thread } from "./thread.js";

/** Columns are set apart by the commas that aren't within a function's brackets. */
function columnsIn(text: string): string[] {
  let depth = 0;
  const lines = text.replace(/[(),]/g, (mark) => ((depth += Number(mark === "(") - Number(mark === ")")) === 0 && mark === "," ? "\n" : mark));
  return lines.split("\n").map((column) => column.trim()).filter(Boolean);
}

export const sceneFile = ({ scene }: Work): Blob => new Blob([scene], { type: "application/toml" });

/** Files are called `name`. `picture` gives the moment that is shown. */
export function showSaving(work: Work, name: string, picture: () => Promise<Blob>): void {
  const dialog = element<HTMLDialogElement>("saving");
  const [status, [seconds, columns]] = [dialog.querySelector("output")!, dialog.querySelectorAll("input")];
  const say = (text: string, className = ""): unknown => Object.assign(status, { textContent: text, className });
  let thread: Thread | undefined;

  const makers: Record<string, (thread: Thread) => Promise<Blob>> = {
    toml: async () => sceneFile(work),
    png: picture,
    html: ({ player, supplier }) => player.page(work.scene, supplier, name),
    csv: ({ player, supplier }) => player.trace(work.scene, supplier, seconds.valueAsNumber, columnsIn(columns.value)),
    async gif({ player, supplier }) {
      const mistake = await player.start(work.scene, supplier);
      if (mistake) throw new Error(mistake.message);
      return player.gif(seconds.valueAsNumber);
    },
  };

  async function save(file: string, maker: (thread: Thread) => Promise<Blob>): Promise<void> {
    thread?.end();
    const warnings: string[] = [];
    const own = (thread = new Thread(work, {
      loading: (what) => say(what ? `Loading ${what}…` : `Making ${file}…`),
      progress: (share) => say(`Making ${file}: ${Math.round(100 * share)}%`),
      warn: (message) => warnings.push(` Warning: ${message}.`),
    }));
    say(`Making ${file}…`);
    try {
      download(await maker(own), file);
      say(`Saved ${file}.${warnings.join("")}`, warnings.length > 0 ? "warning" : "");
    } catch (error) {
      say(`Can't save ${file}: ${(error as Error).message}`, "mistake");
    }
    own.end();
  }

  for (const button of dialog.querySelectorAll<HTMLButtonElement>("button[value]")) {
    const ending = button.value;
    button.onclick = (): unknown => (!["gif", "csv"].includes(ending) || seconds.reportValidity()) && save(`${name}.${ending}`, makers[ending]);
  }
  const attached = (file: string): HTMLElement => make("button", "quiet", { onclick: () => save(file, async () => new Blob([await bytesOf(work, file)])) }, file);
  element("attached").replaceChildren(...Object.keys(work.files ?? {}).map(attached));
  say("");
  dialog.onclose = (): void => thread?.end();
  dialog.showModal();
}
