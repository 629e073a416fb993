// The buttons, the field and the stopwatch of one cell.
import { el, setText, show } from "../dom.js";
import { load, save } from "../storage.js";
import { noteAction } from "../taps.js";
import { t } from "../text.js";
import { readMark } from "./judge-typed.js";
import { markText, rangeText } from "./marks.js";

/** @import { Cell, Sheet } from "./judge-sheet.js" */

const MOST_BUTTONS = 13;

/**
 * The marks of a short range, or none.
 * @param {Api.JudgedStation} station
 */
function choicesOf({ min, max }) {
  if (max === null || !Number.isInteger(min) || !Number.isInteger(max) || max - min >= MOST_BUTTONS) return [];
  return Array.from({ length: max - min + 1 }, (_, index) => min + index);
}

export class Controls {
  /**
   * @param {Sheet} sheet
   * @param {Cell} cell
   * @param {Api.JudgedStation} station
   * @param {Api.JudgedRules["unit"]} unit
   * @param {boolean} isOneOfMany
   */
  constructor(sheet, cell, station, unit, isOneOfMany) {
    this.sheet = sheet;
    this.cell = cell;
    this.station = station;
    this.unit = unit;
    const { view, login } = sheet.game;
    // In storage, so that it runs on while another team is on the screen, or the page is closed.
    this.stopwatchKey = `stopwatch:${view.game}:${view.run}:${cell.station}:${cell.side}:${login}`;
    this.choices = unit === "points" ? choicesOf(station) : [];
    this.buttons = this.choices.map((value) =>
      el("button.button", { type: "button", onclick: () => this.give(value) }, markText(value, unit)),
    );
    this.field = el("input", {
      "aria-label": `${station.title}: ${t("Mark")}`,
      "aria-describedby": `fault-${cell.station}`,
      autocomplete: "off",
      maxlength: 40,
      placeholder: unit === "time" ? "1:07.4" : rangeText(station, unit),
      inputmode: unit === "points" && station.min >= 0 && "decimal", // that keypad has no colon and no minus
    });
    this.fault = el("p.error", { id: `fault-${cell.station}`, role: "alert" });
    this.stopwatch = el("button.button.primary.large.stopwatch", { type: "button", onclick: () => this.time() });
    this.state = el("p.grow", { role: "status" });
    this.clear = el("button.button.quiet", { type: "button", onclick: () => this.give(null) }, t("Clear"));
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      if (this.commit()) this.field.blur();
    };
    const form = el("form.typed", { onsubmit }, this.field, el("button.button", t("Save")));
    const onclick = () => {
      show(form, true);
      this.field.focus();
    };
    this.other = el("button.button.other", { type: "button", "aria-label": t("Another mark"), onclick }, "…");
    show(form, !this.buttons.length);
    const size = isOneOfMany ? "compact" : "roomy";
    const choices = this.buttons.length > 0 && el(`div.choices.${size}`, this.buttons, !isOneOfMany && this.other);
    this.inputs = el("div.stack.tight", choices, unit === "time" && this.stopwatch, form, this.fault);
    this.node = el(
      "div.stack.tight",
      { role: "group", "aria-label": station.title },
      isOneOfMany && el("h3", station.title),
      this.inputs,
      el("div.row.cell-state", this.state, this.clear, isOneOfMany && choices && this.other),
    );
  }

  /** @param {number | null} value */
  give(value) {
    this.field.value = "";
    this.refuse(null);
    const { value: own, counts, waits } = this.cell;
    const stands = value === own && (waits || counts === null || counts === own);
    if (!stands) this.sheet.mark(this.cell, value);
  }

  /** @param {string | null} fault */
  refuse(fault) {
    setText(this.fault, fault);
    this.field.setAttribute("aria-invalid", String(fault !== null));
  }

  /** Gives the mark that is typed, if any. False if it is no mark. */
  commit() {
    if (!this.field.value.trim() || this.inputs.hidden) return true;
    const read = readMark(this.field.value, this.station, this.unit);
    if (read.fault === undefined) this.give(read.value);
    else {
      this.refuse(read.fault);
      this.field.focus();
    }
    return !read.fault;
  }

  /** @returns {number | null} */
  get startedAt() {
    return load(this.stopwatchKey, null);
  }

  time() {
    const { startedAt } = this;
    noteAction();
    save(this.stopwatchKey, startedAt === null ? Date.now() : null);
    if (startedAt !== null) {
      this.field.value = markText(Math.round((Date.now() - startedAt) / 10) / 100, "time");
      if (this.cell.value === null) this.commit(); // a stray tap must not replace a time
    }
    this.tick();
  }

  tick() {
    const { startedAt } = this;
    const seconds = startedAt !== null && Math.floor((Date.now() - startedAt) / 1000);
    setText(
      this.stopwatch,
      seconds === false ? t("Start the stopwatch") : t("Stop at %(time)s", { time: markText(seconds, "time") }),
    );
  }

  /**
   * @param {Cell} cell
   * @param {boolean} isOpen Whether the game takes marks.
   */
  update(cell, isOpen) {
    this.cell = cell;
    const { value, counts, locked, reason, waits } = cell;
    this.buttons.forEach((button, index) => {
      button.setAttribute("aria-pressed", String(this.choices[index] === value));
    });
    show(this.inputs, isOpen && !locked);
    show(this.other, isOpen && !locked);
    show(this.clear, isOpen && !locked && value !== null);
    const [text, tone] = stateOf(cell, this.unit);
    const differs = !waits && !locked && counts !== null && counts !== value;
    const notes = [
      text,
      differs && t("Somebody else has given %(mark)s, and that counts now.", { mark: markText(counts, this.unit) }),
      locked && reason && t("Reason: %(reason)s", { reason }),
    ];
    this.state.className = `grow ${tone}`;
    setText(this.state, notes.filter(Boolean).join(" "));
    this.tick();
  }
}

/**
 * @param {Cell} cell
 * @param {Api.JudgedRules["unit"]} unit
 * @returns {[text: string, tone: string]}
 */
function stateOf({ value, counts, locked, waits }, unit) {
  const mark = markText(locked && !waits ? (counts ?? value) : value, unit) || "—";
  if (waits) return [t("%(mark)s is on this phone, waiting to be sent.", { mark }), "warning"];
  if (locked) return [t("The organiser has set %(mark)s.", { mark }), "neutral"];
  if (value !== null) return [t("%(mark)s is saved.", { mark }), "success"];
  return [counts === null ? t("No mark yet.") : "", "neutral"];
}
