// A box with `data-filter` hides the rows of that list as one types. It finds what runtime/searching.py finds.
import { byId, show } from "../dom.js";

/** @param {string} text */
const folded = (text) => text.toLowerCase().replace(/ё/g, "е").replace(/[’ʼ]/g, "'");

/**
 * Each is a list of words that must all be there.
 * @param {string} query
 */
function readings(query) {
  const digits = query.replace(/\D/g, "");
  const isPhone = /^\+?[\d ().-]{5,20}$/.test(query.trim()) && digits.length >= 4;
  return [folded(query).split(/[\s,]+/), ...(isPhone ? [[digits.replace(/^(00|[08])/, "")]] : [])];
}

document.addEventListener("input", ({ target }) => {
  if (!(target instanceof HTMLInputElement && target.dataset.filter)) return;
  const wanted = readings(target.value);
  for (const row of byId(target.dataset.filter).children) {
    const text = folded(row.textContent);
    show(
      row,
      wanted.some((words) => words.every((word) => text.includes(word))),
    );
  }
});
