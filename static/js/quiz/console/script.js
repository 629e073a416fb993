// A question with its answer, as the host reads it.
import { el, icon } from "../../dom.js";
import { t } from "../../text.js";

/** @param {Api.QuizScriptEntry} question */
export function scriptOf({ text, answers, key, accept, reject, image, sound, video }) {
  const files = [image && t("Picture"), sound && t("Sound"), video && t("Video")].filter(Boolean);
  return [
    el("p.asked.written", text),
    files.length > 0 && el("p.soft.small", icon("picture"), " ", files.join(", ")),
    answers.length > 0
      ? el(
          "ol.options",
          answers.map((answer, index) => option(answer, key.correct.includes(index))),
        )
      : el("ol.options", option(accept[0] ?? key.text, true)),
    accept.length > 1 && el("p.small", t("Also right: %(answers)s", { answers: accept.slice(1).join("; ") })),
    reject.length > 0 && el("p.small", t("Not accepted: %(answers)s", { answers: reject.join("; ") })),
    key.comment ? el("p.soft.written", key.comment) : null,
  ];
}

/**
 * @param {string} text
 * @param {boolean} isRight
 */
function option(text, isRight) {
  if (!isRight) return el("li", text);
  return el("li.right", icon("check"), el("span.visually-hidden", t("Right answer"), ": "), el("strong", text));
}
