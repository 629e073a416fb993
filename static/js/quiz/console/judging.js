// The judges' page: every question as a key, and the chosen one's answers below.
import { openBoard } from "../../console/board.js";
import { all, byId, draw, el, maybeById, setText, show } from "../../dom.js";
import { t } from "../../text.js";
import { offerCorrecting } from "./correcting.js";
import { offerGroups } from "./groups.js";
import { scriptOf } from "./script.js";
import { toggleWithdrawal, withdrawalLabel } from "./withdrawing.js";

const AT_REST_MS = 3000;

/** @type {Game<"quiz">} */
const game = openBoard();
const showGroups = offerGroups(game);
const showCorrecting = maybeById("correcting") && offerCorrecting(game);
let chosen = Number(new URLSearchParams(location.search).get("question"));
// The page goes to the answers that wait for a judge, until the judge picks a question.
let follows = !chosen;
let touchedAt = -AT_REST_MS;

const questions = () => game.view.staff?.questions ?? [];
/** @param {Api.QuizOutlineLine} line */
const waitsForAJudge = (line) => line.unjudged > 0 && line.state !== "open" && !line.withdrawn;

function render() {
  const lines = questions();
  const line = lines[chosen - 1];
  draw("keys", lines.length, () => lines.map(({ number }) => key(number)));
  for (const [index, button] of all(byId("keys"), "button", HTMLElement).entries()) markKey(button, lines[index]);
  show("question", line);
  if (!line) return;
  setText("number", t("Question %(number)s", { number: line.number }));
  setText("state", stateOf(line));
  draw("script", [line.script, line.text], () => (line.script ? scriptOf(line.script) : el("p.asked", line.text)));
  showCorrecting?.(line.script);
  setText("tally", t("Answers: %(answered)s. Right: %(right)s.", { answered: line.answered, right: line.right }));
  const isTyped = line.type === "typed" && line.state !== "waiting";
  show("typed", isTyped);
  show("how-judged", isTyped);
  show("by-itself", line.type !== "typed" && line.state !== "waiting");
  if (isTyped) showGroups(line);
  if (maybeById("withdraw")) setText("withdraw", withdrawalLabel(line));
}

/** @param {number} number */
function key(number) {
  function choose() {
    [chosen, follows] = [number, false];
    render();
  }
  return el(
    "button.button.key",
    { onclick: choose },
    el("span", number),
    el("span.visually-hidden"),
    el("span.unjudged", { "aria-hidden": "true" }),
  );
}

/**
 * @param {HTMLElement} button
 * @param {Api.QuizOutlineLine} line
 */
function markKey(button, { number, state, withdrawn, unjudged }) {
  const count = withdrawn ? 0 : unjudged;
  button.dataset.state = withdrawn ? "withdrawn" : state;
  button.setAttribute("aria-pressed", String(number === chosen));
  setText(button.children[1], count > 0 && t("Not judged: %(count)s", { count }));
  setText(button.children[2], count || null);
}

/** @param {Api.QuizOutlineLine} line */
function stateOf({ state, withdrawn }) {
  if (withdrawn) return t("Question withdrawn");
  if (state === "waiting") return t("Not shown yet");
  return state === "revealed" ? t("The answer is shown") : state === "closed" ? t("Answers are in") : t("Being asked");
}

/** Never while the judge has work on the screen, or has just touched it. */
function follow() {
  const [lines, line] = [questions(), questions()[chosen - 1]];
  if (!follows || performance.now() - touchedAt < AT_REST_MS || (line?.unjudged && !line.withdrawn)) return;
  if (maybeById("correcting", HTMLDetailsElement)?.open) return;
  const latest = lines.filter(({ state }) => state !== "waiting").pop();
  const wanted = (lines.find(waitsForAJudge) ?? line ?? latest ?? lines[0])?.number;
  if (!wanted || wanted === chosen) return;
  chosen = wanted;
  render();
}

for (const event of ["pointerdown", "keydown"]) addEventListener(event, () => (touchedAt = performance.now()));
maybeById("withdraw")?.addEventListener("click", () => toggleWithdrawal(game, questions()[chosen - 1]));
game.on("change", render);
game.on("tick", follow);
