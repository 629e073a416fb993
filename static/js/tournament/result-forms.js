// The fields that name a winner, and a side's report.

import { breakable } from "../breakable.js";
import { all, byId, el, expected } from "../dom.js";
import { newId } from "../outbox.js";
import { t } from "../text.js";
import { commandForm, field, typed } from "./dialogs.js";
import { called } from "./words.js";

/** @import { Answer, Link, Submit } from "./dialogs.js" */
/** @typedef {{winner?: string, score?: number[] | null, absent?: boolean}} Preset */
/** @typedef {{node: HTMLElement, follow: (match: Api.MatchDetails) => void}} LiveForm */

const MOST_RADIOS = 8;
// No name begins with a space, and an empty value is a choice that is not made yet.
export const NOBODY = " ";

/**
 * A match that can have a result has no empty sides.
 * @param {Api.Match} match
 */
const namedSides = (match) => match.sides.filter((name) => name !== null);

/**
 * The match, and the sides that the sender saw, unless they are a crowd.
 * @param {Api.Match} match
 */
export const aboutMatch = (match) => ({ match: match.id, sides: match.sides.length === 2 ? namedSides(match) : null });

/**
 * @param {Api.Match} match
 * @param {boolean} withNoShows
 */
function resultFields(match, withNoShows) {
  const sides = namedSides(match);
  const choices = [
    ...sides.map((name) => [name, called(name, match)]),
    ...(withNoShows ? [[NOBODY, t("Nobody came")]] : []),
  ];
  /**
   * @param {string} selector
   * @param {string} label
   * @param {Record<string, string | true>} input
   */
  const tick = (selector, label, input) => el(selector, el("input", input), el("span", label));
  /** @param {string[]} choice */
  const radio = ([value, label]) =>
    tick("label.check.choice", label, { type: "radio", name: "winner", value, required: true });
  /** @param {string[]} choice */
  const option = ([value, label]) => el("option", { value }, label);
  /** @param {string} name */
  const points = (name) =>
    field(breakable(called(name, match)), el("input", { type: "number", name: "score", min: 0, inputmode: "numeric" }));
  const list = () => el("select", { name: "winner", required: true }, [["", t("Choose…")], ...choices].map(option));
  return el(
    "div.stack",
    sides.length > MOST_RADIOS
      ? field(t("Who won?"), list())
      : el("fieldset", el("legend", t("Who won?")), el("div.stack.tight", choices.map(radio))),
    withNoShows && tick("label.check", t("The opponent did not come"), { type: "checkbox", name: "absent" }),
    sides.length === 2 &&
      el("fieldset.scoring", el("legend", t("Score (optional)")), el("div.halves.points", sides.map(points))),
  );
}

/**
 * A form whose result follows `presetOf(match)` until someone touches it.
 * @param {Api.MatchDetails} match
 * @param {{action: string, submit: Submit, presetOf: (match: Api.MatchDetails) => Preset, withNoShows?: boolean}} parts
 * @param {HTMLElement} lastField
 * @returns {LiveForm}
 */
export function resultForm(match, { action, submit, presetOf, withNoShows = false }, lastField) {
  const fields = resultFields(match, withNoShows);
  const node = commandForm(action, submit, fields, lastField);
  const inputs = (/** @type {string} */ name) => all(fields, `input[name=${name}]`, HTMLInputElement);
  const [radios, points] = [inputs("winner"), inputs("score")];
  let touched = false;

  /** A no-show has no score, and half a score is a slip. */
  function settleScore() {
    const data = new FormData(node);
    for (const group of all(fields, ".scoring", HTMLFieldSetElement))
      group.hidden = group.disabled = data.has("absent") || data.get("winner") === NOBODY;
    for (const input of points) input.required = points.some(({ value }) => value);
  }

  fields.addEventListener("input", ({ target }) => {
    touched = true;
    // Choosing the other winner turns the score round: most mistakes are results entered backwards.
    const side = radios.indexOf(/** @type {HTMLInputElement} */ (expected(target, Element)));
    const [own, other] = [points[side], points[1 - side]];
    if (own && other && Number(own.value) < Number(other.value)) [own.value, other.value] = [other.value, own.value];
    settleScore();
  });

  /** @param {Api.MatchDetails} latest */
  function follow(latest) {
    if (touched) return;
    const { winner = "", score, absent = false } = presetOf(latest);
    for (const list of all(fields, "select", HTMLSelectElement)) list.value = winner;
    for (const radio of radios) radio.checked = radio.value === winner;
    for (const box of inputs("absent")) box.checked = absent;
    for (const [side, input] of points.entries()) input.value = String(score?.[side] ?? "");
    settleScore();
  }
  return { node, follow };
}

/**
 * @param {Api.Match} match
 * @param {FormData} data
 */
export function claim(match, data) {
  const score = data.getAll("score");
  return { ...aboutMatch(match), winner: typed(data, "winner"), score: score.some(Boolean) ? score.map(Number) : null };
}

/**
 * @param {Link} link
 * @param {Command<"report">} command
 * @param {File} file
 * @returns {Promise<Answer>}
 */
async function upload(link, command, file) {
  const { csrf = "", screenshotMb } = byId("board").dataset;
  if (file.size > Number(screenshotMb) * 2 ** 20) {
    return { error: { message: t("The file is larger than %(limit)s MB.", { limit: screenshotMb }) } };
  }
  const body = new FormData();
  body.append("command", JSON.stringify(command));
  body.append("screenshot", file);
  const request = { method: "POST", headers: { "X-CSRFToken": csrf }, body };
  return fetch(`/api/v1/games/${link.id}/reports`, request)
    .then((response) => response.json())
    .catch(() => null);
}

/**
 * @param {Link} link
 * @param {Api.MatchDetails} match
 */
export function reportForm(link, match) {
  /** @param {Api.MatchDetails} latest */
  const mine = (latest) => latest.reports.find((report) => report.side === link.myName);
  /** @param {FormData} data */
  async function submit(data) {
    // The outbox repeats it under the same id, so a report whose reply was lost is not taken twice.
    const command = { type: /** @type {const} */ ("report"), id: newId(), ...claim(match, data) };
    const file = data.get("screenshot");
    const withPicture = file instanceof File && file.size > 0;
    const reply = await (withPicture ? upload(link, command, file) : link.ask(command));
    if (reply) return reply;
    link.send?.(command);
    const message = t("Your report is kept, but not the screenshot. Press the button again when the signal is back.");
    return withPicture ? { error: { message } } : { ok: true };
  }
  const screenshot = field(
    t("Screenshot (optional)"),
    el("input", { type: "file", name: "screenshot", accept: "image/*" }),
  );
  if (mine(match)?.screenshot) screenshot.append(el("span.help", t("If you change the result, the old one goes.")));
  const action = mine(match) ? t("Change the report") : t("Report the result");
  return resultForm(match, { action, submit, presetOf: (latest) => mine(latest) ?? {} }, screenshot);
}
