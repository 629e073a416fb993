// Sends the forms marked `data-order` as commands through the API. A refusal leaves what was typed in place.
import { sendCommand } from "../api.js";
import { confirmed, maybeById, one, show } from "../dom.js";
import { showNotice } from "../game-page.js";
import { refresh } from "../refresh.js";
import { load, save } from "../storage.js";
import { t } from "../text.js";

const OUTCOME_MS = 8000;
const CARRIED_OVER = "dozor-outcome";

let outcomeTimer = 0;

/**
 * @param {Shown} text
 * @param {string} tone
 */
export function sayOutcome(text, tone) {
  showNotice("outcome", text, tone);
  clearTimeout(outcomeTimer);
  outcomeTimer = setTimeout(() => show("outcome", false), OUTCOME_MS);
}

/**
 * @param {HTMLFormElement} form
 * @returns {Command}
 */
function commandOf(form) {
  const fields = /** @type {HTMLInputElement[]} */ ([...form.elements]).filter(({ name }) => name);
  // `data-number="60"` is a number that is typed in minutes and sent in seconds.
  const typed = fields.map(({ name, value, dataset: { number: unit } }) => {
    if (unit === undefined) return [name, value];
    return [name, value === "" ? null : Math.round(Number(value) * Number(unit || 1))];
  });
  return { ...JSON.parse(form.dataset.order ?? "{}"), ...Object.fromEntries(typed) };
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLButtonElement} button
 */
async function submit(form, button) {
  const { game, ask, done, next } = form.dataset;
  if (ask && !(await confirmed(ask, button.textContent, t("Keep it")))) return;
  button.disabled = true;
  const reply = await sendCommand(Number(game), commandOf(form));
  if (reply.ok && next) {
    save(CARRIED_OVER, done);
    return location.assign(next);
  }
  button.disabled = false;
  /** @type {Record<string, string | undefined>} */
  const faults = {
    wrong: t("That code is wrong. The team pays no penalty for it."),
    repeated: t("The team has already sent this code."),
  };
  const fault = reply.ok ? reply.outcome && faults[reply.outcome] : reply.error.message;
  if (fault) return sayOutcome(fault, "failure");
  sayOutcome(done, "success");
  for (const input of form.querySelectorAll("input")) input.value = "";
  // A part of the page that holds the focus is not refreshed.
  if (form.closest("[data-refresh]") && document.activeElement instanceof HTMLElement) document.activeElement.blur();
  refresh();
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || !form.dataset.order) return;
  event.preventDefault();
  submit(form, one(form, "button", HTMLButtonElement));
});

// A preview must not outlive the values that it was made from.
document.addEventListener("input", ({ target }) => {
  const form = target instanceof Element ? target.closest("form") : null;
  if (!form?.dataset.outdates) return;
  maybeById(form.dataset.outdates)?.remove();
  one(form, "button", HTMLButtonElement).classList.add("primary"); // now the only way on
});

const carriedOver = load(CARRIED_OVER, "");
if (carriedOver) {
  sayOutcome(carriedOver, "success");
  save(CARRIED_OVER, null);
}
