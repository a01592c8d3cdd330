// A scene and its files as the text that follows the `#` of an address: the format's number, a dot, and then
// JSON that is packed by zlib and written in URL-safe base64. Drafts hold the same text.
import { zlibSync } from "fflate";
import { encode, fromBase64, toBase64 } from "../bytes.js";

const FORMAT = 1;
/** In characters. Browsers allow an address a little more. */
export const LONGEST_LINK = 1_000_000;
export const LONGEST_SCENE = 1_000_000;
/** The bytes of JSON that a link may unpack to. */
const LARGEST_WORK = 8_000_000;

/** A small file's bytes in base64, or the key that this browser keeps a large one under. */
export type Attachment = { data: string } | { key: string };

/** What is being edited. */
export interface Work {
  scene: string;
  /** The name of the file that it was opened from, less `.toml`. */
  name?: string;
  /** The pictures, fonts and sounds that it names. */
  files?: Record<string, Attachment>;
}

export const tooLong = (what: string, most: number): Error => new Error(`${what} is longer than ${most.toLocaleString("en")} characters, which is the most that the playground takes.`);
const damaged = (): Error => new Error("This link is damaged or cut short. Ask for it again, and copy all of it.");

/** This doesn't wait, so that nothing can be left unsaved as the page closes. */
export function pack(work: Work): string {
  return `${FORMAT}.${toBase64(zlibSync(encode(JSON.stringify(work)))).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** Whatever a message has stuck to its end, such as a bracket, is left out. */
export async function unpack(link: string): Promise<Work> {
  const [, format, packed] = /^(\d+)\.([\w-]*)/.exec(link) ?? [];
  if (Number(format) > FORMAT) throw new Error("This link is from a newer playground. Open it where it was made.");
  if (Number(format) !== FORMAT) throw damaged();
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform: (piece, stream) => ((size += piece.length) > LARGEST_WORK ? stream.error() : stream.enqueue(piece)),
  });
  const read = async (): Promise<unknown> => {
    const bytes = new Blob([fromBase64(packed.replaceAll("-", "+").replaceAll("_", "/"))]);
    // Unlike fflate, this tests zlib's checksum.
    return new Response(bytes.stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit)).json();
  };
  const work = await read().catch(() => undefined);
  if (size > LARGEST_WORK || (isWork(work) && work.scene.length > LONGEST_SCENE)) throw tooLong("This link's scene", LONGEST_SCENE);
  if (!isWork(work)) throw damaged();
  return work;
}

function isWork(value: unknown): value is Work {
  const { scene, name = "", files = {} } = Object(value) as Record<string, unknown>;
  const isAttachment = (file: Record<string, unknown>): boolean => typeof ("data" in file ? file.data : file.key) === "string";
  return typeof scene === "string" && typeof name === "string" && Object.values(Object(files)).map(Object).every(isAttachment);
}
