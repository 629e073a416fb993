// A command that the server asks about first. Its question is written from the plan that is then carried out.
import { confirmed } from "./dom.js";
import { t } from "./text.js";

/** @type {WeakSet<object>} */
const asked = new WeakSet();

/**
 * Resolves to the reply, to null with no signal, or to undefined if the person thought better of it.
 * @param {{ask: (command: Command) => Promise<Reply | null>}} game
 * @param {Command & {plan?: string | null}} command
 * @param {string} action The words on the button that agrees.
 * @returns {Promise<Reply | null | undefined>}
 */
export async function askFirst(game, command, action) {
  const reply = await game.ask({ plan: "", ...command });
  if (reply?.error?.code !== "plan_changed") return reply;
  // Two taps share one reply, and need one question.
  if (asked.has(reply)) return undefined;
  asked.add(reply);
  const { problems, plan } = reply.error;
  const question = Array.isArray(problems) ? problems.join("\n\n") : t("Nothing will be lost.");
  if (!(await confirmed(question, action, t("Keep it")))) return undefined;
  return askFirst(game, { ...command, plan: String(plan) }, action);
}
