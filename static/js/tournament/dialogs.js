// Pop-ups, and the forms in them that send a command.
import { confirmed, el, icon } from "../dom.js";
import { t } from "../text.js";
import { matchName, versus } from "./words.js";

/** @import { Children } from "../dom.js" */

/**
 * @typedef {object} Link What ties a pop-up to its tournament.
 * @property {number} id
 * @property {string} timezone
 * @property {string} [myName]
 * @property {Map<number, Api.Match>} matches
 * @property {(command: Command) => Promise<Reply | null>} ask
 * @property {(command: Command) => void} [send] Through the outbox, on a page that has one.
 */
/** @typedef {{ok?: boolean, error?: {message: string}} | null} Answer */
/** @typedef {(data: FormData) => Promise<Answer | undefined>} Submit */

/**
 * @param {string} title
 * @param {Children[]} content
 */
export function openDialog(title, ...content) {
  const close = el("button.button.quiet", { "aria-label": t("Close") }, icon("close"));
  const heading = el("div.dialog-heading", el("h2.grow", title), close);
  const dialog = el("dialog.card.sheet", { "aria-label": title }, el("div.stack", heading, ...content));
  close.addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * @param {Children} label
 * @param {HTMLElement} input
 */
export const field = (label, input) => el("label.field", el("span.label", label), input);

/** @param {boolean} required */
export const reasonField = (required) =>
  field(
    required ? t("Reason") : t("Reason (optional)"),
    el("input", { name: "reason", maxlength: 300, required, autocomplete: "off" }),
  );

/**
 * @param {FormData} data
 * @param {string} name
 */
export const typed = (data, name) => String(data.get(name) ?? "");

/** @param {Answer} reply */
export const refusalText = (reply) => reply?.error?.message ?? t("The server did not answer. Try again.");

/**
 * `submit(formData)` resolves to the server's reply. A refusal is shown in the form, which keeps what was typed;
 * success closes the pop-up; `undefined` means that the person thought better of it.
 * @param {string} action
 * @param {Submit} submit
 * @param {Children[]} fields
 */
export function commandForm(action, submit, ...fields) {
  const notice = el("p.notice.failure", { role: "alert", hidden: true });
  const button = el("button.button.primary.large", action);
  const form = el("form.stack", ...fields, notice, button);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    button.disabled = notice.hidden = true;
    const reply = await submit(new FormData(form));
    button.disabled = false;
    if (reply?.ok) return form.closest("dialog")?.close();
    if (reply === undefined) return;
    notice.textContent = refusalText(reply);
    notice.hidden = false;
    notice.scrollIntoView({ block: "nearest" });
  });
  return form;
}

/**
 * Sends a command that may void played matches. The server lists them, and the referee agrees to that list.
 * @param {Link} link
 * @param {Command<"correct" | "reinstate">} command
 * @returns {Promise<Answer | undefined>}
 */
export async function askVoiding(link, command) {
  const reply = await link.ask(command);
  if (reply?.error?.code !== "void_mismatch") return reply;
  const ids = Array.isArray(reply.error.void) ? reply.error.void.map(Number) : [];
  const listed = ids.flatMap((id) => link.matches.get(id) ?? []);
  const lines = listed.map((match) => `${matchName(match)}: ${versus(match)}`);
  const question = [t("These results will be voided, and the matches played again:"), ...lines].join("\n\n");
  if (!(await confirmed(question, t("Void them"), t("Back")))) return undefined;
  return askVoiding(link, { ...command, void: ids });
}
