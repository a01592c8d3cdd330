// The dialog that gives a scene's link, and the lines that embed it.
import { unlinked } from "./attachments.js";
import { LONGEST_LINK, pack, type Work } from "./link.js";
import { element } from "./page.js";

const escaped = (text: string): string => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
const listed = (names: string[]): string => new Intl.ListFormat("en").format(names);

function offer(id: string, value: string, ...notes: (string | false)[]): void {
  const section = element(id);
  const [field, button] = [section.querySelector("textarea")!, section.querySelector("button")!];
  Object.assign(field, { value, onfocus: () => field.select() });
  section.querySelector("p")!.textContent = notes.filter(Boolean).join(" ");
  Object.assign(button, { textContent: "Copy", disabled: !value });
  button.onclick = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(value);
      button.textContent = "Copied";
    } catch {
      // A page that isn't served securely has no clipboard.
      field.focus();
      button.textContent = "Copy the selection";
    }
  };
}

export function showSharing(work: Work): void {
  const [link, left, files, isOnDisk] = [pack(work), unlinked(work), Object.keys(work.files ?? {}), location.protocol === "file:"];
  const fits = link.length <= LONGEST_LINK;
  offer("link", fits ? new URL(`#${link}`, location.href).href : "",
    fits ? "The whole scene is in the link, and no server keeps it." : "This scene is too large for a link. Save it as a file.",
    left.length > 0 && `But ${listed(left)} won't fit, so send that too, or save the scene as a page.`,
    isOnDisk && "This playground is on your disk, so others must put what follows the # after their own playground's address.");
  offer("embed", `<script src="${new URL("carom-scene.js", location.href)}"></script>\n<carom-scene controls>\n${escaped(work.scene.trimEnd())}\n</carom-scene>`,
    "Paste these lines into a page's HTML.",
    files.length > 0 && `Keep ${listed(files)} beside that page.`,
    isOnDisk && "To publish it, copy carom-scene.js, rigid-player.js and math-typesetter.js from this folder, and change the address.");
  element<HTMLDialogElement>("sharing").showModal();
}
