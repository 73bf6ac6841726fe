// Small helpers for the DOM. Text always goes in as text, never as markup.

/** @import { Tree } from "./scene.js" */

/**
 * Typed as if it were there, as the parts of the shell are once it is drawn.
 * @param {string} id
 */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(selector: string, within?: ParentNode) => HTMLElement[]} */
export const all = (selector, within = document) =>
  /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

/** @param {Event} event */
export const targetOf = ({ target }) =>
  /** @type {HTMLElement} */ (target instanceof Element ? target : document.body);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | ((event: any) => unknown)>} attributes functions listen
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else element.setAttribute(name, String(value));
  }
  element.append(...children);
  return element;
}

/** @type {(tree: Tree) => Node | string} */
export function fromTree(tree) {
  if (typeof tree === "string") return tree;
  const [tag, attributes, ...children] = tree;
  return el(tag, attributes, ...children.map(fromTree));
}

/**
 * A text node is kept, as a new one would have the browser try every :has() above it again.
 * @type {(node: Node, text: string) => void}
 */
export function setText(node, text) {
  if (node.textContent === text) return;
  const [first, second] = node.childNodes;
  (text && first instanceof Text && !second ? first : node).textContent = text;
}

/**
 * Unlike `element.hidden = true`, it costs no restyling if nothing changes.
 * @type {(element: Element, hidden: boolean) => unknown}
 */
export const setHidden = (element, hidden) => element.toggleAttribute("hidden", hidden);

/**
 * Resolves once `find` gives something: parts of the page are drawn late.
 * @template Found
 * @param {() => Found} find
 * @returns {Promise<NonNullable<Found>>}
 */
export function appears(find) {
  return new Promise((resolve) => {
    const observer = new MutationObserver(check);
    function check() {
      const found = find();
      if (!found) return;
      observer.disconnect();
      resolve(found);
    }
    observer.observe(document.body, { childList: true, subtree: true });
    check();
  });
}

/**
 * Resolves once a library's script has run.
 * @type {(id: string, global: string) => Promise<unknown>}
 */
export const scriptLoaded = (id, global) =>
  new Promise((resolve) => {
    if (global in window) resolve(null);
    else byId(id).addEventListener("load", resolve);
  });

/** @typedef {HTMLElement & {dataset: Record<string, string>}} Clicked */

/**
 * Calls `handle` for a click on, or inside, anything that matches.
 * @param {string} selector
 * @param {(element: Clicked, event: MouseEvent) => unknown} handle
 */
export function onClick(selector, handle) {
  document.addEventListener("click", (event) => {
    const element = targetOf(event).closest(selector);
    if (element) handle(/** @type {Clicked} */ (element), event);
  });
}

/** @type {(name: string, handle: Parameters<typeof onClick>[1]) => void} */
export const onTool = (name, handle) => onClick(`[data-tool="${name}"]`, handle);

/** @type {(name: string, detail?: unknown) => void} */
export const announce = (name, detail) =>
  document.dispatchEvent(new CustomEvent(`ucurve:${name}`, { detail }));

/** @type {(name: string, handle: (detail: any) => unknown) => void} */
export const listen = (name, handle) =>
  document.addEventListener(`ucurve:${name}`, (event) =>
    handle(/** @type {CustomEvent} */ (event).detail),
  );
