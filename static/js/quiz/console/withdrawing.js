// Taking a bad question out of the scores, and putting it back.
import { order } from "../../console/board.js";
import { confirmed } from "../../dom.js";
import { t } from "../../text.js";

/** @param {{withdrawn: boolean}} question */
export const withdrawalLabel = ({ withdrawn }) =>
  withdrawn ? t("Bring the question back") : t("Withdraw the question");

/**
 * @param {Game<"quiz">} game
 * @param {{number: number, withdrawn: boolean}} question
 */
export async function toggleWithdrawal(game, { number, withdrawn }) {
  const warning = t("Withdraw question %(number)s? It will count for nobody. You can bring it back.", { number });
  if (withdrawn || (await confirmed(warning, t("Withdraw the question"), t("Keep it"))))
    await order(game, { type: "withdraw", question: number, withdrawn: !withdrawn });
}
