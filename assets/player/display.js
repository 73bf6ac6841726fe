// How the page is displayed: light or dark, presented, or embedded.

import { restyle } from "../figures/theme.js";
import { all, listen, onTool } from "./dom.js";
import { remember, remembered } from "./memory.js";
import { setOptions, state } from "./player.js";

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

function showMode() {
  page.classList.toggle("embedded", isOn("embed"));
  const presenting = isOn("present") && Boolean(state.page.settings);
  if (presenting === page.classList.contains("presenting")) return;
  page.classList.toggle("presenting", presenting);
  restyle();
}

useTheme(remembered("theme"));
onTool("theme", switchTheme);
onTool("present", () => present());
onTool("controls", toggleControls);
listen("settings", showMode);
document.addEventListener("fullscreenchange", () => document.fullscreenElement || present(false));
