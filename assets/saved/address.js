// A saved page has one address of its own, so it keeps the player's link in the fragment:
// lab.html#/regression?df=25. The player sees links below a root that is never asked for.

export const root = new URL("https://saved.invalid/");
const { opening = "./", pages = "{}" } = document.body.dataset;
// A page that is written into a frame has no address to keep anything in.
const hasAddress = /^(https?|file):$/.test(location.protocol);

/** @param {string} href */
const fragmentOf = (href) => `#/${href.slice(root.href.length)}`;

/** @param {string} fragment */
function linkIn(fragment) {
  const url = new URL(`.${fragment.slice(1)}`, root);
  const known = Object.hasOwn(JSON.parse(pages), url.pathname.slice(1).replace(/\/$/, ""));
  return fragment.startsWith("#/") && known ? url.href : "";
}

/** With no link in the fragment, the page opens as saved, but heeds lab.html?present=1. */
function inAddressBar() {
  const url = new URL(opening, root);
  if (!hasAddress) return url.href;
  url.search = [url.search.slice(1), location.search.slice(1)].filter(Boolean).join("&");
  return linkIn(location.hash) || url.href;
}

let address = "";
replaceAddress(inAddressBar());

export const currentAddress = () => address;

/** @param {string} href */
export function replaceAddress(href) {
  address = href;
  if (hasAddress) history.replaceState(null, "", fragmentOf(href));
}

/** @param {string} href */
export function pushAddress(href) {
  address = href;
  if (hasAddress) history.pushState(null, "", fragmentOf(href));
}

/** @param {() => unknown} handle called after Back or Forward */
export const onAddressChange = (handle) =>
  addEventListener("popstate", () => {
    address = inAddressBar();
    handle();
  });

/** @param {Element} anchor */
export function anchorAddress(anchor) {
  const href = anchor.getAttribute("href") ?? "";
  return href.startsWith("#") ? linkIn(href) || "about:blank" : new URL(href, root).href;
}

/** @param {string} href */
export const publicAddress = (href) =>
  (hasAddress ? location.href.split("#")[0] : "") + fragmentOf(href);
