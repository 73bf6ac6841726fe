// Notes and tours, as the HTML that components/framework/prose.py made of their Markdown.
import { all, byId, el } from "./dom.js";

// A step's words quote the picture, so that they stay true when the student changes it.
const PLACEHOLDER = /\{\{([a-z][a-z\d-]*)\}\}/g;
/** @type {Map<string, string>} What each element shows, by its id. */
const shown = new Map();

/**
 * @param {string} id
 * @param {string} html
 * @param {(name: string) => string} [lookUp] the text for a name in double braces
 */
export function showProse(id, html, lookUp = (name) => `{{${name}}}`) {
  /** @param {string} text */
  const filled = (text) => text.replace(PLACEHOLDER, (_, name) => lookUp(name));
  if (filled(html) === (shown.get(id) ?? "")) return;
  shown.set(id, filled(html));
  byId(id).innerHTML = html && `<div>${html}</div>`;
  // Filled in after the HTML is read, so that a value stays text.
  const nodes = document.createTreeWalker(byId(id), NodeFilter.SHOW_TEXT);
  while (nodes.nextNode()) nodes.currentNode.nodeValue = filled(nodes.currentNode.nodeValue ?? "");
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
