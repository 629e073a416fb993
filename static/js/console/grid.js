// A table that staff type into, as into a spreadsheet. One field moves from cell to cell, so 5,000 cells stay quick.
import { el, setText, show } from "../dom.js";
import { readPasted } from "./pasted-cells.js";

/**
 * @typedef {object} Line A row or a column.
 * @property {number} key It stays the same when the line moves.
 * @property {string} title
 * @property {string | null} [note]
 * @property {boolean} [ticks] A column of right and wrong: a tap or Space turns a cell, and + or − sets it.
 *
 * @typedef {{ row: number, column: number }} Spot By the lines' keys.
 * @typedef {Spot & { text: string }} Entry
 * @typedef {Entry & { error?: string }} Draft What was typed, until the server has it.
 * @typedef {{ text: string, tone?: string }} Content `tone` is a class for the cell.
 *
 * @typedef {object} Options
 * @property {(entries: Entry[]) => void} onEnter Each stays a draft until `settle` or `refuse`.
 * @property {(spot: Spot) => void} [onSelect]
 * @property {(spot: Spot, step: 1 | -1) => Spot | null} [next] Where Enter goes. By default, down the column.
 * @property {(rows: number, columns: number) => void} [onOverflow] A paste did not fit, and nothing was entered.
 */

const MANY_CELLS = 1000;

export const [RIGHT, WRONG] = ["+", "−"];
/** @type {Record<string, string | undefined>} */
const TICKS = { "+": RIGHT, "=": RIGHT, 1: RIGHT, "-": WRONG, "−": WRONG, 0: WRONG, Backspace: "", Delete: "" };
/** @type {Record<string, [down: number, across: number] | undefined>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @param {Spot} spot */
const keyOf = ({ row, column }) => `${row}:${column}`;

export class Grid {
  /**
   * @param {HTMLElement} frame An element of the class `grid`, which scrolls.
   * @param {Options} options
   */
  constructor(frame, options) {
    this.frame = frame;
    this.options = options;
    /** @type {Line[]} */
    this.rows = [];
    /** @type {Line[]} */
    this.columns = [];
    /** @type {Map<string, Spot & { node: HTMLElement, drawn: string }>} */
    this.cells = new Map();
    /** @type {Map<string, Draft>} */
    this.drafts = new Map();
    /** @type {HTMLElement[][]} */
    this.sums = [];
    /** @type {(spot: Spot) => Content} */
    this.contentOf = () => ({ text: "" });
    /** @type {Spot | null} */
    this.at = null;
    this.shape = "";
    this.isTyping = false;
    this.letsTabOut = false;
    this.error = el("span.visually-hidden", { id: `${frame.id}-error` });
    this.field = el("input", { autocomplete: "off", maxlength: 40, "aria-describedby": this.error.id });
    this.listen();
  }

  listen() {
    const { field } = this;
    field.addEventListener("input", () => (this.isTyping = true));
    field.addEventListener("focus", () => field.select());
    // Another window is no reason to take half a number.
    field.addEventListener("blur", () => document.hasFocus() && this.commit());
    field.addEventListener("keydown", (event) => this.onKey(event) && event.preventDefault());
    field.addEventListener("paste", (event) => this.onPaste(event));
    this.frame.addEventListener("click", ({ target }) => {
      const cell = target instanceof Element && this.cells.get(target.closest("td")?.dataset.spot ?? "");
      if (!cell) return;
      if (target !== field) this.select(cell);
      if (this.ticks) this.turn();
    });
    addEventListener("beforeunload", (event) => (this.drafts.size || this.isTyping) && event.preventDefault());
  }

  get ticks() {
    return Boolean(this.columns.find(({ key }) => key === this.at?.column)?.ticks);
  }

  /**
   * Shows the present state. What is being typed stays as it is.
   * @param {{ corner: string, rows: Line[], columns: Line[], sums?: string[] }} shape `sums` head the last columns.
   * @param {(spot: Spot) => Content} contentOf
   * @param {(row: number) => Shown[]} [sumsOf]
   */
  update(shape, contentOf, sumsOf = () => []) {
    this.contentOf = contentOf;
    if (this.shape !== JSON.stringify(shape)) this.build(shape);
    for (const cell of this.cells.values()) this.draw(cell);
    this.rows.forEach(({ key }, row) => {
      for (const [index, text] of sumsOf(key).entries()) setText(this.sums[row][index], text);
    });
  }

