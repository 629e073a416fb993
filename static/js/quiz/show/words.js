import { breakable } from "../../breakable.js";
import { el } from "../../dom.js";

/**
 * Text for `el`. No word is cut in two, but for one so long that it would make all the letters tiny.
 * @param {string} text
 */
export const words = (text) =>
  text.split(/(\S{28,})/u).flatMap((piece, index) => (index % 2 ? [el("span.unbroken", piece)] : breakable(piece)));

/**
 * @param {string} text
 * @param {number} length
 */
export const shortened = (text, length) =>
  text.length > length ? `${text.slice(0, length).replace(/[\s,.;:]+\S*$/, "")}…` : text;
