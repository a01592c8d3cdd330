import { encode } from "../bytes.js";

/** Numbers and a text after them, as `carom_base::page::offered_numbers_and_text` takes them. */
export function withText(numbers: readonly number[], text: string): Uint8Array {
  const [head, tail] = [new Uint8Array(new Float64Array(numbers).buffer), encode(text)];
  const bytes = new Uint8Array(head.length + tail.length);
  bytes.set(head);
  bytes.set(tail, head.length);
  return bytes;
}
