// Keeps progress in the browser, or with a learning platform. If neither will, practice goes on.
import { tr } from "../player/language.js";
import { notify } from "../player/notices.js";
import { messageOf } from "../player/trouble.js";
import { blank, readProgress } from "./progress.js";

/** @import { Progress } from "./progress.js" */
/** @typedef {{read(): string | null, write(text: string): void, trouble: string}} Place */

const KEY = "ucurve-practice";

/** @type {Place} */
export const BROWSER = {
  read: () => localStorage.getItem(KEY),
  write: (text) => localStorage.setItem(KEY, text),
  trouble: tr(
    "This browser’s storage is blocked or full, so your progress will not be kept. You " +
      "can go on practising, and save it to a file.",
  ),
};

export class Store {
  held = blank();
  /** Whether the place lacks some of what is held here. */
  ahead = false;
  /** Why the place holds what cannot be read, and so must not be written over. */
  unreadable = "";

  /** @param {Place} place */
  constructor(place) {
    this.place = place;
  }

  /** Read afresh each time, as another tab may have gone on. */
  get progress() {
    if (this.ahead) return this.held;
    let text;
    try {
      text = this.place.read();
    } catch {
      this.warn(this.place.trouble);
      return this.held;
    }
    try {
      this.held = text ? readProgress(text) : blank();
    } catch (error) {
      this.unreadable = tr(
        "{error} It is left as it is, so new progress will not be kept unless you erase it.",
        { error: messageOf(error) },
      );
      this.warn(this.unreadable);
    }
    return this.held;
  }

  /** @param {(progress: Progress) => Progress} change */
  update(change) {
    this.held = change(this.progress);
    if (this.unreadable) return;
    try {
      this.place.write(JSON.stringify(this.held));
      this.warn("");
    } catch {
      this.warn(this.place.trouble);
    }
  }

  erase() {
    Object.assign(this, { ahead: true, unreadable: "" });
    this.update(blank);
  }

  /** @param {string} trouble */
  warn(trouble) {
    this.ahead = Boolean(trouble);
    notify("progress", trouble ? [trouble] : []);
  }
}
