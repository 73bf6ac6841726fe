// A step's words quote the picture, so that they stay true when the student changes it.

// A formula is matched first and left alone, as TeX has double braces of its own.
const FORMULA_OR_PLACEHOLDER = /\$\$[^$]+\$\$|\$[^$]+\$|\{\{([a-z][a-z\d-]*)\}\}/g;

/**
 * @param {string} markdown
 * @param {(name: string) => string} lookUp the text for a name in double braces
 */
export const filledIn = (markdown, lookUp) =>
  markdown.replace(FORMULA_OR_PLACEHOLDER, (found, name) =>
    name ? lookUp(name).replace(/[\\`*_[\]<>$]/g, "\\$&") : found,
  );
