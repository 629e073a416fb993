// A request that is made twice acts once.
import { newId } from "./outbox.js";
import { noteAction } from "./taps.js";

const DOUBLE_TAP_MS = 500;
const RETRY_MS = 120_000;
const UNCERTAIN = ["no_signal", "try_again"];

/**
 * Requests that got no answer, and so may have been carried out.
 * @type {Map<string, {id: string, at: number}>}
 */
const unanswered = new Map();
/** @type {{key: string, reply: Promise<unknown>, until: number} | undefined} */
let latest;

/**
 * Calls `send` with an id. A second tap shares the first one's reply, and a retry after a lost reply has the same id.
 * @template {{error?: {code: string}} | null} Answer
 * @param {unknown} request What is sent, to know a repeat by.
 * @param {(id: string) => Promise<Answer>} send
 * @returns {Promise<Answer>}
 */
export async function once(request, send) {
  const [key, at] = [JSON.stringify(request), Date.now()];
  noteAction();
  if (latest?.key === key && at < latest.until) return /** @type {Promise<Answer>} */ (latest.reply);
  const lost = unanswered.get(key);
  const id = lost && at - lost.at < RETRY_MS ? lost.id : newId();
  const attempt = { key, reply: send(id), until: Infinity };
  latest = attempt;
  const reply = await attempt.reply;
  attempt.until = reply && !reply.error ? at + DOUBLE_TAP_MS : 0;
  if (!reply || UNCERTAIN.includes(reply.error?.code ?? "")) unanswered.set(key, { id, at });
  else if (id === lost?.id) unanswered.delete(key);
  // The person has moved on, so a Pause after this Resume is a new one.
  else unanswered.clear();
  return reply;
}
