// Sends the forms marked `data-order` as commands through the API. A refusal leaves what was typed in place.
import { callApi } from "../api.js";
import { confirmed, show } from "../dom.js";
import { showNotice } from "../game-page.js";
import { newId } from "../outbox.js";
import { refresh } from "../refresh.js";
import { load, save } from "../storage.js";
import { t } from "../text.js";

const OUTCOME_MS = 8000;
const CARRIED_OVER = "dozor-outcome";

// A command that got no answer may have been carried out, so sending it again reuses its id.
const unanswered = new Map();
let outcomeTimer = 0;

export function sayOutcome(text, tone) {
  showNotice("outcome", text, tone);
  clearTimeout(outcomeTimer);
  outcomeTimer = setTimeout(() => show("outcome", false), OUTCOME_MS);
}

function commandOf(form) {
  const fields = [...form.elements].filter(({ name }) => name);
  const typed = fields.map(({ name, value, dataset }) => [name, "number" in dataset ? Number(value) : value]);
  return { ...JSON.parse(form.dataset.order), ...Object.fromEntries(typed) };
}

async function send(game, command) {
  const key = JSON.stringify(command);
  if (!unanswered.has(key)) unanswered.set(key, newId());
  const reply = await callApi("POST", `games/${game}/commands`, { id: unanswered.get(key), ...command });
  if (reply.error?.code !== "no_signal") unanswered.delete(key);
  return reply;
}

async function submit(form, button) {
  const { game, ask, done, next } = form.dataset;
  if (ask && !(await confirmed(ask, button.textContent, t("Keep it")))) return;
  button.disabled = true;
  const reply = await send(game, commandOf(form));
  if (reply.ok && next) {
    save(CARRIED_OVER, done);
    return location.assign(next);
  }
  button.disabled = false;
  const fault = {
    wrong: t("That is not a code of this point. The team pays no penalty for it."),
    repeated: t("The team has already sent this code."),
  }[reply.outcome];
  if (!reply.ok || fault) return sayOutcome(fault ?? reply.error.message, "failure");
  sayOutcome(done, "success");
  for (const input of form.querySelectorAll("input")) input.value = "";
  // A part of the page that holds the focus is not refreshed.
  if (form.closest("[data-refresh]")) document.activeElement.blur();
  refresh();
}

document.addEventListener("submit", (event) => {
  if (!event.target.dataset.order) return;
  event.preventDefault();
  submit(event.target, event.target.querySelector("button"));
});

// A preview must not outlive the values that it was made from.
document.addEventListener("input", ({ target }) => document.getElementById(target.form?.dataset.outdates)?.remove());

if (load(CARRIED_OVER, null)) {
  sayOutcome(load(CARRIED_OVER), "success");
  save(CARRIED_OVER, null);
}
