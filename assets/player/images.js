// Thumbnails load as they come into view, and try again if the server was busy.
import { listen } from "./dom.js";
import { api, backOff } from "./requests.js";

const MOST_TRIES = 8;

function load(image) {
  const src = new URL(image.dataset.src, api).href;
  let failures = 0;
  image.addEventListener("error", () => {
    const again = () => Object.assign(image, { src });
    if (++failures < MOST_TRIES) setTimeout(again, 1000 * backOff({ seconds: 1 }, failures));
  });
  Object.assign(image, { loading: "lazy", fetchPriority: "low", src });
}

listen("rest", () => {
  for (const image of document.querySelectorAll("img[data-src]:not([src])")) load(image);
});
