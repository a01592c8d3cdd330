// The dialog that lists the drafts.
import { make } from "../dom.js";
import { type Draft, drafts, remove, store } from "./drafts.js";
import { element } from "./page.js";

const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

function row(draft: Draft, open: (draft: Draft) => void): HTMLElement {
  const time = Number.isFinite(draft.time) ? when.format(draft.time) : "";
  const name = make("button", "draft", { onclick: () => open(draft) }, make("span", "", {}, draft.title), make("small", "", {}, time));
  const toggle = make("button", "quiet", { ariaLabel: `Delete ${draft.title}` }, "Delete");
  // A deleted one keeps its row while the list is open, so that it can be brought back.
  toggle.onclick = (): void => {
    (name.disabled ? store : remove)(draft);
    name.disabled = !name.disabled;
    toggle.textContent = name.disabled ? "Restore" : "Delete";
    toggle.ariaLabel = `${toggle.textContent} ${draft.title}`;
  };
  return make("li", "", {}, name, toggle);
}

export function showDrafts(open: (draft: Draft) => void): void {
  const dialog = element<HTMLDialogElement>("drafts");
  dialog.querySelector("ul")!.replaceChildren(...drafts().map((draft) => row(draft, () => [dialog.close(), open(draft)])));
  dialog.showModal();
}
