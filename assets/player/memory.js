// What this browser keeps between visits. An embedded or private page may be allowed no storage.
const thisVisit = new Map();

export function remember(name, text) {
  thisVisit.set(name, text);
  try {
    localStorage.setItem(`ucurve-${name}`, text);
  } catch {}
  return text;
}

export function remembered(name) {
  try {
    return localStorage.getItem(`ucurve-${name}`) ?? thisVisit.get(name);
  } catch {
    return thisVisit.get(name);
  }
}
