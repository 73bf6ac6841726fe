// How the page is displayed: light or dark, presented, or embedded.

import { restyle } from "../figures/theme.js";
import { all, byId, listen, onTool } from "./dom.js";
import { tr } from "./language.js";
import { remember, remembered } from "./memory.js";
import { setOptions, state } from "./player.js";

// When presenting, type shrinks from its full size until each figure has this much room, in rem.
const LEAST_FIGURE = { width: 14, height: 15 };
const SHARES_OF_FULL_SIZE = [1, 0.92, 0.84, 0.76, 0.68, 0.6];
// It goes below what the back row needs only to keep the page whole, and figures of this many px.
const LEAST_SIDE = 180;
const SHARES_OF_LEAST_SIZE = [0.94, 0.88, 0.82, 0.76];
const page = document.documentElement;
const systemTheme = () => (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
/** @param {string} option */
const isOn = (option) => !["0", undefined].includes(state.options[option]);

/** @param {string} [theme] */
function useTheme(theme) {
  if (theme) page.dataset.theme = theme;
  else delete page.dataset.theme;
  restyle();
}

/** Switching back to the system's theme follows the system again. */
export function switchTheme() {
  const other = (page.dataset.theme ?? systemTheme()) === "dark" ? "light" : "dark";
  const choice = other === systemTheme() ? "" : other;
  remember("theme", choice);
  useTheme(choice);
}

export function present(on = !isOn("present")) {
  setOptions({ present: on ? "1" : undefined });
  // Where full screen is not allowed, the window is filled all the same.
  if (on) page.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen();
}

export function toggleControls() {
  const shown = page.classList.toggle("with-controls");
  for (const button of all("[data-tool=controls]")) button.ariaPressed = String(shown);
}

function isCrowded() {
  const rem = parseFloat(getComputedStyle(page).fontSize);
  const small = all(".graph", byId("stage")).some(
    ({ clientWidth, clientHeight }) =>
      clientWidth < LEAST_FIGURE.width * rem || clientHeight < LEAST_FIGURE.height * rem,
  );
  const cut = all(".panel > .body").some((body) => body.scrollHeight > body.clientHeight + rem / 2);
  return small || cut || page.scrollHeight > page.clientHeight;
}

const isBroken = () =>
  page.scrollHeight > page.clientHeight ||
  all(".graph", byId("stage")).some(
    ({ clientWidth, clientHeight }) =>
      clientWidth && Math.min(clientWidth, clientHeight) < LEAST_SIDE,
  );

function fitType() {
  if (!page.classList.contains("presenting") || !matchMedia("(width >= 52rem)").matches) return;
  const before = getComputedStyle(page).fontSize;
  page.classList.remove("crowded");
  page.style.removeProperty("--squeeze");
  for (const share of SHARES_OF_FULL_SIZE) {
    page.style.setProperty("--type", String(share));
    if (!isCrowded()) break;
  }
  page.classList.toggle("crowded", isCrowded());
  for (const share of SHARES_OF_LEAST_SIZE) {
    if (isBroken()) page.style.setProperty("--squeeze", String(share));
  }
  if (getComputedStyle(page).fontSize !== before) restyle();
}

function showMode() {
  page.classList.toggle("embedded", isOn("embed"));
  const presenting = isOn("present") && Boolean(state.page.settings);
  if (presenting === page.classList.contains("presenting")) return;
  page.classList.toggle("presenting", presenting);
  restyle();
}

const IN_STYLE_SHEETS = {
  hidden: tr("Hidden for now"),
  setting: tr("Setting a question…"),
  "some-controls": tr("This saved page has only some of the lab’s controls."),
};
for (const [name, words] of Object.entries(IN_STYLE_SHEETS)) {
  page.style.setProperty(`--words-${name}`, JSON.stringify(words));
}
useTheme(remembered("theme"));
onTool("theme", switchTheme);
onTool("present", () => present());
onTool("controls", toggleControls);
listen("settings", showMode);
listen("rest", fitType);
document.addEventListener("fullscreenchange", () => document.fullscreenElement || present(false));
