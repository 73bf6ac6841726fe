// Moves between pages without reloading, which keeps full screen and saves parsing Plotly again.
import { forgetControls, showControls } from "../controls/controls.js";
import { announce, appears, byId, listen, onClick, setProps, setText } from "./dom.js";
import { dropPendingLink, readLink, writeLink } from "./link.js";
import { notify } from "./notices.js";
import { link, start, state } from "./player.js";
import { api, backOff, fetchBody, Refusal } from "./requests.js";
import { clearStage } from "./stage.js";

export const shellReady = appears(() => byId("stage"));
const LASTING_OPTIONS = ["present", "embed"];
const pages = new Map();
let latest = null;

async function fetchPage(name) {
  if (!pages.has(name)) {
    const page = await fetchBody(`page/${name}`, (response) => response.json());
    await Promise.all((page.scripts ?? []).map((file) => import(new URL(`static/${file}`, api))));
    pages.set(name, page);
  }
  return pages.get(name);
}

async function mount(page) {
  const { dataset } = document.body;
  forgetControls();
  clearStage();
  document.title = page.windowTitle;
  setText(byId("page-title"), page.title);
  dataset.kind = page.settings ? "lab" : "text";
  for (const anchor of document.querySelectorAll("[data-page]")) {
    anchor.ariaCurrent = anchor.dataset.page === page.name ? "page" : null;
  }
  // Emptied first, or React would reuse one lab's controls for the next.
  const slots = { rail: page.rail, tabs: page.tabs, content: page.content };
  for (const id of Object.keys(slots)) setProps(id, { children: [] });
  await appears(() => Object.keys(slots).every((id) => !byId(id).childElementCount));
  if (state.page !== page) return;
  for (const [id, children] of Object.entries(slots)) {
    if (children) setProps(id, { children: structuredClone(children) });
  }
  const drawn = ([key, { kind }]) =>
    kind !== "slider" || document.querySelector(`[data-control="${key}"] [role=slider]`);
  await appears(
    () =>
      byId(page.rail ? "rail" : "content").firstChild &&
      Object.entries(page.settings ?? {}).every(drawn),
  );
  if (state.page !== page) return;
  dataset.rail = page.name;
  showControls();
  announce("mounted");
  announce("busy");
}

/** Opens one of the site's own addresses. `record` is "new", "instead", or "no" for the history's own. */
export async function go(href, { record = "new", failures = 0 } = {}) {
  const target = readLink(href);
  for (const option of record === "no" ? [] : LASTING_OPTIONS) {
    if (option in state.options) target.options[option] = state.options[option];
  }
  latest = target;
  let page;
  document.body.dataset.state = "busy";
  try {
    page = await fetchPage(target.name);
  } catch (error) {
    notify("connection", [error.message]);
    if (error instanceof Refusal) return;
    const again = () => latest === target && go(href, { record, failures: failures + 1 });
    setTimeout(again, 1000 * backOff(error, failures));
    return;
  }
  if (latest !== target) return;
  notify("connection", []);
  dropPendingLink();
  if (record === "new") {
    history.replaceState(null, "", link());
    history.pushState(null, "", href);
    scrollTo(0, 0);
  }
  const isNew = page !== state.page;
  announce("page", target);
  if (isNew) delete document.body.dataset.rail;
  start(page, target);
  await shellReady;
  if (isNew && state.page === page) await mount(page);
}

/** A link inside a picture stays in the tour or the homework, with the same answers hidden. */
function withinLesson(href) {
  const { path, values } = readLink(href);
  const { hide } = state.values;
  return writeLink({ path, values: { ...values, ...(hide && { hide }) }, options: state.options });
}

onClick("a[href]:not([download], [target])", (anchor, event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey || !readLink(anchor.href)) return;
  event.preventDefault();
  go(anchor.closest("#stage") ? withinLesson(anchor.href) : anchor.href);
});
addEventListener("popstate", () => go(location.href, { record: "no" }));

function closePopups(except) {
  for (const popup of document.querySelectorAll(".popup[open]")) popup.open = popup === except;
}

document.addEventListener("click", ({ target }) => {
  closePopups(target.closest?.(".sheet :is(a, button)") ? null : target.closest?.(".popup"));
});
document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  closePopups();
  byId("note").open = false;
});
listen("page", () => closePopups());
