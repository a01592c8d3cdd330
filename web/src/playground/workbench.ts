import { download } from "../save.js";
import { Address } from "./address.js";
import { Attachments } from "./attachments.js";
import { OpenDraft } from "./drafts.js";
import { Editor } from "./editor.js";
import type { Schema } from "./help.js";
import { LONGEST_LINK, pack, tooLong, unpack, type Work } from "./link.js";
import { element, notify, type Offer, report } from "./page.js";
import { UNFETCHED } from "./parts.js";
import { Stage } from "./stage.js";
import { valueOf } from "./toml.js";
import type { Mistake } from "./worker.js";

/** How long typing must pause before the scene is read, in milliseconds. */
const PATIENCE = 250;
/** The same for a heavy scene. A busy worker takes seconds to die, so each pause would add one. */
const HEAVY_PATIENCE = 1200;
/** How much longer before its mistake is told, since half a word is one. */
const TACT = 600;
/** The demo that an address with no scene opens. */
const FIRST = "gravity";

/** The work in this tab. It keeps the text, the picture, the address and the draft on one scene. */
export class Workbench {
  readonly attachments = new Attachments();
  readonly editor: Editor;
  readonly stage: Stage;
  readonly #address = new Address(() => void this.follow());
  readonly #draft = new OpenDraft();
  readonly #menu = element<HTMLSelectElement>("demo");
  #name?: string;
  #typing = 0;
  #telling = 0;
  #editedAt = -Infinity;
  /** Counts openings, so that one which has been overtaken can tell. */
  #opening = 0;

  constructor(readonly demos: Map<string, string>, schema: Schema) {
    this.editor = new Editor(element("editor"), schema, { onEdit: (isRewrite) => this.edited(isRewrite), onRefusal: ({ message }) => notify(message) });
    this.stage = new Stage(element("stage"), {
      onStart: () => this.#report(),
      onMistake: (mistake, { scene }, hasStopped) => {
        const tell = (): unknown => scene === this.work.scene && this.#report(mistake, hasStopped);
        this.#telling = setTimeout(tell, Math.max(this.#editedAt + PATIENCE + TACT - performance.now(), 0));
      },
      onWarning: (message) => element("message").className !== "mistake" && report("warning", `Warning: ${message}.`),
      onSave: (file, ending) => download(file, `${this.fileName}.${ending}`),
    });
  }

  get work(): Work {
    const scene = this.editor.document.toString();
    return { scene, name: this.#name, files: this.attachments.namedIn(scene) };
  }

  get title(): string {
    return valueOf(this.editor.document, "title") || this.#name || "Untitled";
  }

  /** What its downloads are called, less their endings. */
  get fileName(): string {
    const words = valueOf(this.editor.document, "title")?.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu);
    return this.#name ?? words?.join("-").slice(0, 60) ?? "scene";
  }

  /** Opens a demo by its name, or a link, as a new entry of the history. */
  async go(link: string): Promise<void> {
    this.#address.push(link);
    await this.follow();
    notify(`Opened “${this.title}”.`, ["Undo", (): void => history.back()]);
  }

  /** Opens what the address holds. One that can't be read stays there until something is typed. */
  async follow(): Promise<void> {
    const [opening, link] = [++this.#opening, this.#address.link || FIRST];
    const read = async (): Promise<Work> => {
      if (location.hash.length > LONGEST_LINK + 1) throw tooLong("This link", LONGEST_LINK);
      if (this.demos.has(link)) return { scene: this.demos.get(link)! };
      if (/^[a-z]{1,20}$/.test(link)) throw new Error(`There is no demo called “${link}”. Choose one to start from.`);
      return unpack(link);
    };
    const found = await read().catch((error: Error) => error);
    if (opening !== this.#opening) return;
    const work = found instanceof Error ? { scene: "" } : found;
    clearTimeout(this.#typing);
    notify("");
    this.#name = work.name;
    this.#menu.value = this.demos.has(link) ? link : "";
    this.attachments.take(work);
    this.#draft.open(link);
    this.editor.open(work.scene);
    this.stage.clear();
    this.#entitle();
    if (found instanceof Error) return report("mistake", found.message);
    this.#report();
    // The address catches up with a link that the tab's storage had.
    if (this.#address.link !== location.hash.slice(1)) this.#address.replace(link);
    void this.stage.play(this.work);
  }

  /** Keeps the work as it now is, and soon plays it. A rewrite starts a new draft, and leaves the old one whole. */
  edited(isRewrite = false): void {
    if (isRewrite) {
      this.#name = undefined;
      this.#draft.open();
    }
    const { work } = this;
    const link = pack(work);
    this.#opening++;
    this.#menu.value = "";
    this.#address.replace(link);
    this.#entitle();
    if (link.length > LONGEST_LINK) notify("This scene is too large for the address, so save it as a file.");
    try {
      if (work.scene.trim()) this.#draft.save(this.title, link);
    } catch {
      notify("This browser's storage is full or turned off, so no draft is kept. The address still holds your scene.");
    }
    clearTimeout(this.#typing);
    this.#editedAt = performance.now();
    this.#typing = setTimeout(() => void this.stage.play(work), this.stage.isSlow ? HEAVY_PATIENCE : PATIENCE);
  }

  #entitle(): void {
    document.title = `${this.title} · Carom playground`;
  }

  #report(mistake?: Mistake, hasStopped = false): void {
    clearTimeout(this.#telling);
    const isUnfetched = mistake?.message.includes(UNFETCHED);
    const goThere = this.editor.mark(isUnfetched ? undefined : mistake);
    const again = (label: string): Offer => [label, (): unknown => [report(""), this.stage.play(this.work)]];
    element("stage").classList.toggle("stale", !!mistake && !hasStopped);
    report(mistake ? "mistake" : "", mistake?.message, isUnfetched ? again("Try again") : hasStopped ? again("Start over") : goThere && ["Go there", goThere]);
  }
}
