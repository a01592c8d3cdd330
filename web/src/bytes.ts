export type Bytes = Uint8Array<ArrayBuffer>;

export function fromBase64(text: string): Bytes {
  const binary = atob(text);
  return new Uint8Array(binary.length).map((_, n) => binary.charCodeAt(n));
}

export const toBase64 = (bytes: Uint8Array): string => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));

/** The bytes of a gzip file that is given in base64. */
export async function unpack(text: string): Promise<Bytes> {
  const stream = new Blob([fromBase64(text)]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

export const encode = (text: string): Bytes => new TextEncoder().encode(text);

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
export const decode = (bytes: Uint8Array): string => decoder.decode(bytes);
