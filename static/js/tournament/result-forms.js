// The three ways to name a winner: a side's report, a referee's ruling and a correction.

import { breakable } from "../breakable.js";
import { all, byId, el, expected } from "../dom.js";
import { newId } from "../outbox.js";
import { t } from "../text.js";
import { askVoiding, commandForm, field, reasonField, typed } from "./dialogs.js";

/** @import { Answer, Link } from "./dialogs.js" */

const MOST_RADIOS = 8;
const NOBODY = "";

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
 * @param {{winner?: string, score?: number[] | null}} preset
 * @param {boolean} withNobody
 */
function resultFields(match, { winner, score }, withNobody) {
  const sides = namedSides(match);
  const choices = [...sides.map((name) => [name, name]), ...(withNobody ? [[NOBODY, t("Nobody came")]] : [])];
  if (match.sides.length > MOST_RADIOS) {
    const options = choices.map(([value, label]) => el("option", { value, selected: value === winner }, label));
    return [field(t("Who won?"), el("select", { name: "winner" }, options))];
  }
  /** @param {string[]} choice */
  const radio = ([value, label]) =>
    el(
      "label.check.choice",
      el("input", { type: "radio", name: "winner", value, required: true, checked: value === winner }),
      el("span", label),
    );
  /**
   * @param {string} name
   * @param {number} side
   */
  const points = (name, side) =>
    field(
      breakable(name),
      el("input", { type: "number", name: "score", min: 0, inputmode: "numeric", value: score?.[side] }),
    );
  return [
    el("fieldset", el("legend", t("Who won?")), el("div.stack.tight", choices.map(radio))),
    match.sides.length === 2 &&
      el("fieldset", el("legend", t("Score (optional)")), el("div.halves.points", sides.map(points))),
  ];
}

/**
 * Choosing the other winner turns a score that is already there round: most mistakes are results entered backwards.
 * @param {Parameters<typeof commandForm>} parts
 */
function resultForm(...parts) {
  const form = commandForm(...parts);
  const inputs = all(form, "[name=score]", HTMLInputElement);
  form.addEventListener("change", ({ target }) => {
    const side = all(form, "[name=winner]", Element).indexOf(expected(target, Element));
    const [own, other] = [inputs[side], inputs[1 - side]];
    if (own && other && Number(own.value) < Number(other.value)) [own.value, other.value] = [other.value, own.value];
  });
  return form;
}

/**
 * @param {Api.Match} match
 * @param {FormData} data
 */
function claim(match, data) {
  const score = data.getAll("score");
  const winner = typed(data, "winner");
  return {
    ...aboutMatch(match),
    winner,
    score: winner && score.some(Boolean) ? score.map(Number) : null,
  };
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
  body.append("command", JSON.stringify({ id: newId(), ...command }));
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
  const mine = match.reports.find((report) => report.side === link.myName);
  /** @param {FormData} data */
  async function submit(data) {
    /** @type {Command<"report">} */
    const command = { type: "report", ...claim(match, data) };
    const file = data.get("screenshot");
    if (file instanceof File && file.size) return upload(link, command, file);
    const reply = await link.ask(command);
    if (!reply) link.send?.(command); // it goes out when the signal returns
    return reply ?? { ok: true };
  }
  return resultForm(
    mine ? t("Change the report") : t("Report the result"),
    submit,
    ...resultFields(match, mine ?? {}, false),
    field(t("Screenshot (optional)"), el("input", { type: "file", name: "screenshot", accept: "image/*" })),
  );
}

/**
 * @param {Link} link
 * @param {Api.MatchDetails} match
 */
export function rulingForm(link, match) {
  /** @param {FormData} data */
  function submit(data) {
    const { winner, score, ...about } = { ...claim(match, data), reason: typed(data, "reason") };
    if (winner && !data.has("absent")) return link.ask({ type: "confirm", ...about, winner, score });
    return link.ask({ type: "no_show", ...about, winner: winner || null });
  }
  return resultForm(
    t("Confirm the result"),
    submit,
    ...resultFields(match, match.state === "reported" ? match.reports[0] : {}, true),
    el("label.check", el("input", { type: "checkbox", name: "absent" }), el("span", t("The opponent did not come"))),
    reasonField(false),
  );
}

/**
 * @param {Link} link
 * @param {Api.MatchDetails} match
 */
export function correctionForm(link, match) {
  /** @param {FormData} data */
  function submit(data) {
    const { winner, ...rest } = claim(match, data);
    return askVoiding(link, { type: "correct", ...rest, winner: winner || null, reason: typed(data, "reason") });
  }
  return resultForm(
    t("Correct the result"),
    submit,
    ...resultFields(match, { winner: match.winner ?? NOBODY, score: match.score }, true),
    reasonField(true),
  );
}
