import { WorldOperation } from "../boundary.js";
import { ask, handleFor, release } from "./core.js";
import { Roster } from "./roster.js";
import type { World } from "./world.js";

/** A world as it was, from `world.snapshot`. Its memory is freed when it is collected. */
export class Snapshot {
  /** @internal */
  readonly handle = handleFor(this);
  readonly #world: World;
  readonly #roster: Roster;

  /** @internal */
  constructor(world: World) {
    ask("world", world.handle, WorldOperation.Snapshot, this.handle);
    [this.#world, this.#roster] = [world, new Roster(world.roster)];
  }

  /** Frees its memory now, after which it can't be restored. */
  free(): void {
    release(this);
  }

  /** The same, for `using`. */
  [Symbol.dispose](): void {
    this.free();
  }

  /** @internal */
  applyTo(world: World): void {
    if (world !== this.#world) throw new Error("the snapshot is of another world");
    ask("world", world.handle, WorldOperation.Restore, this.handle);
    world.roster = new Roster(this.#roster);
  }
}
