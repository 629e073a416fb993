// The moderators' queue: one click for a clear match, and both reports side by side for a dispute.
import { connect, request } from "../connection.js";
import { all, byId, drawEach, el, embedded, setText, show } from "../dom.js";
import { showNotice } from "../game-page.js";
import { newId } from "../outbox.js";
import { t } from "../text.js";
import { reasonField, refusalText } from "./dialogs.js";
import { reportColumns } from "./evidence.js";
import { openMatch, refreshMatch } from "./match-dialog.js";
import { aboutMatch } from "./result-forms.js";
import { matchName, scoreText, stateBadge, versus } from "./words.js";

/** @import { Link } from "./dialogs.js" */

const IN_CASE_OF_LOST_WORD_MS = 10000;
const ASK_EVERY_MS = 500;
const SETTLING_MS = 500;
const VERDICT_MS = { done: 4000, refused: 20_000 };

const socket = connect();
const title = document.title;
let askingSoon = false;
let settlingTimer = 0;
let verdictTimer = 0;

/**
 * @param {Api.TournamentQueueItem} item
 * @returns {Link}
 */
const linkTo = ({ game, timezone }) => ({
  id: game,
  timezone,
  matches: new Map(),
  ask: (command) => request(socket, "command", { game, id: newId(), ...command }),
});

/**
 * @param {Api.TournamentQueueItem} item
 * @param {Api.TournamentReport} report
 * @param {HTMLFieldSetElement} card
 */
async function confirm(item, { winner, score }, card) {
  const reason = all(card, "[name=reason]", HTMLInputElement)[0]?.value ?? "";
  card.disabled = true;
  const reply = await linkTo(item).ask({ type: "confirm", ...aboutMatch(item.match), winner, score, reason });
  card.disabled = false;
  const done = `${t("Confirmed")}. ${t("Winner: %(name)s", { name: winner })}`;
  showNotice("verdict", reply?.ok ? done : refusalText(reply), reply?.ok ? "success" : "failure");
  clearTimeout(verdictTimer);
  verdictTimer = setTimeout(() => showNotice("verdict", null), reply?.ok ? VERDICT_MS.done : VERDICT_MS.refused);
}

/**
 * A single game may have a hundred sides: those who have reported stand for them.
 * @param {Api.MatchDetails} match
 */
const reporters = (match) => match.reports.map((report) => report.side).join(" — ");

/** @param {Api.TournamentQueueItem} item */
function queueCard(item) {
  const { match } = item;
  const disputed = match.state === "disputed";
  const claim = match.reports.find((report) => report.score) ?? match.reports[0];
  /**
   * @param {Api.TournamentReport} report
   * @param {string} label
   * @returns {HTMLElement}
   */
  const button = (report, label) => el("button.button.primary", { onclick: () => confirm(item, report, card) }, label);
  const card = el(
    `fieldset.card.stack.queue-card.${match.state}`,
    { "data-key": `${item.game}:${match.id}` },
    el(
      "div.stack.tight",
      el("div.row.apart", el("p.soft.small", `${item.title} · ${matchName(match)}`), stateBadge(match)),
      el("h2", match.sides.length > 2 ? reporters(match) : versus(match)),
    ),
    reportColumns(match, item.timezone, (report) => disputed && button(report, t("Confirm this"))),
    disputed && reasonField(false),
    item.confirms_itself && el("p.soft.small", t("This result will confirm itself unless it is opposed.")),
    el(
      "div.row.queue-actions",
      !disputed && button(claim, `${t("Confirm: %(winner)s", claim)} ${scoreText(claim.score)}`),
      el("button.button", { onclick: () => openMatch(linkTo(item), match) }, t("Another ruling")),
    ),
  );
  return card;
}

/** A card that has only just slid under the finger is not the one that was meant. */
function ignoreTapsBriefly() {
  byId("queue").classList.add("settling");
  clearTimeout(settlingTimer);
  settlingTimer = setTimeout(() => byId("queue").classList.remove("settling"), SETTLING_MS);
}

/** @param {Api.TournamentQueue} queue */
function showQueue({ items, total }) {
  const tops = () =>
    new Map(all(byId("queue"), ".queue-card", HTMLElement).map((card) => [card.dataset.key, card.offsetTop]));
  const before = tops();
  drawEach("queue", items, queueCard);
  if ([...tops()].some(([key, top]) => before.has(key) && before.get(key) !== top)) ignoreTapsBriefly();
  setText("queue-count", total || null);
  show("queue-count", total);
  show("queue-empty", !total);
  show("queue-more", total > items.length);
  document.title = total ? `(${total}) ${title}` : title;
  refreshMatch();
}

async function ask() {
  askingSoon = false;
  /** @type {Reply<Api.TournamentQueue> | null} */
  const queue = await request(socket, "watch_queue", {});
  if (queue?.items) showQueue(queue);
}

showQueue(embedded("first-queue"));
socket.on("queue_changed", () => {
  if (!askingSoon) setTimeout(ask, ASK_EVERY_MS);
  askingSoon = true;
});
socket.on("connect", ask);
setInterval(() => document.hidden || ask(), IN_CASE_OF_LOST_WORD_MS);
for (const event of ["connect", "disconnect"]) socket.on(event, () => show("offline", !socket.connected));
document.addEventListener("visibilitychange", () => document.hidden || ask());
