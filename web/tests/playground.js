// What the playground's tests share.
import { deflateSync, inflateSync } from "node:zlib";
import { onDisk, pixel, saved, visit } from "./harness.js";

export const WIDE = { viewport: { width: 1280, height: 720 } };
export const home = onDisk("site/playground.html");

/** The link's format, written again from the manual. */
export const linkTo = (work) => `1.${deflateSync(JSON.stringify(typeof work === "string" ? { scene: work } : work)).toString("base64url")}`;
export const workIn = (address) => JSON.parse(inflateSync(Buffer.from(address.split("#1.")[1], "base64url")));

/** A scene that is all of one colour, and has that for its title. */
export const plain = (colour) => `title = "${colour}"\nbackground = "${colour}"\n`;

export const open = (t, browser, link = "", options = {}) => visit(t, browser, link ? `${home}#${link}` : home, { ...WIDE, ...options });

export const editor = (page) => page.getByRole("textbox", { name: "The scene's text" });
/** The editor keeps only the lines near the view in the page, so this is for short scenes. */
export const text = async (page) => (await page.locator(".cm-line").allTextContents()).join("\n");
export const playing = (page, name) => page.getByRole("figure", { name, exact: true }).waitFor();
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const message = (page, hasText) => page.locator("#message", { hasText }).waitFor();

export async function append(page, words) {
  await editor(page).press("Control+End");
  await page.keyboard.insertText(words);
}

export async function rewrite(page, words) {
  await editor(page).press("Control+a");
  await page.keyboard.insertText(words);
}

/** The colour at a place in the picture, as shares of its width and height. */
export async function colourAt(page, x = 0.5, y = 0.5) {
  const canvas = page.getByRole("figure");
  const [width, height] = await canvas.evaluate((it) => [it.width, it.height]);
  return (await pixel(canvas, Math.floor(x * width), Math.floor(y * height))).slice(0, 3);
}

/** Downloads one kind of file. */
export async function save(page, kind) {
  if (!(await page.getByRole("dialog", { name: "Save" }).isVisible())) await press(page, "Save");
  return saved(page, () => press(page, kind));
}

/** Drops files, each a name and its bytes, on an element. */
export async function drop(target, ...files) {
  const { x, y, width, height } = await target.boundingBox();
  await target.evaluate((element, [files, clientX, clientY]) => {
    const dataTransfer = new DataTransfer();
    for (const [name, data] of files) dataTransfer.items.add(new File([Uint8Array.from(atob(data), (it) => it.charCodeAt(0))], name));
    element.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true, clientX, clientY }));
  }, [files.map(([name, bytes]) => [name, Buffer.from(bytes).toString("base64")]), x + width / 2, y + height / 2]);
}
