/** Where games' saves are kept. Either call may throw. */
export interface SaveStore {
  read(name: string): [key: string, value: string][];
  /** A change with no value erases. */
  write(name: string, changes: [key: string, value?: string][]): void;
}

/** Format 1 has an item for each key. Names have one case, as they do on disk. */
const prefix = (name: string): string => `carom.save.1/${name.toLowerCase()}/`;

/** The browser's storage for the page's site. */
export const LOCAL_SAVES: SaveStore = {
  read: (name) => Object.entries(localStorage).filter(([item]) => item.startsWith(prefix(name))).map(([item, value]) => [item.slice(prefix(name).length), value]),
  write(name, changes): void {
    const set = ([key, value]: [string, (string | null)?]): void =>
      value == null ? localStorage.removeItem(prefix(name) + key) : localStorage.setItem(prefix(name) + key, value);
    const before = changes.map(([key]): [string, string | null] => [key, localStorage.getItem(prefix(name) + key)]);
    try {
      changes.forEach(set);
    } catch (error) {
      // It is full, so none of them is made.
      before.forEach(([key]) => set([key]));
      before.forEach(set);
      throw error;
    }
  },
};
