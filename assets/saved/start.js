// The first script of a saved page, written into its HTML. It opens parcels as they arrive (see
// components/saving/parcels.py), and starts the player that one of them holds.
{
  const { dataset } = document.body;
  dataset.state = "busy";
  /** @type {Map<string, PromiseWithResolvers<string>>} */
  const parcels = new Map();
  const DAMAGED = document.getElementById("opening")?.dataset.damaged;

  /** @param {string} name */
  const slot = (name) => {
    const known = parcels.get(name) ?? Promise.withResolvers();
    parcels.set(name, known);
    return known;
  };

  /** @type {(name: string) => Promise<string>} */
  const arrival = (name) => {
    const isNew = !parcels.has(name);
    const { promise, reject } = slot(name);
    const giveUp = () => {
      parcels.delete(name);
      reject(new Error(DAMAGED));
    };
    if (!isNew) return promise;
    if (dataset.saved === "site") {
      const script = document.createElement("script");
      script.addEventListener("error", giveUp);
      document.head.append(Object.assign(script, { src: `parcels/${name}.js` }));
    } else if (document.readyState === "loading") {
      document.addEventListener("DOMContentLoaded", () => reject(new Error(DAMAGED)));
    } else giveUp();
    return promise;
  };

  window.ucurveParcel = (name, text) => slot(name).resolve(text);
  window.openParcel = async (name) => {
    const text = atob(await arrival(name));
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    const packed = /** @type {ReadableStream} */ (new Response(bytes).body);
    return new Response(packed.pipeThrough(new DecompressionStream("gzip")));
  };

  /** @type {(tag: string, properties: object) => void} */
  const add = (tag, properties) =>
    document.head.append(Object.assign(document.createElement(tag), properties));

  const start = async () => {
    const contents = await (await window.openParcel(dataset.contents ?? "")).json();
    const { script, styles } = await (await window.openParcel(contents.program)).json();
    window.savedContents = contents;
    add("style", { textContent: styles });
    add("script", { textContent: script });
    window.useModule("saved/main.js");
  };

  start().catch((error) => document.getElementById("opening")?.replaceChildren(error.message));
}
