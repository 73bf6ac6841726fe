// Keeps Dash's controls and the player's values in step.
import { byId, el, listen, setProps } from "../player/dom.js";
import { notify } from "../player/notices.js";
import { current, hold, isWithheld, set, state } from "../player/player.js";

const SLIDER_KEYS = /^(Arrow|Home|End)/;
const options = ({ options, inMenu = [] }) =>
  options?.filter(([value]) => !inMenu.includes(value)).map(([value, label]) => ({ value, label }));

/** A number as a link writes it. */
export const numberText = (value) =>
  (value + 0).toLocaleString("en", { maximumSignificantDigits: 10, useGrouping: false });

export function nearestRung(ladder, value, place = Number) {
  const distances = ladder.map((rung) => Math.abs(place(rung) - place(value)));
  return distances.indexOf(Math.min(...distances));
}

// For each kind of control: its Dash properties from link text, and link text from its value.
const KINDS = {
  slider: {
    props: (text, { ladder }) => ({
      max: Math.max(ladder.length - 1, 1),
      disabled: ladder.length < 2,
      value: nearestRung(ladder, Number(text)),
    }),
    text: (index, { ladder }) => numberText(ladder[Math.min(index, ladder.length - 1)]),
  },
  choice: {
    props: (value, control) => ({ value, ...(control.options && { options: options(control) }) }),
    text: (value) => value,
  },
  several: {
    props: (text, control) => ({ value: text ? text.split(",") : [], options: options(control) }),
    text: (values, control) =>
      control.options.flatMap(([value]) => (values.includes(value) ? [value] : [])).join(","),
  },
  switch: {
    props: (text) => ({ value: text === "1" ? ["1"] : [] }),
    text: (values) => (values.length ? "1" : "0"),
  },
};

let written = new Map(); // key -> the properties that its control now has

export function forgetControls() {
  written = new Map();
  delete document.body.dataset.controls;
}

/** Dash calls this for every change of a radio button or a tick box. */
export const changed = (value) =>
  take(window.dash_clientside.callback_context.inputs_list[0].id, value);

// A callback would cost a slider 10 ms a step, so its thumb is watched instead.
new MutationObserver((changes) => {
  for (const key of new Set(changes.map(sliderAt))) {
    if (key) take(key, window.dash_component_api.getLayout(key)?.props.value ?? null);
  }
}).observe(document.body, { subtree: true, attributeFilter: ["aria-valuenow"] });

document.addEventListener("change", ({ target }) => {
  if (!target.matches(".control > select, .more > select")) return;
  set({ [target.closest("[data-control]").dataset.control]: target.value });
});

/** A control has a new value, which may be one that `write` gave it. */
function take(key, value) {
  const props = written.get(key);
  if (!props || !state.scene || value === null) return;
  if (JSON.stringify(value) === JSON.stringify(props.value)) return;
  props.value = value;
  set({ [key]: KINDS[state.page.settings[key].kind].text(value, state.scene.controls[key]) });
}

function write(key, props) {
  const before = written.get(key) ?? {};
  const news = Object.entries(props).filter(
    ([name, value]) => JSON.stringify(value) !== JSON.stringify(before[name]),
  );
  written.set(key, props);
  if (news.length) setProps(key, Object.fromEntries(news));
}

function typedBox(key, wrapper) {
  const box = el("input", {
    id: `${key}-typed`,
    inputmode: "decimal",
    autocomplete: "off",
    "aria-label": `${state.page.settings[key].label}, typed`,
    change: () => {
      const { low, high, whole, rule } = state.scene.controls[key];
      const typed = box.value.trim().replace("−", "-");
      // "1,500" is a count, but "0,45" is a decimal.
      const value = Number(whole ? typed.replace(/,(?=\d{3}$)/, "") : typed.replace(",", "."));
      if (typed && value >= low && value <= high && (!whole || Number.isInteger(value))) {
        set({ [key]: numberText(value) });
      } else {
        notify("refusal", [`“${box.value.slice(0, 30)}” cannot be used: ${key} must be ${rule}.`]);
      }
      box.value = box.dataset.text = current(key);
    },
  });
  return wrapper.querySelector(".typed").appendChild(box);
}

/** dcc.Slider has no name of its own, and its value is only a place on the ladder. */
function describeSlider(key, wrapper, text) {
  const box = byId(`${key}-typed`) ?? typedBox(key, wrapper);
  if (box.dataset.text !== text) box.value = box.dataset.text = text;
  box.style.setProperty("--digits", text.length);
  const thumb = wrapper.querySelector("[role=slider]");
  thumb?.setAttribute("aria-label", state.page.settings[key].label);
  thumb?.setAttribute("aria-valuetext", text);
}

function fillMenu(key, { options }) {
  const [menu, signature] = [byId(key), JSON.stringify(options)];
  if (written.get(key) !== signature) {
    menu.replaceChildren(...options.map(([value, label]) => new Option(label, value)));
  }
  written.set(key, signature);
  if (menu.value !== current(key)) menu.value = current(key);
}

function fillMore(key, { options, inMenu }) {
  const menu = byId(`${key}-more`);
  const others = options.filter(([value]) => inMenu.includes(value));
  const signature = JSON.stringify(others);
  if (written.get(menu.id) !== signature) {
    const prompt = el("option", { value: "", disabled: "" }, "More…");
    menu.replaceChildren(prompt, ...others.map(([value, label]) => new Option(label, value)));
  }
  written.set(menu.id, signature);
  const chosen = inMenu.includes(current(key)) ? current(key) : "";
  if (menu.value !== chosen) menu.value = chosen;
  menu.previousSibling.textContent = menu.selectedOptions[0].text;
  menu.parentElement.hidden = !others.length;
  menu.parentElement.classList.toggle("chosen", Boolean(chosen));
}

export function showControls() {
  const { scene, page } = state;
  if (!scene || document.body.dataset.rail !== page.name) return;
  const main = mainSlider();
  for (const wrapper of document.querySelectorAll("[data-control]")) {
    const key = wrapper.dataset.control;
    const control = scene.controls[key];
    const { kind } = page.settings[key];
    wrapper.hidden = control.hidden || isWithheld(key);
    wrapper.classList.toggle("main-control", key === main);
    if (kind === "slider") describeSlider(key, wrapper, current(key));
    if (kind === "menu") fillMenu(key, control);
    if (byId(`${key}-more`)) fillMore(key, control);
    if (KINDS[kind]) write(key, KINDS[kind].props(current(key), control));
  }
  document.body.dataset.controls = "set";
}

/** What the arrow keys move: the slider with frames, or else the first that shows. */
export function mainSlider() {
  const { scene, page } = state;
  return [scene?.frameKey, ...Object.keys(page.settings ?? {})].find(
    (key) =>
      page.settings?.[key]?.kind === "slider" &&
      scene?.controls[key].hidden === false &&
      !isWithheld(key),
  );
}

function sliderAt(event) {
  return event.target.closest?.(".dash-slider-root")?.closest("[data-control]")?.dataset.control;
}

document.addEventListener("pointerdown", (event) => sliderAt(event) && hold(sliderAt(event)), true);
document.addEventListener(
  "keydown",
  (event) =>
    SLIDER_KEYS.test(event.key) && event.repeat && sliderAt(event) && hold(sliderAt(event)),
  true,
);
for (const ending of ["pointerup", "pointercancel", "keyup", "blur"]) {
  addEventListener(ending, () => state.page && hold(null));
}
listen("settings", showControls);
