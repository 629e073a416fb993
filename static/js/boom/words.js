// What the screen says about a special question and about the end.
import { t } from "../text.js";

/**
 * A question's answers, each with its letter where one of them names the others.
 * @param {Api.BoomQuestion} question
 */
export const answerTexts = ({ answers, labels }) =>
  answers.map((text, index) => (labels ? `${labels[index]}) ${text}` : text));

/** @param {Public<"boom">} table */
export function describeSpecial({ special, penalties, settings }) {
  if (penalties) return { name: t("Penalties"), rule: t("One miss and you are out") };
  if (special === "million") return { name: t("The million question"), rule: t("A right answer wins the game") };
  if (special !== "eight") return null;
  const rule =
    settings.eight === "friendship"
      ? t("A right answer wins the game for all")
      : t("A wrong answer loses the game for all");
  return { name: t("The eight"), rule };
}

/**
 * @param {Public<"boom">} table
 * @param {Me<"boom"> | null} me
 */
export function describeEnding({ ending, winners }, me = null) {
  const note =
    ending &&
    {
      fewest_mistakes: t("The bomb is defused, and with the fewest mistakes."),
      penalties: t("The last one standing in penalties."),
      last_right: t("The questions ran out, and the last right answer decides."),
      million: t("The million question is answered!"),
      friendship: t("The eight is answered: friendship wins."),
      eight: t("A wrong answer to the eight. Everyone has lost."),
      all_out: t("Nobody is left in the game. Everyone has lost."),
      stopped: t("The game was ended early. Nobody wins."),
    }[ending];
  const won = me && !winners.includes(me.name) ? t("The winner") : t("Victory!");
  return { title: winners.length ? won : t("Boom!"), names: winners.join(", "), note };
}
