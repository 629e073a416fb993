// The three ways to name a winner: a side's report, a referee's ruling and a correction.
import { byId, el } from "../dom.js";
import { newId } from "../outbox.js";
import { t } from "../text.js";
import { askVoiding, commandForm, field, reasonField } from "./dialogs.js";
import { breakable } from "./words.js";

const MOST_RADIOS = 8;
const NOBODY = "";

function resultFields(match, { winner, score }, withNobody) {
  const choices = [...match.sides.map((name) => [name, name]), ...(withNobody ? [[NOBODY, t("Nobody came")]] : [])];
  if (match.sides.length > MOST_RADIOS) {
    const options = choices.map(([value, label]) => el("option", { value, selected: value === winner }, label));
    return [field(t("Who won?"), el("select", { name: "winner" }, options))];
  }
  const radio = ([value, label]) =>
    el(
      "label.check.choice",
      el("input", { type: "radio", name: "winner", value, required: true, checked: value === winner }),
      el("span", label),
    );
  const points = (name, side) =>
    field(
      breakable(name),
      el("input", { type: "number", name: "score", min: 0, inputmode: "numeric", value: score?.[side] }),
    );
  return [
    el("fieldset", el("legend", t("Who won?")), el("div.stack.tight", choices.map(radio))),
    match.sides.length === 2 &&
      el("fieldset", el("legend", t("Score (optional)")), el("div.halves.points", match.sides.map(points))),
  ];
}

/** Choosing the other winner turns a score that is already there round: most mistakes are results entered backwards. */
function resultForm(...parts) {
  const form = commandForm(...parts);
  const inputs = [...form.querySelectorAll("[name=score]")];
  form.addEventListener("change", ({ target }) => {
    const side = [...form.querySelectorAll("[name=winner]")].indexOf(target);
    const [own, other] = [inputs[side], inputs[1 - side]];
    if (own && other && Number(own.value) < Number(other.value)) [own.value, other.value] = [other.value, own.value];
  });
  return form;
}

function claim(match, data) {
  const score = data.getAll("score");
  const winner = data.get("winner") || null;
  return {
    match: match.id,
    sides: match.sides.length === 2 ? match.sides : null,
    winner,
    score: winner && score.some(Boolean) ? score.map(Number) : null,
  };
}

async function upload(link, command, file) {
  const { csrf, screenshotMb } = byId("board").dataset;
  if (file.size > screenshotMb * 2 ** 20) {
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

export function reportForm(link, match) {
  const mine = match.reports.find((report) => report.side === link.myName);
  async function submit(data) {
    const command = { type: "report", ...claim(match, data) };
    if (data.get("screenshot").size) return upload(link, command, data.get("screenshot"));
    const reply = await link.ask(command);
    if (!reply) link.send(command); // it goes out when the signal returns
    return reply ?? { ok: true };
  }
  return resultForm(
    mine ? t("Change the report") : t("Report the result"),
    submit,
    ...resultFields(match, mine ?? {}, false),
    field(t("Screenshot (optional)"), el("input", { type: "file", name: "screenshot", accept: "image/*" })),
  );
}

export function rulingForm(link, match) {
  function submit(data) {
    const { score, ...command } = { ...claim(match, data), reason: data.get("reason") };
    const absent = data.has("absent") || !command.winner;
    return link.ask(absent ? { type: "no_show", ...command } : { type: "confirm", ...command, score });
  }
  return resultForm(
    t("Confirm the result"),
    submit,
    ...resultFields(match, match.state === "reported" ? match.reports[0] : {}, true),
    el("label.check", el("input", { type: "checkbox", name: "absent" }), el("span", t("The opponent did not come"))),
    reasonField(false),
  );
}

export function correctionForm(link, match) {
  return resultForm(
    t("Correct the result"),
    (data) => askVoiding(link, { type: "correct", ...claim(match, data), reason: data.get("reason") }),
    ...resultFields(match, { winner: match.winner ?? NOBODY, score: match.score }, true),
    reasonField(true),
  );
}
