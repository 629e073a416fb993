// A list of the editor that is filled in like a spreadsheet: Enter goes down, and a pasted list fills the lines below.
import { all, expected, one } from "../dom.js";

/** @typedef {Record<string, string | number>} Values A line's, by column. */

/** @param {Element} list */
const linesOf = (list) => all(list, ".entry", HTMLElement);

/**
 * @param {Element} line
 * @param {string} column
 */
const fieldOf = (line, column) =>
  /** @type {HTMLInputElement | HTMLSelectElement | null} */ (line.querySelector(`[data-column=${column}]`));

/**
 * Adds it, if the list is too short.
 * @param {Element} list
 * @param {number} index
 */
function lineAt(list, index) {
  if (index === linesOf(list).length) one(list, "[data-add-line]", HTMLElement).click();
  return linesOf(list)[index];
}

/**
 * @param {HTMLElement} line
 * @param {Values} values
 */
function fill(line, values) {
  line.removeAttribute("data-suggested");
  for (const [column, value] of Object.entries(values)) {
    const field = fieldOf(line, column);
    if (field instanceof HTMLSelectElement) {
      const wanted = String(value).toLowerCase();
      const fits = (/** @type {HTMLOptionElement} */ { text }) => ` ${text.toLowerCase()}`.endsWith(` ${wanted}`);
      const options = [...field.options];
      field.value = (options.find(({ text }) => text.toLowerCase() === wanted) ?? options.find(fits))?.value ?? "";
    } else if (field) field.value = String(value);
    field?.closest("details")?.setAttribute("open", "");
  }
}

/**
 * Pasted titles take the place of the suggested ones.
 * @param {HTMLElement} first
 * @param {Values[]} rows
 */
export function fillDown(first, rows) {
  const list = expected(first.closest(".entries"), HTMLElement);
  const start = linesOf(list).indexOf(first);
  for (const [index, values] of rows.entries()) fill(lineAt(list, start + index), values);
  const below = linesOf(list).slice(start + rows.length);
  if (rows[0]?.title) for (const line of below) if (line.matches("[data-suggested]")) line.remove();
  list.dispatchEvent(new Event("input", { bubbles: true }));
}

/**
 * The server orders the lines by the numbers in their fields' names.
 * @param {Element} list
 * @param {HTMLElement} button
 */
function move(list, button) {
  const line = expected(button.closest(".entry"), HTMLElement);
  // Its neighbour is the one to move, so that the button keeps the focus.
  if (button.dataset.move === "up") line.after(line.previousElementSibling ?? "");
  else line.before(line.nextElementSibling ?? "");
  for (const [index, each] of linesOf(list).entries()) {
    for (const field of each.querySelectorAll("[name]"))
      field.setAttribute("name", (field.getAttribute("name") ?? "").replace(/-\d+-/, `-${index}-`));
  }
  list.dispatchEvent(new Event("input", { bubbles: true }));
}

/**
 * @param {HTMLElement} list
 * @param {(line: HTMLElement, text: string) => unknown} pasteTable Takes text that has several columns.
 */
export function serveLines(list, pasteTable) {
  /** @param {Event} event */
  const placeOf = ({ target }) => {
    const line = target instanceof HTMLInputElement && target.closest(".entry");
    return line ? { line: expected(line, HTMLElement), column: target.dataset.column ?? "" } : null;
  };

  list.addEventListener("input", (event) => placeOf(event)?.line.removeAttribute("data-suggested"));

  list.addEventListener("click", ({ target }) => {
    const button = target instanceof Element && target.closest("[data-move]");
    if (button) move(list, expected(button, HTMLElement));
    else if (target instanceof HTMLInputElement && target.closest("[data-suggested]")) target.select();
  });

  list.addEventListener("keydown", (event) => {
    const place = event.key === "Enter" && placeOf(event);
    if (!place) return;
    event.preventDefault();
    if (!fieldOf(place.line, "title")?.value) return;
    const below = fieldOf(lineAt(list, linesOf(list).indexOf(place.line) + 1), place.column);
    if (below instanceof HTMLInputElement) {
      below.focus();
      below.select();
    }
  });

  list.addEventListener("paste", (event) => {
    const [place, text] = [placeOf(event), event.clipboardData?.getData("text") ?? ""];
    if (!place || !/[\t\n]/.test(text.trim())) return;
    event.preventDefault();
    if (/\S *\t+ *\S/.test(text) && place.column === "title") pasteTable(place.line, text);
    else
      fillDown(
        place.line,
        rowsOf(text).map(([cell]) => ({ [place.column]: cell })),
      );
  });
}

/**
 * Each row's cells, without the number or the bullet that a list has in front.
 * @param {string} text
 */
export const rowsOf = (text) =>
  text
    .split("\n")
    .map((row) => row.trim().replace(/^(\d+[.)]?\t|\d+[.)] |[-–•*]\s)\s*/, ""))
    .filter(Boolean)
    .map((row) => row.split("\t").map((cell) => cell.trim()));
