// Thumbnails load as they come into view, and try again if the server was busy.
import { all, listen } from "./dom.js";
import { imageAddress } from "./requests.js";
import { backOff } from "./trouble.js";

const MOST_TRIES = 8;

/** @param {HTMLElement} image */
function load(image) {
  const src = imageAddress(image.dataset.src ?? "");
  let failures = 0;
  image.onerror = () => {
    const again = () => image.hasAttribute("src") && Object.assign(image, { src });
    if (++failures < MOST_TRIES) setTimeout(again, 1000 * backOff({ seconds: 1 }, failures));
  };
  Object.assign(image, { loading: "lazy", fetchPriority: "low", src });
}

// A browser goes on loading a page's images after they are gone, and the next page waits its turn.
listen("leaving", () => {
  for (const image of /** @type {HTMLImageElement[]} */ (all("img[data-src]"))) {
    if (!image.naturalWidth) image.removeAttribute("src");
  }
});

listen("rest", () => {
  for (const image of all("img[data-src]:not([src])")) load(image);
});
