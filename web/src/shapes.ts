// The shapes of the scenes that this tab has shown. A reload puts the reader back so many pixels down the page,
// which is the same place only if each scene above has its size before it has loaded.

/** A scene's size, and its tall size or zeros. */
export interface Shape {
  readonly width: number;
  readonly height: number;
  readonly tallWidth: number;
  readonly tallHeight: number;
}

/** That of a scene with no `size`. */
export const USUAL: Shape = { width: 640, height: 480, tallWidth: 0, tallHeight: 0 };

const key = (name: string): string => `carom shape ${location.pathname} ${name}`;

/** The shape that this page's scene of this name last had, or else the usual one. */
export function recall(name: string): Shape {
  try {
    return { ...USUAL, ...JSON.parse(sessionStorage.getItem(key(name)) ?? "{}") };
  } catch {
    return USUAL;
  }
}

export function remember(name: string, { width, height, tallWidth, tallHeight }: Shape): void {
  try {
    sessionStorage.setItem(key(name), JSON.stringify({ width, height, tallWidth, tallHeight }));
  } catch {
    // Storage is refused or full, so the page may shift after a reload.
  }
}
