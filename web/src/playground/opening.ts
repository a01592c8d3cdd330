// Takes the files that are chosen, dropped or pasted.
import { LONGEST_SCENE, pack, tooLong } from "./link.js";
import { notify } from "./page.js";
import { withPicture } from "./picture.js";
import type { Workbench } from "./workbench.js";

const SCENE = /\.(toml|txt)$/i;
const PICTURE = /\.(png|jpe?g)$/i;
const FONT_OR_SOUND = /\.(ttf|otf|wav|ogg)$/i;

async function openScene(bench: Workbench, file: File, others: File[]): Promise<void> {
  // No character takes over three bytes.
  if (file.size > 3 * LONGEST_SCENE) throw tooLong(file.name, LONGEST_SCENE);
  const bytes = await file.arrayBuffer();
  let scene: string;
  try {
    scene = new TextDecoder("utf-8", { fatal: true }).decode(bytes).replaceAll("\r\n", "\n");
  } catch {
    throw new Error(`${file.name} isn't UTF-8 text. Save it as that, and open it again.`);
  }
  if (scene.length > LONGEST_SCENE) throw tooLong(file.name, LONGEST_SCENE);
  for (const other of others) await bench.attachments.add(other);
  await bench.go(pack({ scene, name: file.name.replace(/(\.toml|\.txt)+$/i, ""), files: bench.attachments.namedIn(scene) }));
}

async function attach(bench: Workbench, file: File, place?: number | null): Promise<void> {
  const picture = PICTURE.test(file.name) && await createImageBitmap(file).catch(() => {
    throw new Error(`${file.name} can't be read as a picture.`);
  });
  const [name, { editor }] = [await bench.attachments.add(file), bench];
  if (bench.work.scene.includes(name)) bench.edited();
  else if (picture) editor.view.dispatch(withPicture(editor.document, name, picture, place && Math.min(place, editor.document.length)));
  else notify(`The scene can now name "${name}".`);
}

/** `place` is where in the text they were dropped. */
export async function take(bench: Workbench, files: File[], place?: number | null): Promise<void> {
  try {
    const unknown = files.find(({ name }) => ![SCENE, PICTURE, FONT_OR_SOUND].some((kind) => kind.test(name)));
    if (unknown) throw new Error(`${unknown.name} isn't a scene (.toml), a picture (PNG or JPEG), a font (TTF or OTF) or a sound (WAV or Ogg).`);
    const [scenes, others] = [true, false].map((isScene) => files.filter(({ name }) => SCENE.test(name) === isScene));
    if (scenes.length > 1) throw new Error("Open one scene at a time.");
    if (scenes.length > 0) return await openScene(bench, scenes[0], others);
    for (const file of others) await attach(bench, file, others.length === 1 ? place : undefined);
  } catch (error) {
    notify((error as Error).message);
  }
}
