// The moderators' queue: a line for each match, one click for a clear one, and both reports side by side for a dispute.
import { connect, request } from "../connection.js";
import { all, byId, drawEach, el, embedded, one, setText, show } from "../dom.js";
import { showNotice } from "../game-page.js";
import { once } from "../once.js";
import { offerSwitch, playTune } from "../sound.js";
import { t } from "../text.js";
import { callNotes } from "./calls.js";
import { isBattle } from "./crowd.js";
import { battleSummary } from "./crowd-rulings.js";
import { reasonField, refusalText } from "./dialogs.js";
import { referralNote, reportColumns } from "./evidence.js";
import { mapRows } from "./map-results.js";
import { isOpposedByMaps } from "./match/series.js";
import { openMatch, refreshMatch } from "./match-dialog.js";
import { queueLine, showWaits } from "./queue-line.js";
import { aboutMatch } from "./reporting.js";
import "./rounds.js";
import { agreedClaim } from "./ruling-forms.js";
import * as staff from "./staff-tools.js";
import { tieText } from "./table-words.js";
import { openTie } from "./tie-form.js";
import { called, scoreText, versus, winnerText } from "./words.js";

/** @import { Child, Children } from "../dom.js" */
/** @import { Link } from "./dialogs.js" */

const IN_CASE_OF_LOST_WORD_MS = 10000;
const ASK_EVERY_MS = 500;
const FEW = 3;
const SETTLING_MS = 500;
const VERDICT_MS = { done: 4000, refused: 20_000 };
/** @type {import("../sound.js").Tune} */
const NEW_CASE = { wave: "triangle", notes: [880, 659], length: 0.16 };

const socket = connect();
const title = document.title;
/** What is typed on a card outlives its redrawing, and goes on into "Another ruling". @type {Map<string, {reason: string}>} */
const drafts = new Map();
/** The cards that the moderator has opened or closed. The rest are open while they are few. @type {Map<string, boolean>} */
const unfolded = new Map();
const clockAhead = Number(byId("queue").dataset.now) - Date.now();
/** The matches that need a person, as last shown. @type {string[] | undefined} */
let pressing;
let askingSoon = false;
let settlingTimer = 0;
let verdictTimer = 0;

/**
 * @param {{game: number, timezone: string}} item
 * @returns {Link}
 */
const linkTo = ({ game, timezone }) => ({
  id: game,
  timezone,
  matches: new Map(),
  staff,
  ask: (command) => once([game, command], (id) => request(socket, "command", { game, id, ...command })),
});

/** @param {Api.TournamentQueueItem} item */
const keyOf = ({ game, match }) => `${game}:${match.id}`;

/** @param {Api.TournamentQueueItem} item */
function draftOf(item) {
  const draft = drafts.get(keyOf(item)) ?? { reason: "" };
  drafts.set(keyOf(item), draft);
  return draft;
}

/**
 * @param {Api.TournamentQueueItem} item
 * @param {Api.TournamentReport} report
 * @param {HTMLFieldSetElement} card
 */
function confirm(item, { winner, score, draw, shootout }, card) {
  const ruling = {
    ...aboutMatch(item.match),
    version: item.match.version,
    ...draftOf(item),
    winner,
    score,
    draw,
    shootout,
  };
  const done = `${t("Confirmed")}. ${winnerText(winner, item.match)}`;
  decide(item, card, { type: "confirm", ...ruling, no_score: !score }, done);
}

/**
 * @param {Api.TournamentQueueItem} item
 * @param {HTMLFieldSetElement} card
 * @param {Command} command
 * @param {string | null} done
 */
async function decide(item, card, command, done) {
  card.disabled = true;
  const reply = await linkTo(item).ask(command);
  card.disabled = false;
  showNotice("verdict", reply?.ok ? done : refusalText(reply), reply?.ok ? "success" : "failure");
  clearTimeout(verdictTimer);
  verdictTimer = setTimeout(() => showNotice("verdict", null), reply?.ok ? VERDICT_MS.done : VERDICT_MS.refused);
}

/**
 * A single game may have a hundred sides: those who have reported stand for them.
 * @param {Api.MatchDetails} match
 */
