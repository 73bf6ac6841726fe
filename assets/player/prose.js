// Notes and tours, as the HTML that components/framework/prose.py made of their Markdown.
import { all, byId, el } from "./dom.js";

// A step's words quote the picture, so that they stay true when the student changes it.
const PLACEHOLDER = /\{\{([a-z][a-z\d-]*)\}\}/g;
/** @type {Map<string, string>} What each element shows, by its id. */
const shown = new Map();

/** @type {(text: string, lookUp: (name: string) => string) => string} */
const filled = (text, lookUp) => text.replace(PLACEHOLDER, (_, name) => lookUp(name));

/**
 * After the HTML is read, so that a value stays text.
 * @type {(element: Element, lookUp: (name: string) => string) => void}
 */
export function fillIn(element, lookUp) {
  const nodes = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  while (nodes.nextNode()) {
    nodes.currentNode.nodeValue = filled(nodes.currentNode.nodeValue ?? "", lookUp);
  }
}

/**
 * @param {string} id
 * @param {string} html
 * @param {(name: string) => string} [lookUp] the text for a name in double braces
 */
export function showProse(id, html, lookUp = (name) => `{{${name}}}`) {
  if (filled(html, lookUp) === (shown.get(id) ?? "")) return;
  shown.set(id, filled(html, lookUp));
  byId(id).innerHTML = html && `<div>${html}</div>`;
  fillIn(byId(id), lookUp);
  // From a saved page, a link to a lab leads nowhere.
  if (!window.savedContents) return;
  for (const anchor of all("a:not([href^=http])", byId(id))) anchor.removeAttribute("href");
}

/**
 * An element that holds such HTML.
 * @type {(tag: "div" | "span" | "li", html: string, style?: string) => HTMLElement}
 */
export const prose = (tag, html, style = "prose") =>
  Object.assign(el(tag, { class: style }), { innerHTML: html });
