import { el } from "./dom.js";

/**
 * Text for `el`. A login has no spaces, so it may wrap after an underscore or a dot, and before a capital.
 * @param {string} text
 */
export const breakable = (text) =>
  text
    .replace(/[_.]+|\p{Ll}(?=\p{Lu})/gu, "$&\n")
    .split("\n")
    .flatMap((piece, index) => (index ? [el("wbr"), piece] : [piece]));
