// Loads what `crates/cli/src/web/playground.rs` puts in the site's folder `parts`.
import { type Bytes, fromBase64 } from "../bytes.js";
import { make } from "../dom.js";
import { unpackXz } from "../xz.js";

declare global {
  /** Each part's script puts it here, in base64. */
  var caromParts: Record<string, string>;
}

/** How the error for a part that is missing ends. A scene may quote it. */
export const UNFETCHED = "can't be fetched";

globalThis.caromParts = {};

/** Remembers each answer, but not a failure, so that it can be tried again. */
function remembered<T>(find: (name: string) => Promise<T>): (name: string) => Promise<T> {
  const known = new Map<string, Promise<T>>();
  return (name) => {
    const answer = known.get(name) ?? find(name);
    known.set(name, answer);
    answer.catch(() => known.delete(name));
    return answer;
  };
}

const encoded = remembered(async (name) => {
  const script = make("script", "", { src: `parts/${name}.js` });
  await new Promise((done) => document.head.append(Object.assign(script, { onload: done, onerror: done })));
  script.remove();
  if (!caromParts[name]) throw new Error(`parts/${name}.js ${UNFETCHED}`);
  return caromParts[name];
});

export const part = remembered(async (name): Promise<Bytes> => fromBase64(await encoded(name)));

/** It isn't compiled, since a page on disk can't give a worker a module. */
export const wasm = remembered(async (name) => unpackXz(await encoded(`${name}.wasm.xz`)));
