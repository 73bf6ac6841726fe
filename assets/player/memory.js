// What this browser keeps between visits. An embedded or private page may be allowed no storage.

/** @type {(storage: () => Storage, prefix: string) => {keep: Keep, kept: Kept}} */
export function keeper(storage, prefix) {
  /** @type {Map<string, string>} */
  const thisVisit = new Map();
  return {
    keep(name, text) {
      thisVisit.set(name, text);
      try {
        storage().setItem(prefix + name, text);
      } catch {}
      return text;
    },
    kept(name) {
      try {
        return storage().getItem(prefix + name) ?? thisVisit.get(name);
      } catch {
        return thisVisit.get(name);
      }
    },
  };
}

/** @typedef {(name: string, text: string) => string} Keep */
/** @typedef {(name: string) => string | undefined} Kept */

export const { keep: remember, kept: remembered } = keeper(() => localStorage, "ucurve-");
