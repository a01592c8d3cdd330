import { type Bytes, decode, encode } from "./bytes.js";

/** Passes bytes and errors between a wasm instance and its script. `carom_base::page` is its other end. */
export class Bridge {
  memory = new WebAssembly.Memory({ initial: 0 });
  #offered: Uint8Array = new Uint8Array();
  #failure?: string;

  readonly imports = {
    offered_length: (): number => this.#offered.length,
    take_offered: (to: number): void => this.bytes(to, this.#offered.length).set(this.#offered),
    warn: (at: number, length: number): void => console.warn(`Carom: ${this.text(at, length)}`),
    fail: (at: number, length: number): void => void (this.#failure = this.text(at, length)),
  };

  /** Sets what the instance will take next. */
  offer(value: Uint8Array | string | readonly number[]): void {
    if (typeof value === "string") this.#offered = encode(value);
    else this.#offered = value instanceof Uint8Array ? value : new Uint8Array(new Float64Array(value).buffer);
  }

  /** Makes a call, and throws the error that the instance reports during it, if any. */
  call<T>(act: () => T): T {
    try {
      const result = act();
      if (this.#failure === undefined) return result;
      throw new Error(this.#failure);
    } catch (cause) {
      // A panic reports its message and then traps, unless its module was shrunk.
      if (this.#failure !== undefined) throw new Error(this.#failure, { cause });
      if (!(cause instanceof WebAssembly.RuntimeError)) throw cause;
      throw new Error(`Carom crashed or ran out of memory (${cause.message}); run this natively to see why`, { cause });
    } finally {
      this.#failure = undefined;
    }
  }

  /** Views last only until the instance next runs. An address over 2 GB arrives negative. */
  bytes(at: number, length: number): Bytes {
    return new Uint8Array(this.memory.buffer, at >>> 0, length);
  }

  numbers(at: number, count: number): Float64Array {
    return new Float64Array(this.memory.buffer, at >>> 0, count);
  }

  text(at: number, length: number): string {
    return decode(this.bytes(at, length));
  }
}

/** Reads a `Message` of `carom_web`, in the order that it was written. */
export class Reader {
  readonly #numbers: Float64Array;
  readonly #words: number;
  #next = 0;

  constructor(readonly bridge: Bridge, at: number, count: number, words: number) {
    this.#numbers = bridge.numbers(at, count);
    this.#words = words;
  }

  get more(): boolean {
    return this.#next < this.#numbers.length;
  }

  number(): number {
    return this.#numbers[this.#next++];
  }

  numbers(count: number): number[] {
    return Array.from({ length: count }, () => this.number());
  }

  six(): [number, number, number, number, number, number] {
    return [this.number(), this.number(), this.number(), this.number(), this.number(), this.number()];
  }

  words(): string {
    return this.bridge.text(this.#words + this.number(), this.number());
  }

  color(): string {
    return css(this.number());
  }
}

/** `0xRRGGBBAA` as a CSS colour. */
export const css = (rgba: number): string => `#${rgba.toString(16).padStart(8, "0")}`;
