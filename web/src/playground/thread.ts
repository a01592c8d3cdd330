import { proxy, type Remote, wrap } from "comlink";
import script from "worker:playground/worker";
import { bytesOf } from "./attachments.js";
import type { Work } from "./link.js";
import { part, wasm } from "./parts.js";
import type { Supplier } from "./source.js";
import type { Player } from "./worker.js";

/** A page on disk can't start a worker from a file. */
const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
const NAMES: Record<string, string> = { "rigid-scene": "the rigid solver", math: "the typesetter", exporter: "the exporter" };

export interface Observer extends Pick<Supplier, "warn" | "progress"> {
  /** It waits for what has this name to arrive, or with none, it no longer does. */
  loading(name?: string): void;
}

/** A worker for one scene. Once it has ended, calls to it never return. */
export class Thread {
  readonly #worker = new Worker(address);
  readonly player: Remote<Player> = wrap(this.#worker);
  readonly supplier: Supplier;
  #isEnded = false;

  constructor(readonly work: Work, observer: Observer) {
    const heard = (): Observer | undefined => (this.#isEnded ? undefined : observer);
    this.supplier = proxy({
      part,
      wasm: (name) => {
        heard()?.loading(NAMES[name] ?? "the player");
        return wasm(name).finally(() => heard()?.loading());
      },
      attachment: (name) => bytesOf(work, name),
      warn: (message) => void heard()?.warn(message),
      progress: (share) => void heard()?.progress(share),
    } satisfies Supplier);
  }

  end(): void {
    this.#isEnded = true;
    this.#worker.terminate();
  }
}