const reporters = (match) => match.reports.map((report) => called(report.side, match)).join(" — ");

/**
 * @param {Api.TournamentReport} claim
 * @param {Api.Match} match
 */
const confirming = ({ draw, winner }, match) =>
  draw ? t("Confirm the draw") : t("Confirm: %(winner)s", { winner: called(winner, match) });

/**
 * @param {Api.TournamentQueueItem} item
 * @param {string} heading
 * @param {Child} shortcut The one press that most likely settles it.
 * @param {Children[]} content
 */
function cardOf(item, heading, shortcut, ...content) {
  const { match } = item;
  const key = keyOf(item);
  /** @param {Command} command */
  function order(command) {
    // Whoever takes a match is about to read it.
    if (command.type === "take_match") unfolded.set(key, true);
    return decide(item, card, command, null);
  }
  const close = () => order({ type: "close_call", match: match.id });
  const isStalled = item.reasons.some((reason) => ["nobody_ready", "no_report"].includes(reason));
  // A call must be read before its match is confirmed.
  const isCalled = item.calls.length > 0;
  const closing = isCalled ? t("Close the call") : isStalled && t("Give them the time again");
  const body = el(
    "div.stack.queue-body",
    callNotes(item.calls, match, item.timezone),
    isCalled && shortcut,
    ...content,
    closing && el("p", el("button.button", { onclick: close }, closing)),
  );
  function toggle() {
    unfolded.set(key, body.hasAttribute("hidden"));
    foldCards();
  }
  for (const event of ["focusin", "pointerdown"]) body.addEventListener(event, () => unfolded.set(key, true));
  /** @type {HTMLFieldSetElement} */
  const card = el(
    `fieldset.queue-card.${match.state}`,
    {
      "data-key": key,
      "data-version": match.version,
      "data-taken": item.taken_by && (item.is_mine ? "mine" : "other"),
    },
    queueLine(item, heading, { toggle, order, shortcut: !isCalled && shortcut }),
    body,
  );
  return card;
}

const cards = () => all(byId("queue"), ".queue-card", HTMLElement);

function foldCards() {
  const shown = cards();
  for (const card of shown) {
    const isOpen = unfolded.get(card.dataset.key ?? "") ?? shown.length <= FEW;
    show(one(card, ".queue-body", HTMLElement), isOpen);
    one(card, "h2 button", HTMLElement).setAttribute("aria-expanded", String(isOpen));
  }
}

/** @param {Api.TournamentQueueItem} item */
const selfConfirming = ({ confirms_itself }) =>
  confirms_itself && el("p.soft.small", t("This result will confirm itself unless it is opposed."));

/**
 * Its reports are checked together, in the grid.
 * @param {Api.TournamentQueueItem} item
 */
function battleCard(item) {
  const { reports, sides } = item.match;
  const open = () => openMatch(linkTo(item), item.match, draftOf(item));
  return cardOf(
    item,
    t("Reported: %(count)s of %(total)s", { count: reports.length, total: sides.length }),
    el("button.button.primary", { onclick: open }, t("Check the places")),
    battleSummary(item.match),
    selfConfirming(item),
  );
}

/** @param {Api.TournamentQueueItem} item */
function queueCard(item) {
  const { match } = item;
  if (isBattle(match)) return battleCard(item);
  const opposed = isOpposedByMaps(match, item.results);
  const disputed = opposed || match.state === "disputed";
  const claim = !opposed && match.state === "reported" && agreedClaim(match);
  const decline = () => decide(item, card, { type: "decline_referral", match: match.id }, null);
  const draft = draftOf(item);
  /**
   * @param {Api.TournamentReport} report
   * @param {string} label
   * @returns {HTMLElement}
   */
  const button = (report, label) => el("button.button.primary", { onclick: () => confirm(item, report, card) }, label);
  /** @type {HTMLFieldSetElement} */
  const card = cardOf(
    item,
    match.sides.length > 2 && match.reports.length ? reporters(match) : versus(match),
    claim
      ? button(claim, `${confirming(claim, match)} ${scoreText(claim.score, claim.shootout)}`)
      : opposed && el("span.badge.failure", t("The scores differ")),
    referralNote(match),
    match.reports.length > 0 &&
      reportColumns(match, item.timezone, (report) => disputed && button(report, t("Confirm this"))),
    mapRows(match, item.results),
    (disputed || Boolean(draft.reason)) && reasonField(false, draft),
    selfConfirming(item),
    el(
      "div.row.queue-actions",
      el(
        "button.button",
        { onclick: () => openMatch(linkTo(item), match, draft) },
        claim || disputed ? t("Another ruling") : t("Make a ruling"),
      ),
      match.referral && el("button.button", { onclick: decline }, t("Decline the request")),
    ),
  );
  return card;
}

