// A request that is made twice acts once.
import { newId } from "./outbox.js";
import { DOUBLE_TAP_MS, noteAction, separateClicks } from "./taps.js";

const RETRY_MS = 120_000;
const UNCERTAIN = ["no_signal", "try_again"];

/**
 * Requests that got no answer, and so may have been carried out.
 * @type {Map<string, {id: string, at: number}>}
 */
const unanswered = new Map();
/** @type {{key: string, reply: Promise<unknown>, at: number, clicks: number, state: "sent" | "done" | "failed"} | undefined} */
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
  if (latest?.key === key) {
    const isDoubleTap = latest.state === "done" && at - latest.at < DOUBLE_TAP_MS && latest.clicks === separateClicks;
    if (latest.state === "sent" || isDoubleTap) return /** @type {Promise<Answer>} */ (latest.reply);
  }
  const lost = unanswered.get(key);
  const id = lost && at - lost.at < RETRY_MS ? lost.id : newId();
  const replying = send(id);
  latest = { key, reply: replying, at, clicks: separateClicks, state: "sent" };
  const attempt = latest;
  const reply = await replying.finally(() => (attempt.state = "failed"));
  if (reply && !reply.error) attempt.state = "done";
  if (!reply || UNCERTAIN.includes(reply.error?.code ?? "")) unanswered.set(key, { id, at });
  else if (id === lost?.id) unanswered.delete(key);
  // The person has moved on, so a Pause after this Resume is a new one.
  else unanswered.clear();
  return reply;
}
