// All that the scripts know of the address bar and the history. A saved page has its own way.

export const root = new URL(".", location.href);

export const currentAddress = () => location.href;

/** @param {string} href */
export const replaceAddress = (href) => history.replaceState(null, "", href);

/** @param {string} href */
export const pushAddress = (href) => history.pushState(null, "", href);

/** @param {() => unknown} handle called after Back or Forward */
export const onAddressChange = (handle) => addEventListener("popstate", handle);

/** @param {Element} anchor */
export const anchorAddress = (anchor) => /** @type {HTMLAnchorElement} */ (anchor).href;

/**
 * An address as it is copied or shown to others.
 * @param {string} href
 */
export const publicAddress = (href) => href;
