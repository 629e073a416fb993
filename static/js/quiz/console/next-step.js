// What the host's one button says and does now.
import { t } from "../../text.js";

/**
 * With no `command`, there is nothing left to do.
 * @param {View<"quiz">} view
 * @returns {{label: string, command?: Command}}
 */
export function nextStep({ status, paused, public: shown, staff }) {
  if (paused) return { label: t("Resume"), command: { type: "resume" } };
  if (status === "WAITING_ACTIVE") return { label: t("Start"), command: { type: "set_status", status: "ACTIVE" } };
  if (status === "CANCELLED") return { label: t("The game is cancelled.") };
  if (status !== "ACTIVE" || !staff?.next || shown.step === undefined) return { label: t("The hall quiz is over") };
  return { label: labelOf(staff.next), command: { type: "next", step: shown.step } };
}

/** @param {Api.QuizNext} next */
function labelOf({ does, question: number, round }) {
  switch (does) {
    case "round":
      return t("Begin round %(number)s", { number: round });
    case "show":
      return t("Show question %(number)s", { number });
    case "start":
      return t("Start the clock");
    case "close":
      return t("Close the question now");
    case "reveal":
      return t("Show the answer to question %(number)s", { number });
    case "table":
      return t("Show the table");
    case "podium":
      return t("Finish and show the winners");
  }
}
