import { el } from "../dom.js";
import { signed, t } from "../text.js";

/** @param {Api.DozorAttempt} attempt */
export function describe({ verdict, points }) {
  const [tone, word] = {
    ordinary: ["success", t("Accepted")],
    bonus: ["success", t("Bonus")],
    trap: ["failure", t("Trap")],
    wrong: ["failure", t("Wrong code")],
    already_found: ["neutral", t("Already found")],
    already_tried: ["neutral", t("Already tried")],
  }[verdict];
  return { tone, text: points ? `${word} ${signed(points)}` : word };
}

/** @param {Api.DozorAttempt} attempt */
export function verdictBadge(attempt) {
  const { tone, text } = describe(attempt);
  return el(`span.badge.${tone}`, text);
}