  /** @param {Parameters<Grid["update"]>[0]} shape */
  build(shape) {
    const { corner, rows, columns, sums = [] } = shape;
    const [hadFocus, wasTyping] = [document.activeElement === this.field, this.isTyping];
    this.isTyping = false; // taking the field out blurs it
    [this.shape, this.rows, this.columns, this.cells] = [JSON.stringify(shape), rows, columns, new Map()];
    this.sums = rows.map(() => sums.map(() => el("td.sum")));
    /** @type {(scope: string, line: Line) => HTMLElement} */
    const heading = (scope, { title, note }) => el("th", { scope }, el("span", title), note && el("small", note));
    /** @param {Spot} spot */
    const cell = (spot) => {
      const node = el("td", { "data-spot": keyOf(spot) }, el("span"));
      this.cells.set(keyOf(spot), { ...spot, node, drawn: "" });
      return node;
    };
    const head = [
      el("th", corner),
      ...columns.map((each) => heading("col", each)),
      ...sums.map((s) => el("th.sum", s)),
    ];
    const lines = rows.map((row, index) => {
      const cells = columns.map((column) => cell({ row: row.key, column: column.key }));
      return el("tr", heading("row", row), cells, this.sums[index]);
    });
    const typed = this.field.value;
    this.frame.classList.toggle("large", this.cells.size > MANY_CELLS);
    this.frame.replaceChildren(el("table", el("thead", el("tr", head)), el("tbody", lines)), this.error);
    for (const key of this.drafts.keys()) if (!this.cells.has(key)) this.drafts.delete(key);
    const kept = this.at && this.cells.get(keyOf(this.at));
    const [first] = this.cells.values();
    if (kept || first) this.select(kept || first, hadFocus);
    if (kept && wasTyping) {
      [this.field.value, this.isTyping] = [typed, true];
      this.field.setSelectionRange(typed.length, typed.length);
    }
  }

  /** @param {Spot} spot */
  textAt(spot) {
    return (this.drafts.get(keyOf(spot)) ?? this.contentOf(spot)).text;
  }

  /** @param {Spot} spot */
  draw(spot) {
    const [cell, draft] = [this.cells.get(keyOf(spot)), this.drafts.get(keyOf(spot))];
    if (!cell) return;
    const { text, tone = "" } = draft ? { ...draft, tone: draft.error ? "refused" : "draft" } : this.contentOf(spot);
    const drawn = `${text}\n${tone}\n${draft?.error}`;
    if (cell.drawn === drawn) return;
    [cell.drawn, cell.node.className] = [drawn, tone];
    setText(cell.node.children[0], text);
    cell.node.querySelector("small")?.remove();
    if (draft?.error) cell.node.append(el("small", draft.error));
    if (this.field.parentNode === cell.node && !this.isTyping) this.fillField(spot);
  }

  /** @param {Spot} spot */
  fillField(spot) {
    const error = this.drafts.get(keyOf(spot))?.error;
    this.field.value = this.textAt(spot);
    this.field.setAttribute("aria-invalid", String(Boolean(error)));
    setText(this.error, error);
    show(this.error, error);
    if (document.activeElement === this.field) this.field.select();
  }

  /** @param {Spot} spot */
  select({ row, column }, focus = true) {
    const cell = this.cells.get(keyOf({ row, column }));
    if (!cell) return;
    this.commit();
    this.at = { row, column };
    const titles = [this.rows.find(({ key }) => key === row), this.columns.find(({ key }) => key === column)];
    this.field.setAttribute("aria-label", titles.map((line) => line?.title).join(", "));
    this.field.readOnly = this.ticks;
    this.frame.querySelector("tr.present")?.classList.remove("present");
    cell.node.parentElement?.classList.add("present");
    this.field.parentElement?.removeAttribute("data-chosen");
    cell.node.setAttribute("data-chosen", "");
    cell.node.append(this.field);
    this.fillField(this.at);
    if (focus) {
      this.field.focus({ preventScroll: true });
      cell.node.scrollIntoView({ block: "nearest", inline: "nearest" });
    }
    this.options.onSelect?.(this.at);
  }

  commit() {
    if (!this.isTyping || !this.at) return;
    this.isTyping = false;
    this.enter([{ ...this.at, text: this.field.value.trim() }]);
  }

  /** @param {Entry[]} entries */
  enter(entries) {
    for (const entry of entries) {
      this.drafts.set(keyOf(entry), entry);
      this.draw(entry);
    }
    if (entries.length) this.options.onEnter(entries);
  }

