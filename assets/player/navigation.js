// Moves between pages without reloading, which keeps full screen and saves parsing Plotly again.
import { showControls } from "../controls/controls.js";
import { anchorAddress, currentAddress, onAddressChange } from "./address.js";
import { fill } from "./dash.js";
import { all, announce, appears, byId, listen, onClick, setText, targetOf } from "./dom.js";
import { leaveLink, readLink, writeLink } from "./link.js";
import { notify } from "./notices.js";
import { link, start, state } from "./player.js";
import { fetchPage } from "./requests.js";
import { clearStage } from "./stage.js";
import { backOff, messageOf, Refusal } from "./trouble.js";

/** @import { Link } from "./link.js" */
/** @import { Page } from "./requests.js" */

export const shellReady = appears(() => byId("stage"));
const LASTING_OPTIONS = ["present", "embed", "lang"];
/** @type {Map<string, Page>} */
const pages = new Map();
/** @type {Link | null} */
let latest = null;

/** @param {Page} page */
async function mount(page) {
  const { dataset } = document.body;
  delete dataset.controls;
  clearStage();
  document.title = page.windowTitle;
  setText(byId("page-title"), page.title);
  dataset.kind = page.settings ? "lab" : "text";
  for (const anchor of all("[data-page]")) {
    anchor.ariaCurrent = anchor.dataset.page === page.name ? "page" : null;
  }
  await fill(page);
  if (state.page !== page) return;
  dataset.rail = page.name;
  showControls();
  announce("mounted");
  announce("busy");
}

/**
 * Opens one of the site's own addresses.
 * @param {string} href
 * @param {{record?: "new" | "instead" | "no", failures?: number}} how "no" is for the history's own
 * @returns {Promise<void>}
 */
export async function go(href, { record = "new", failures = 0 } = {}) {
  const target = readLink(href);
  if (!target) return;
  // A tour or a class leads her on in her own language, whichever its author's link had.
  if (record !== "no") delete target.options.lang;
  for (const option of record === "no" ? [] : LASTING_OPTIONS) {
    if (option in state.options) target.options[option] = state.options[option];
  }
  latest = target;
  let page;
  state.leaving = true;
  document.body.dataset.state = "busy";
  announce("leaving");
  try {
    page = pages.get(target.name) ?? (await fetchPage(target.name));
  } catch (error) {
    notify("connection", [messageOf(error)]);
    if (error instanceof Refusal) return;
    const again = () => latest === target && go(href, { record, failures: failures + 1 });
    setTimeout(again, 1000 * backOff(error, failures));
    return;
  } finally {
    if (latest === target) state.leaving = false;
  }
  if (latest !== target) return;
  pages.set(target.name, page);
  notify("connection", []);
  if (record === "new") {
    leaveLink(link());
    scrollTo(0, 0);
  }
  const isNew = page !== state.page;
  announce("page", target);
  if (isNew) delete document.body.dataset.rail;
  start(page, target);
  await shellReady;
  if (isNew && state.page === page) await mount(page);
}

/**
 * A link inside a picture stays in the tour or the homework, with the same answers hidden.
 * @param {Link} link
 */
function withinLesson({ path, values }) {
  const { hide } = state.values;
  return writeLink({ path, values: { ...values, ...(hide && { hide }) }, options: state.options });
}

/**
 * The server writes a page in one language, so another takes a load. A saved page has only its own.
 * @param {Link | null} link
 */
function isInOtherLanguage(link) {
  const [asked, spoken] = [link?.options.lang, [state.options.lang, document.documentElement.lang]];
  return asked !== undefined && !spoken.includes(asked) && !document.body.dataset.saved;
}

/** @type {(href: string, link: Link) => void} */
function load(href, { options }) {
  const [address, wanted] = [new URL(href), { ...state.options, lang: options.lang }];
  for (const [option, text] of Object.entries(wanted)) {
    if (LASTING_OPTIONS.includes(option)) address.searchParams.set(option, text);
  }
  location.assign(address);
}

onClick("a[href]:not([download], [target])", (anchor, event) => {
  const href = anchorAddress(anchor);
  const target = readLink(href);
  if (event.ctrlKey || event.metaKey || event.shiftKey || !target) return;
  event.preventDefault();
  if (anchor.closest("#stage")) go(withinLesson(target));
  else if (isInOtherLanguage(target)) load(href, target);
  else go(href);
});
onAddressChange(() => {
  if (isInOtherLanguage(readLink(currentAddress()))) location.reload();
  else go(currentAddress(), { record: "no" });
});

/** @param {Element | null} [except] */
function closePopups(except) {
  for (const popup of all(".popup[open]")) popup.toggleAttribute("open", popup === except);
}

document.addEventListener("click", (event) => {
  const target = targetOf(event);
  closePopups(target.closest(".sheet :is(a, button)") ? null : target.closest(".popup"));
});
document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  closePopups();
  byId("note").removeAttribute("open");
});
listen("page", () => closePopups());
