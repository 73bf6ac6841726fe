// A number as a student types it. What could mean two things is asked about, and never guessed.
import { tr } from "../player/language.js";

const UNREADABLE = tr("That cannot be read as a number. Type it like 0.25, 25% or 1/4.");
const PLAIN = /^(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?$/;
const GROUPED = /^[1-9]\d{0,2}([ ,.'’])\d{3}(?:\1\d{3})*(?:(?!\1)([.,])\d+)?$/;
const COMMA_OR_THOUSANDS = /(?<![\d.,])(?<!\d[ '’])[1-9]\d{0,2},\d{3}(?![\d.,e])/;

/** @param {string} text */
function unsigned(text) {
  if (PLAIN.test(text)) return Number(text.replace(",", "."));
  const [, between] = text.match(GROUPED) ?? [];
  return between ? Number(text.replaceAll(between, "").replace(",", ".")) : Number.NaN;
}

/** @param {string} text */
function fraction(text) {
  const mixed = text.match(/^(\d+) (\d\d?)\/(\d+)$/);
  if (mixed) return Number(mixed[1]) + Number(mixed[2]) / Number(mixed[3]);
  const [above, below = "1", ...more] = text.split("/");
  return more.length ? Number.NaN : unsigned(above) / unsigned(below);
}

/**
 * Its value, or else a sentence that asks again.
 * @param {string} typed
 * @param {string} unit in which the answer is wanted
 * @returns {number | string}
 */
export function readNumber(typed, unit = "") {
  const text = typed
    .replace(/[¼-¾⅐-⅞]/g, (sign) => ` ${sign.normalize("NFKC")}`)
    .replace(/[！-～]/g, (sign) => sign.normalize("NFKC"))
    .replace(/[−–—‐‑]/g, "-")
    .replace(/[⁄∕÷]/g, "/")
    .replace("。", ".")
    .replace(/\s+/g, " ")
    .replace(/ ?([-+.,/%=]) ?/g, "$1")
    .trim()
    .toLowerCase();
  if (!text) return tr("Type a number first.");
  const bare = unit && text.endsWith(unit.toLowerCase()) ? text.slice(0, -unit.length) : text;
  const [, sign, digits = "", percent] = bare.trim().match(/^=?([-+]?)(.*?)(%?)$/) ?? [];
  const value = fraction(digits) / (percent ? 100 : 1);
  if (!Number.isFinite(value)) return UNREADABLE;
  const [doubt] = digits.match(COMMA_OR_THOUSANDS) ?? [];
  if (doubt) {
    const [small, large] = [doubt.replace(",", "."), doubt.replace(",", "")];
    return tr("Does {doubt} mean {small} or {large}? Type the one that you mean.", {
      doubt,
      small,
      large,
    });
  }
  if (unit === "%" && bare === text && digits.includes("/")) return tr("Give it in per cent.");
  return sign === "-" ? -value : value;
}
