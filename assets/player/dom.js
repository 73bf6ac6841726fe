// Small helpers for the DOM. Text always goes in as text, never as markup.

export const byId = (id) => document.getElementById(id);

export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else element.setAttribute(name, value);
  }
  element.append(...children);
  return element;
}

/** A panel's body: a string, or [tag, attributes, ...children]. */
export function fromTree(tree) {
  if (typeof tree === "string") return tree;
  const [tag, attributes, ...children] = tree;
  return el(tag, attributes, ...children.map(fromTree));
}

export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Resolves once `find` gives something: Dash draws some of its controls late. */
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

export const setProps = (id, props) => window.dash_clientside.set_props(id, props);

/** Calls `handle(element, event)` for a click on, or inside, anything that matches. */
export function onClick(selector, handle) {
  document.addEventListener("click", (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });
}

export const onTool = (name, handle) => onClick(`[data-tool="${name}"]`, handle);

export const announce = (name, detail) =>
  document.dispatchEvent(new CustomEvent(`ucurve:${name}`, { detail }));

export const listen = (name, handle) =>
  document.addEventListener(`ucurve:${name}`, (event) => handle(event.detail));
