// The menu of languages. The server writes a page in one, so a choice loads the page again.
import { replaceAddress, root } from "./address.js";
import { onClick } from "./dom.js";
import { link } from "./player.js";

const YEAR_SECONDS = 365 * 24 * 3600;

onClick("[data-language]", ({ dataset }) => {
  const choice = `ucurve-lang=${dataset.language}`;
  // biome-ignore lint/suspicious/noDocumentCookie: a classroom's http has no Cookie Store.
  document.cookie = `${choice}; path=${root.pathname}; max-age=${YEAR_SECONDS}; samesite=lax`;
  const address = new URL(link());
  // Inside a course page there may be no cookies. Then the link holds the choice.
  if (document.cookie.split("; ").includes(choice)) address.searchParams.delete("lang");
  else address.searchParams.set("lang", dataset.language);
  replaceAddress(address.href);
  location.reload();
});
