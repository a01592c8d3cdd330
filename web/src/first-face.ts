import { type Bytes, decode } from "./bytes.js";

/** The first face of a collection of fonts, as a file of its own. Firefox refuses a collection, and Chromium one whose tables aren't aligned. */
export function firstFace(file: Bytes): Bytes {
  if (decode(file.subarray(0, 4)) !== "ttcf") return file;
  try {
    const view = new DataView(file.buffer);
    const start = view.getUint32(12);
    // Its directory is 12 bytes, and 16 for each table, which end with that table's offset and length.
    const length = 12 + 16 * view.getUint16(start + 4);
    const face = new Uint8Array(file.length + length);
    let end = length;
    for (let at = start + 20; at < start + length; at += 16) {
      const table = new Uint8Array(file.buffer, view.getUint32(at), view.getUint32(at + 4));
      face.set(table, end);
      view.setUint32(at, end);
      end += (table.length + 3) & ~3;
    }
    face.set(file.subarray(start, start + length));
    return face;
  } catch {
    // It is damaged, and the browser will say so.
    return file;
  }
}
