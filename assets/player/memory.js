// What this browser keeps between visits. An embedded or private page may be allowed no storage.
/** @type {Map<string, string>} */
const thisVisit = new Map();

/** @type {(name: string, text: string) => string} */
export function remember(name, text) {
  thisVisit.set(name, text);
  try {
    localStorage.setItem(`ucurve-${name}`, text);
  } catch {}
  return text;
}

/** @param {string} name */
export function remembered(name) {
  try {
    return localStorage.getItem(`ucurve-${name}`) ?? thisVisit.get(name);
  } catch {
    return thisVisit.get(name);
  }
}
