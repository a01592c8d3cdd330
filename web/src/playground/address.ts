import { uniqueName } from "../unique.js";
import { LONGEST_LINK } from "./link.js";

/** The milliseconds between changes of the address. Browsers refuse many more. */
const EVERY = 350;

/** Keeps the work's link in the address, with an entry in the tab's history for each scene that is opened. */
export class Address {
  /** The timer for a link that is yet to be written. Until then the tab's own storage has it, in case of a reload. */
  #due?: number;
  #latest = "";

  /** `onTravel` hears of Back, Forward and a link that is pasted. */
  constructor(onTravel: () => void) {
    addEventListener("popstate", () => {
      clearTimeout(this.#due);
      this.#due = undefined;
      onTravel();
    });
  }

  /** What follows the `#`, or what was about to. */
  get link(): string {
    return unwritten((storage) => storage.getItem(entry())) ?? location.hash.slice(1);
  }

  replace(link: string): void {
    const key = entry();
    unwritten((storage) => storage.setItem(key, link));
    this.#latest = link;
    this.#due ??= setTimeout(() => this.#write(), EVERY);
  }

  /** Starts a new entry, so that Back returns to this one. */
  push(link: string): void {
    if (this.#due !== undefined) this.#write();
    history.pushState(null, "", link.length > LONGEST_LINK ? "#" : `#${link}`);
    if (link.length > LONGEST_LINK) this.replace(link);
  }

  #write(): void {
    clearTimeout(this.#due);
    this.#due = undefined;
    if (this.#latest.length > LONGEST_LINK) return;
    history.replaceState(history.state, "", `#${this.#latest}`);
    unwritten((storage) => storage.removeItem(entry()));
  }
}

/** The name of the history's present entry, which gets one when it is first asked. */
function entry(): string {
  if (typeof history.state !== "string") history.replaceState(`carom-unwritten:${uniqueName()}`, "");
  return history.state as string;
}

/** A browser may refuse the storage. The drafts are refused too then, and they say so. */
function unwritten<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}
