// The knockout's screen: the countdown and joining, the two panels of a round, and the spectator's view.
import { callApi } from "../api.js";
import { all, byId, maybeById, setText, show } from "../dom.js";
import { openGame, showNotice, showStartCountdown } from "../game-page.js";
import { clockText, t, tn } from "../text.js";
import { drawPairs } from "./pairs.js";
import { playVideo, retryVideo } from "./video.js";

const LAST_SECONDS_MS = 5000;

/** @type {Game<"knockout">} */
const game = openGame();
const keys = all(document, ".key", HTMLButtonElement);
const field = byId("choice", HTMLInputElement);
const joinButton = maybeById("join", HTMLButtonElement);
/** @type {number | null} */
let shownRound = null;

/** @param {Api.KnockoutSide["role"]} role */
const roleName = (role) => role && { hider: t("Hider"), guesser: t("Guesser") }[role];
/** @param {View<"knockout">} view */
const chooser = ({ public: { phase } }) => (phase === "hiding" ? "hider" : phase === "guessing" && "guesser");
/** @param {View<"knockout">} view */
const myChoice = ({ me }) =>
  me?.choice ?? game.outbox.waitingOf("choose").find(({ round }) => round === me?.round)?.value ?? null;
/** @param {View<"knockout">} view */
const isMyTurn = (view) => view.me?.standing === "playing" && view.me.role === chooser(view);
/** @param {View<"knockout">} view */
const mayChoose = (view) => isMyTurn(view) && myChoice(view) === null && !view.paused;

/**
 * The headline, its tone and the line under it.
 * @param {View<"knockout">} view
 * @returns {Shown[]}
 */
function news(view) {
  const { me, status, public: shared } = view;
  if (status === "CANCELLED" || !shared.phase) return [];
  const stillIn = tn("%(num)s player is still in", "%(num)s players are still in", shared.players_left);
  const progress = shared.winner
    ? t("The winner is %(winner)s", shared)
    : shared.round
      ? `${t("Round %(round)s", shared)} · ${stillIn}`
      : "";
  // The opponent's panel is below the fold of a small phone, so the two digits are told here too.
  const judged = me?.result && me.opponent && me.round === shared.round;
  const digits =
    judged && t("You: %(mine)s, the opponent: %(theirs)s", { mine: me.choice, theirs: me.opponent?.choice });
  if (me?.standing === "champion") {
    return [view.practice ? t("You beat all the bots") : t("You have won the game and get the prize"), "good", digits];
  }
  if (me?.standing === "lost") return [t("You lost"), "bad", digits || progress];
  if (me?.standing === "left_out") return [t("You cannot take part in this game. Try next time"), "", progress];
  if (shared.phase === "over") return [progress && shared.winner ? progress : t("The game is over.")];
  if (me?.standing !== "playing") return shared.round ? [t("Round %(round)s", shared), "", stillIn] : [];
  if (shared.phase === "drawn") return ["", "", t("The pairs are drawn. Yours is number %(pair)s.", me)];
  if (!me.role) return [t("You skip this round and go on to the next"), "good", progress];
  if (shared.phase === "break") return [t("You have won and go on to the next round"), "good", digits];
  if (!isMyTurn(view))
    return [me.role === "hider" ? t("The opponent is guessing") : t("The opponent is hiding a digit"), "", progress];
  if (me.choice !== null) return [t("Your choice is made"), "", progress];
  if (myChoice(view) !== null) return [t("Sending…"), "", progress];
  return [me.role === "hider" ? t("Hide 0 or 1") : t("Guess: 0 or 1?"), "good", progress];
}

/**
 * How many more must join before this player is sure of a place.
 * @param {View<"knockout">} view
 */
const stillNeeded = ({ me, public: { joined = 0 } }) => Math.max(0, (me?.needs_joined ?? 0) - joined);

/** @param {View<"knockout">} view */
function renderJoining(view) {
  const { me, public: shared } = view;
  const needed = stillNeeded(view);
  show("joining", (shared.phase === "waiting" || shared.phase === "joining") && !view.practice);
  const why = t("Only the first 2, 4, 8, 16… play. For you to play, this many more must join: %(needed)s.", { needed });
  showNotice("waiting-list", needed ? why : null, "warning");
  if (me || shared.phase !== "joining") show("phone-form", false);
  if (!joinButton) return;
  const unsent = game.outbox.waitingOf("join").length;
  joinButton.disabled = shared.phase !== "joining" || Boolean(me || unsent);
  const entered = needed ? t("You are on the waiting list") : t("You are taking part");
  setText("join", me ? entered : unsent ? t("Joining…") : t("Take part"));
}

