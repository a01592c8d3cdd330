import { XzReadableStream } from "xz-decompress";
import { type Bytes, fromBase64 } from "./bytes.js";

/** The bytes of an xz file that is given in base64. */
export async function unpackXz(text: string): Promise<Bytes> {
  const stream = new XzReadableStream(new Blob([fromBase64(text)]).stream());
  return new Uint8Array(await new Response(stream).arrayBuffer());
}
