// Giving a question that the hall has seen another right answer.
import { order } from "../../console/board.js";
import { all, byId, draw, el, show } from "../../dom.js";
import { t } from "../../text.js";

/** @param {Api.QuizScriptEntry} question */
function fieldsOf({ type, answers, key }) {
  if (type === "number")
    return el("input", {
      type: "number",
      step: "any",
      required: true,
      value: key.text,
      "aria-label": t("Right answer"),
    });
  const kind = type === "choice" ? "radio" : "checkbox";
  return answers.map((answer, index) =>
    el("label.check", el("input", { type: kind, name: "correct", checked: key.correct.includes(index) }), answer),
  );
}

/**
 * Returns what offers it for a question, or for none.
 * @param {Game<"quiz">} game
 */
export function offerCorrecting(game) {
  const [fold, form] = [byId("correcting", HTMLDetailsElement), byId("new-key")];
  /** @type {Api.QuizScriptEntry | null} */
  let shown = null;

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (!shown) return;
    const inputs = all(form, "input", HTMLInputElement);
    const answers = inputs.flatMap(({ checked }, index) => (checked ? [index] : []));
    const value = shown.type === "number" ? inputs[0].valueAsNumber : null;
    if (await order(game, { type: "correct_key", question: shown.number, answers, value })) fold.open = false;
  });

  /** @param {Api.QuizScriptEntry | null} question */
  return (question) => {
    if (question?.number !== shown?.number) fold.open = false;
    shown = question?.type === "typed" ? null : question;
    show(fold, shown);
    draw("new-key-fields", shown, (each) => each && fieldsOf(each));
  };
}
