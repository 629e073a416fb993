// The strip above the show: where the quiz is, how many have answered, and the clock. Also the scenery.
import { byId, draw, el, setText, show } from "../../dom.js";
import { t } from "../../text.js";
import { LAST_SECONDS_MS, secondsText } from "../signs.js";

/** @import { Feed } from "../projector.js" */

const TICK_MS = 100;
const SHAPES = 6;

const where = el("p.where", { id: "where" });
const count = el("strong", { id: "answered" });
const tally = el("p.tally", count, el("span", t("have answered")));
const digits = el("span", { id: "seconds" });
const dial = el("p.dial", { role: "timer" }, digits);
const fuse = el("div.fuse");
let timer = 0;

byId("title").after(where, tally, dial);
const shapes = Array.from({ length: SHAPES }, (_, index) => el(`i.option-${index}`));
document.body.append(fuse, el("div.scenery", shapes));

/** @param {Feed} feed */
export function keepHeading(feed) {
  const { status, public: quiz } = feed.scene;
  const phase = feed.gone || status !== "ACTIVE" ? "" : quiz.phase;
  const question = phase ? quiz.question : null;
  const isAsked = question && phase !== "answer";
  const isLobby = phase === "lobby" || status === "WAITING_ACTIVE";
  document.body.dataset.phase = isLobby ? "lobby" : phase;
  byId("join").classList.toggle("large", isLobby);
  document.body.classList.toggle("with-corner", !isLobby && !byId("join").hidden);
  if (quiz.takes_guests) setText("join-words", t("Scan, and type your name"));
  const place = question && t("Question %(number)s of %(total)s", { number: question.number, total: quiz.questions });
  draw(where, [phase, place, question?.withdrawn], () => [
    phase === "table" ? t("The table") : place,
    phase === "closed" && el("small", question?.withdrawn ? t("Question withdrawn") : t("No more answers")),
  ]);
  show(where, where.textContent);
  setText(count, isAsked && `${quiz.answered} / ${quiz.sides}`);
  // A hall that writes on slips would read "0 have answered" all evening.
  show(tally, isAsked && phase !== "reading" && (quiz.answered > 0 || quiz.scoring === "speed"));
  show(dial, isAsked);
  show(fuse, isAsked);
  clearInterval(timer);
  if (!isAsked) return;
  const tick = () => runClock(feed, question.time_s * 1000);
  timer = setInterval(tick, TICK_MS);
  tick();
}

/**
 * @param {Feed} feed
 * @param {number} wholeMs
 */
function runClock(feed, wholeMs) {
  const { phase, deadline } = feed.scene.public;
  const left = Math.max(0, deadline === null ? (phase === "reading" ? wholeMs : 0) : feed.left(deadline));
  setText(digits, secondsText(left));
  dial.classList.toggle("long", secondsText(left).length > 2);
  for (const node of [dial, fuse]) {
    node.style.setProperty("--left", String(Math.min(1, left / wholeMs)));
    node.classList.toggle("urgent", phase === "open" && left <= LAST_SECONDS_MS);
  }
}
