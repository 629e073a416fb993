// The typed answers to one question, equal ones together. One tap rules on a group.
import { order } from "../../console/board.js";
import { byId, el, icon, setText, show } from "../../dom.js";
import { t } from "../../text.js";
import { steadyList } from "./steady-list.js";

/**
 * Returns what shows a question's groups in #answer-groups.
 * @param {Game<"quiz">} game
 */
export function offerGroups(game) {
  /** @type {{question: number, showAll: (groups: Api.QuizGroup[]) => void} | undefined} */
  let shown;
  /** @param {Api.QuizOutlineLine} line */
  return ({ number: question, groups, more_groups: more }) => {
    if (shown?.question !== question) {
      const showAll = steadyList(byId("answer-groups"), textOf, (group) => groupLine(game, question, group));
      shown = { question, showAll };
    }
    shown.showAll(groups);
    const note = more ? t("More answers come once these are judged: %(count)s.", { count: more }) : null;
    setText("groups-note", byId("answer-groups").children.length ? note : t("No answers from phones."));
    show("groups-note", byId("groups-note").textContent);
  };
}

/** @param {Api.QuizGroup} group */
const textOf = (group) => group.text;

/**
 * @param {Game<"quiz">} game
 * @param {number} question
 * @param {Api.QuizGroup} group
 */
function groupLine(game, question, { text }) {
  /** @param {boolean} right @param {string} label */
  const ruling = (right, label) =>
    el(
      right ? "button.button.ruling.success" : "button.button.ruling.failure",
      { "aria-label": label, title: label, onclick: () => order(game, { type: "judge", question, text, right }) },
      icon(right ? "check" : "close"),
    );
  const accept = ruling(true, t("Accept “%(text)s”", { text }));
  const reject = ruling(false, t("Reject “%(text)s”", { text }));
  const [count, note] = [el("span.place"), el("p.soft.small")];
  const node = el("li.group", count, el("div.grow", el("p", el("strong", text)), note), accept, reject);
  /** @param {Api.QuizGroup} group */
  function update(group) {
    setText(count, group.sides);
    setText(note, standing(group));
    node.classList.toggle("near", group.near && group.right === null);
    accept.setAttribute("aria-pressed", String(group.right === true));
    reject.setAttribute("aria-pressed", String(group.right === false));
  }
  return { node, update };
}

/** @param {Api.QuizGroup} group */
function standing({ right, ruled, near }) {
  if (right === null) return near ? t("Nearly right?") : t("Not judged");
  if (ruled) return right ? t("Accepted by a judge") : t("Rejected by a judge");
  return right ? t("Matches the answer") : t("Known to be wrong");
}
