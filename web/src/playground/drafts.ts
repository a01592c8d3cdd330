// Every scene that has been edited in this browser. Each is one item of its storage, so tabs never write over one another's.
import { uniqueName } from "../unique.js";

const PREFIX = "carom-draft:";
const FORMAT = 1;

export interface Draft {
  /** Its item's name. */
  key: string;
  title: string;
  /** When it was last edited, in milliseconds since 1970. */
  time: number;
  link: string;
}

function read(key: string): Draft | undefined {
  try {
    const { format, title, time, link } = JSON.parse(localStorage.getItem(key) ?? "") as Record<string, unknown>;
    return format === FORMAT && typeof link === "string" ? { key, title: String(title), time: Number(time), link } : undefined;
  } catch {
    return undefined;
  }
}

/** Newest first. One of a later format is left alone. */
export function drafts(): Draft[] {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)).flatMap((key) => read(key) ?? []).sort((a, b) => b.time - a.time);
  } catch {
    return [];
  }
}

/** It throws if the storage is full or refused. Nothing is ever dropped to make room. */
export const store = ({ key, ...draft }: Draft): void => localStorage.setItem(key, JSON.stringify({ format: FORMAT, ...draft }));

export const remove = ({ key }: Draft): void => localStorage.removeItem(key);

/** The draft that this tab's edits go to. */
export class OpenDraft {
  /** As this tab last saw it. */
  #known?: Pick<Draft, "key" | "link">;

  /** The edits that follow go to the draft that has this link, or else to a new one. */
  open(link?: string): void {
    this.#known = drafts().find((draft) => draft.link === link);
  }

  save(title: string, link: string): void {
    // If another tab has changed it, the two go their own ways.
    if (!this.#known || read(this.#known.key)?.link !== this.#known.link) this.open(link);
    const key = this.#known?.key ?? PREFIX + uniqueName();
    store({ key, title, time: Date.now(), link });
    this.#known = { key, link };
  }
}