/** @param {Api.TournamentQueueTie} tie */
function tieCard(tie) {
  const where = { in_teams: true };
  return el(
    "div.card.stack.tight.tied",
    el("p.soft.small", tie.title),
    el("h2", t("The play-off waits for a ruling")),
    el("p", tieText(tie, where)),
    el("button.button.primary", { onclick: () => openTie(linkTo(tie), tie, where) }, t("Settle the tie")),
  );
}

/** A card that has only just slid under the finger, or changed under it, is not the one that was meant. */
function ignoreTapsBriefly() {
  byId("queue").classList.add("settling");
  clearTimeout(settlingTimer);
  settlingTimer = setTimeout(() => byId("queue").classList.remove("settling"), SETTLING_MS);
}

/**
 * A moderator with nothing to judge looks elsewhere. A report that will confirm itself is no cause to call them.
 * @param {Api.TournamentQueueItem[]} items
 */
function ringForNew(items) {
  const before = pressing;
  pressing = items.filter(({ reasons, confirms_itself }) => !confirms_itself || reasons[0] !== "reported").map(keyOf);
  if (before && !document.hasFocus() && pressing.some((key) => !before.includes(key))) playTune(NEW_CASE);
}

/** @param {Api.TournamentQueue} queue */
function showQueue({ items, ties, total }) {
  const looks = () => new Map(cards().map((card) => [card.dataset.key, `${card.offsetTop}:${card.dataset.version}`]));
  const before = looks();
  const typingIn = all(byId("queue"), "input:focus", HTMLInputElement)[0];
  const focusedKey = cards().find((card) => card.contains(document.activeElement))?.dataset.key;
  drawEach("queue-ties", ties, tieCard);
  show("queue-ties", ties.length);
  drawEach("queue", items, queueCard);
  foldCards();
  showWaits(byId("queue"), Date.now() + clockAhead);
  if ([...looks()].some(([key, look]) => before.has(key) && before.get(key) !== look)) ignoreTapsBriefly();
  const focused = cards().find((card) => card.dataset.key === focusedKey);
  if (focused && !focused.contains(document.activeElement)) one(focused, "h2 button", HTMLElement).focus();
  for (const input of focused && typingIn ? all(focused, "input", HTMLInputElement) : []) {
    input.focus();
    input.setSelectionRange(typingIn.selectionStart, typingIn.selectionEnd);
  }
  const keys = items.map(keyOf);
  for (const kept of [drafts, unfolded]) for (const key of kept.keys()) if (!keys.includes(key)) kept.delete(key);
  setText("queue-count", total || null);
  show("queue-count", total);
  show("queue-empty", !total);
  show("queue-more", total > items.length + ties.length);
  document.title = total ? `(${total}) ${title}` : title;
  ringForNew(items);
  refreshMatch();
}

async function ask() {
  askingSoon = false;
  /** @type {Reply<Api.TournamentQueue> | null} */
  const queue = await request(socket, "watch_queue", {});
  if (queue?.items) showQueue(queue);
}

offerSwitch(byId("sound"), "queue:muted");
showQueue(embedded("first-queue"));
socket.on("queue_changed", () => {
  if (!askingSoon) setTimeout(ask, ASK_EVERY_MS);
  askingSoon = true;
});
socket.on("connect", ask);
setInterval(() => document.hidden || ask(), IN_CASE_OF_LOST_WORD_MS);
for (const event of ["connect", "disconnect"]) socket.on(event, () => show("offline", !socket.connected));
document.addEventListener("visibilitychange", () => document.hidden || ask());
