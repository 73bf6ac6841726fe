// What the user has chosen in the lab in hand. The link holds only what the open view can use, so
// the rest waits here, and comes back in the next view or model that can use it.
import { differing } from "./query.js";

/** @import { Scene } from "./plan.js" */
/** @import { Texts } from "./query.js" */
/** @import { Setting } from "./requests.js" */
/** @typedef {Pick<Scene, "asked" | "controls" | "notices">} Answer */

/** The kinds of control that can change what the others offer. */
const PICKERS = ["choice", "menu"];

export class Choices {
  /** @type {Map<string, string[]>} By key, the latest last. */
  #chosen = new Map();
  /** @type {Map<string, Texts>} By "key=option": what was reset when that option was left. */
  #leftWith = new Map();
  /** @type {Set<string>} Keys of the link that no scene has yet accepted or rejected. */
  #unchecked;

  /**
   * @param {Record<string, Setting>} settings
   * @param {Texts} values those of the link that opens the lab
   */
  constructor(settings, values) {
    this.settings = settings;
    this.#unchecked = new Set(Object.keys(values));
    for (const [key, text] of Object.entries(values)) this.#note(key, text);
  }

  /**
   * The values to ask for after some changes. Undefined returns a setting to its default.
   * @param {Texts} before
   * @param {Partial<Texts>} changes
   * @param {(key: string) => string} shown each setting's text in the view in hand
   * @param {(key: string) => string | undefined} defaultOf
   */
  change(before, changes, shown, defaultOf) {
    const values = { ...before };
    /** @type {(key: string, text: string | undefined) => void} */
    const put = (key, text) => {
      this.#note(key, text);
      if (text === undefined) delete values[key];
      else values[key] = text;
    };
    const news = Object.keys(changes).filter((key) => changes[key] !== shown(key));
    for (const key of news) {
      put(key, changes[key]);
      if (changes[key] === defaultOf(key)) delete values[key];
    }
    const moved = news.filter((key) => values[key] !== before[key]);
    const picked = moved.filter((key) => PICKERS.includes(this.settings[key].kind));
    for (const key of moved) {
      const resets = this.settings[key].resets.map((reset) => reset.split("="));
      const left = resets.map(([other]) => [other, this.#reset(other, key)]);
      if (picked.includes(key)) {
        this.#leftWith.set(`${key}=${shown(key)}`, Object.fromEntries(left));
      }
      for (const [other, start] of resets) if (!(other in changes)) put(other, start);
      for (const [other] of resets) if (other in changes) this.#note(other, changes[other]);
    }
    for (const key of picked) {
      const earlier = this.#leftWith.get(`${key}=${changes[key] ?? defaultOf(key)}`) ?? {};
      for (const [other, text] of Object.entries(earlier)) {
        if (text !== undefined && !(other in changes)) put(other, text);
      }
    }
    for (const [key, texts] of picked.length ? this.#chosen : []) {
      if (!news.includes(key)) values[key] = texts[texts.length - 1];
    }
    return values;
  }

  /**
   * Where a view does not offer the latest choice, the latest that it does offer.
   * @param {Answer} scene
   * @returns {Texts} empty if the scene is the one to show
   */
  fallbacks({ asked, controls }) {
    const found = Object.keys(asked).flatMap((key) => {
      const { given, value, options = [] } = controls[key];
      if (given || value === asked[key]) return [];
      const earlier = this.#chosen.get(key)?.findLast((text) => options.some(([o]) => o === text));
      return earlier === undefined || [value, asked[key]].includes(earlier) ? [] : [[key, earlier]];
    });
    return Object.fromEntries(found);
  }

  /**
   * A scene's notices, less those that blame the user for a choice made in another view.
   * @param {Answer} scene
   */
  notices({ controls, notices }) {
    const carried = Object.keys(controls).filter((key) => !this.#unchecked.has(key));
    return notices.filter((notice) => carried.every((key) => controls[key].rejection !== notice));
  }

  /**
   * The values as the lab used them: in their plain spelling, and with no default or bad one.
   * @param {Answer} scene
   */
  adopt({ asked, controls }) {
    /** @type {Texts} */
    const used = {};
    for (const [key, control] of Object.entries(controls)) {
      const { value = asked[key], low = Number.NaN, high = Number.NaN } = control;
      const accepted = control.given && key in asked;
      if (accepted && value !== control.default) used[key] = value;
      // A later change is on its way, or a choice is waiting for a view that can use it.
      if (this.#chosen.get(key)?.at(-1) !== asked[key]) continue;
      const clamped = Number(asked[key]) < low || Number(asked[key]) > high;
      if (accepted ? !clamped : control.settled) this.#note(key, value);
      else if (!accepted && this.#unchecked.has(key) && value !== asked[key]) this.#note(key);
    }
    this.#unchecked.clear();
    return used;
  }

  /**
   * The lab refused some values, and the page goes back to those that worked.
   * @type {(refused: Texts, working: Texts) => void}
   */
  withdraw(refused, working) {
    for (const key of differing(refused, working)) {
      this.#note(key);
      this.#note(key, working[key]);
    }
  }

  /**
   * With no text, the choice is forgotten. Uploads and drawings are too large to keep twice.
   * @type {(key: string, text?: string) => void}
   */
  #note(key, text) {
    const setting = this.settings[key];
    if (text === undefined || setting?.keptIn !== "query") return void this.#chosen.delete(key);
    const earlier = PICKERS.includes(setting.kind) ? (this.#chosen.get(key) ?? []) : [];
    this.#chosen.set(key, [...earlier.filter((other) => other !== text), text]);
  }

  /**
   * Forgets a choice that a change of `by` makes meaningless, and returns it.
   * @type {(key: string, by: string) => string | undefined}
   */
  #reset(key, by) {
    const latest = this.#chosen.get(key)?.at(-1);
    this.#note(key);
    for (const [option, left] of this.#leftWith) if (!option.startsWith(`${by}=`)) delete left[key];
    return latest;
  }
}