  /**
   * The server has it, or it is given up. A later draft of the same cell stays.
   * @param {Entry} entry
   */
  settle(entry) {
    if (this.holds(entry)) this.drafts.delete(keyOf(entry));
    this.draw(entry);
  }

  /**
   * What was typed stays in its cell, with the cause beside it.
   * @param {Entry} entry
   * @param {string} error
   */
  refuse(entry, error) {
    if (this.holds(entry)) this.drafts.set(keyOf(entry), { ...entry, error });
    this.draw(entry);
  }

  /** @param {Entry} entry */
  holds(entry) {
    return this.drafts.get(keyOf(entry))?.text === entry.text;
  }

  turn() {
    if (!this.at) return;
    const turns = ["", RIGHT, WRONG];
    this.enter([{ ...this.at, text: turns[(turns.indexOf(this.textAt(this.at)) + 1) % turns.length] }]);
  }

  /**
   * The spot `step` cells on, going down the columns or along the rows.
   * @param {Spot} spot
   * @param {number} step
   * @param {boolean} downwards
   * @returns {Spot | null}
   */
  following(spot, step, downwards) {
    const [row, column] = this.indexesOf(spot);
    const [inner, outer, length] = downwards ? [row, column, this.rows.length] : [column, row, this.columns.length];
    const index = outer * length + inner + step;
    const [along, line] = [index % length, Math.floor(index / length)];
    return downwards ? this.spotAt(along, line) : this.spotAt(line, along);
  }

  /** @param {Spot} spot */
  indexesOf({ row, column }) {
    return [this.rows.findIndex(({ key }) => key === row), this.columns.findIndex(({ key }) => key === column)];
  }

  /** @type {(row: number, column: number) => Spot | null} */
  spotAt(row, column) {
    return this.rows[row] && this.columns[column]
      ? { row: this.rows[row].key, column: this.columns[column].key }
      : null;
  }

  /**
   * Whether the key was the grid's.
   * @param {KeyboardEvent} event
   */
  onKey({ key, shiftKey, ctrlKey, metaKey, altKey, isComposing }) {
    const { at, letsTabOut } = this;
    if (!at || ctrlKey || metaKey || altKey || isComposing || key === "Shift") return false;
    this.letsTabOut = key === "Escape";
    const [step, arrow, tick] = [shiftKey ? -1 : 1, ARROWS[key], this.ticks ? TICKS[key] : undefined];
    const onward = () => this.options.next?.(at, step < 0 ? -1 : 1) ?? this.following(at, step, true);
    if (key === "Escape") this.giveUp(at);
    else if (key === "Enter") this.select(onward() ?? at);
    else if (key === "Tab") {
      const beside = letsTabOut ? null : this.following(at, step, false);
      if (beside) this.select(beside);
      return beside !== null;
    } else if (arrow && !(this.isTyping && arrow[1])) {
      const [row, column] = this.indexesOf(at);
      this.select(this.spotAt(row + arrow[0], column + arrow[1]) ?? at);
    } else if (key === " " && this.ticks) this.turn();
    else if (tick !== undefined) {
      this.enter([{ ...at, text: tick }]);
      if (tick) this.select(this.options.next?.(at, 1) ?? this.following(at, 1, true) ?? at);
    } else return false;
    return true;
  }

  /** @param {Spot} spot */
  giveUp(spot) {
    if (!this.isTyping && this.drafts.get(keyOf(spot))?.error) this.drafts.delete(keyOf(spot));
    this.isTyping = false;
    this.draw(spot);
    this.fillField(spot);
  }

  /**
   * An empty cell of a spreadsheet leaves the grid's as it is.
   * @param {ClipboardEvent} event
   */
  onPaste(event) {
    const block = readPasted(event.clipboardData?.getData("text/plain") ?? "");
    const width = Math.max(0, ...block.map((line) => line.length));
    if (!this.at || (block.length * width <= 1 && !this.ticks)) return;
    event.preventDefault();
    const [top, left] = this.indexesOf(this.at);
    if (!this.spotAt(top + block.length - 1, left + width - 1)) return this.options.onOverflow?.(block.length, width);
    this.isTyping = false;
    const entries = block.flatMap((line, down) =>
      line.flatMap((typed, across) => {
        const spot = this.spotAt(top + down, left + across);
        const text = (this.columns[left + across].ticks && TICKS[typed]) || typed;
        return spot && text ? [{ ...spot, text }] : [];
      }),
    );
    this.enter(entries);
  }
}
