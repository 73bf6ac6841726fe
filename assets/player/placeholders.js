// A step's words quote the picture, so that they stay true when the student changes it.

// A formula is matched first and left alone, as TeX has double braces of its own.
const FORMULA_OR_PLACEHOLDER = /\$\$[^$]+\$\$|\$[^$]+\$|\{\{([a-z][a-z\d-]*)\}\}/g;

/**
 * @param {string} text
 * @param {(name: string) => string} lookUp the text for a name in double braces
 */
export const plainlyFilledIn = (text, lookUp) =>
  text.replace(FORMULA_OR_PLACEHOLDER, (found, name) => (name ? lookUp(name) : found));

/** @type {typeof plainlyFilledIn} For Markdown, in which what is filled in must stay text. */
export const filledIn = (markdown, lookUp) =>
  plainlyFilledIn(markdown, (name) => lookUp(name).replace(/[\\`*_[\]<>$]/g, "\\$&"));