/** @param {View<"knockout">} view */
function render(view) {
  const { me, status, public: shared } = view;
  const [headline, tone = "", subline] = news(view);
  setText("headline", headline);
  byId("headline").className = `headline ${tone}`;
  setText("subline", subline);
  byId("news").classList.toggle("news", status === "ACTIVE");
  show("before", status === "WAITING_ACTIVE");
  show("prize", shared.prize && status !== "ACTIVE");
  setText("prize-name", shared.prize);
  show("screen", ["WAITING_ACTIVE", "ACTIVE"].includes(status));
  renderJoining(view);
  if (maybeById("again")) show("again", shared.phase === "over");

  // Whoever is out keeps their last round on the screen through the break, and then watches.
  const inRound = me?.opponent && (me.standing !== "lost" || me.round === shared.round);
  show("panels", inRound);
  if (inRound) renderPanels(view);
  show("pairs-card", shared.pairs?.length && !inRound);
  setText("pairs-title", shared.pairs?.length === 1 ? t("The final pair") : t("The pairs of this round"));
  drawPairs("pairs", shared.pairs ?? []);
}

/** @param {View<"knockout">} view */
function renderPanels(view) {
  const { me } = view;
  if (!me?.opponent) return;
  setText("my-name", me.name);
  setText("my-role", roleName(me.role));
  setText("their-name", me.opponent.name);
  setText("their-role", roleName(me.opponent.role));
  setText("their-choice", me.opponent.choice ?? "?");
  const open = mayChoose(view);
  byId("mine").classList.toggle("my-turn", open);
  for (const key of keys) key.disabled = !open;
  field.readOnly = !open;
  // Only a chosen digit ever stands here: see `choose`.
  field.value = String(myChoice(view) ?? "");
  if (shownRound !== me.round) show("error", false);
  shownRound = me.round;
}

/** @param {View<"knockout">} view */
function tick(view) {
  if (!view.public.phase) return playVideo(0, null, true);
  const { phase, deadline, round, joined, turn_s: turnS, break_s: breakS } = view.public;
  const left = deadline ? game.left(deadline, "public") : 0;
  const mine = isMyTurn(view);
  setText("my-clock", mine && clockText(left));
  byId("my-clock").classList.toggle("urgent", mayChoose(view) && left <= LAST_SECONDS_MS);
  setText("their-clock", !mine && chooser(view) && clockText(left));
  const waiting = phase === "waiting" && deadline !== null;
  setText(
    "join-note",
    waiting ? t("Joining opens in %(time)s", { time: clockText(left) }) : t("Joined so far: %(joined)s", { joined }),
  );
  /** @type {Partial<Record<typeof phase, number>>} */
  const endsS = { hiding: turnS, guessing: 2 * turnS, break: 2 * turnS + breakS };
  const second = endsS[phase] ? Math.max(0, endsS[phase] - left / 1000) : null;
  playVideo(round, second, view.paused || phase === "over");
}

/** @param {string | undefined} typed */
function choose(typed) {
  const round = game.view.me?.round;
  if (!round || !mayChoose(game.view)) return;
  field.value = "";
  if (typed !== "0" && typed !== "1") return showNotice("error", t("Only 0 or 1 can be chosen."));
  show("error", false);
  game.send({ type: "choose", round, value: typed === "0" ? 0 : 1 });
}

for (const key of keys) key.addEventListener("click", () => choose(key.dataset.value));
// A digit in the field looks chosen, so it is: the clock must not run out while it waits for Enter.
field.addEventListener("input", () => field.value.trim() && choose(field.value.trim()));
byId("choice-form").addEventListener("submit", (event) => event.preventDefault());
joinButton?.addEventListener("click", () => game.send({ type: "join" }));
byId("phone-form").addEventListener("submit", async (event) => {
  event.preventDefault();
  const { error } = await callApi("PATCH", "me", { phone: byId("phone", HTMLInputElement).value });
  setText("phone-error", error?.message);
  if (!error) game.send({ type: "join" });
});

showStartCountdown(game);
game.socket.on("connect", retryVideo);
game.on("change", render);
game.on("tick", tick);
game.on("reply", (_, { error, putOff }) => {
  if (error?.code === "phone_required") {
    show("phone-form", true);
    byId("phone").focus();
    byId("phone-form").scrollIntoView({ block: "nearest" });
  } else if (!putOff) {
    showNotice("error", error?.message);
  }
});
