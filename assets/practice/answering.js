// The fields in which each kind of question is answered.

import { judge } from "../classroom/judge.js";
import { el } from "../player/dom.js";
import { tr } from "../player/language.js";
import { prose } from "../player/prose.js";
import { readNumber } from "./typed.js";

/** @import { Key } from "../classroom/judge.js" */
/** @import { Illustration } from "./illustration.js" */
/** @import { Attempt } from "./progress.js" */
/**
 * `read` gives the answer, or a sentence that asks for one. `mark` shows how far she has come.
 * @typedef {{element: HTMLElement | string, read(): number | string,
 *   mark(attempt: Attempt): void}} Field
 */

/** @type {Record<Key["kind"], (key: Key, picture: Illustration) => Field>} */
export const FIELDS = {
  choice(key) {
    const boxes = key.options.map((_, value) =>
      el("input", { type: "radio", name: "pick", value }),
    );
    const marks = key.options.map(() => el("b", { role: "img", hidden: "" }));
    const labels = key.options.map((html, at) =>
      el("label", {}, boxes[at], prose("span", html), marks[at]),
    );
    return {
      element: el("fieldset", { id: "options", "aria-labelledby": "prompt" }, ...labels),
      read() {
        const at = boxes.findIndex(({ checked }) => checked);
        return at < 0 ? tr("Choose an answer first.") : at;
      },
      mark({ answers, over }) {
        for (const [at, label] of labels.entries()) {
          const { right } = judge(key, at);
          const known = answers.includes(at) || (over && right);
          Object.assign(boxes[at], { disabled: over, checked: at === answers.at(-1) });
          label.className = known ? (right ? "right" : "wrong") : "";
          const [textContent, ariaLabel] = right ? ["✓", "right"] : ["✕", "wrong"];
          if (known) Object.assign(marks[at], { hidden: false, textContent, ariaLabel });
        }
      },
    };
  },

  number({ unit }) {
    // A phone's decimal keypad has no minus, slash or per cent sign.
    const plain = { inputmode: "text", autocomplete: "off", spellcheck: "false", maxlength: 40 };
    const box = el("input", { id: "typed-answer", "aria-describedby": "feedback", ...plain });
    return {
      element: el("label", { class: "number" }, el("span", {}, tr("Your answer")), box, unit),
      read: () => readNumber(box.value, unit),
      mark({ answers, over }) {
        box.value ||= answers
          .slice(-1)
          .map((it) => Number(it.toPrecision(6)))
          .join("");
        box.readOnly = over;
      },
    };
  },

  place: (_key, picture) => ({ element: "", read: () => picture.place, mark() {} }),
};
