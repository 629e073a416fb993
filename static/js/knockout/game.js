// The knockout's screen: the countdown and joining, the two panels of a round, and the spectator's view.
import { callApi } from "../api.js";
import { byId, setText, show } from "../dom.js";
import { openGame, showNotice, showStartCountdown } from "../game-page.js";
import { clockText, t, tn } from "../text.js";
import { drawPairs } from "./pairs.js";
import { playVideo } from "./video.js";

const LAST_SECONDS_MS = 5000;
const CHOOSER = { hiding: "hider", guessing: "guesser" };

const game = openGame();
const keys = document.querySelectorAll(".key");
const field = byId("choice");
let shownRound = null;

const roleName = (role) => ({ hider: t("Hider"), guesser: t("Guesser") })[role];
const unsent = (type) => game.outbox.waiting.find((command) => command.type === type);
const myChoice = ({ me }) => me.choice ?? (unsent("choose")?.round === me.round ? unsent("choose").value : null);
const isMyTurn = (view) => view.me?.standing === "playing" && view.me.role === CHOOSER[view.public.phase];
const mayChoose = (view) => isMyTurn(view) && myChoice(view) === null && !view.paused;

/** The headline, its tone and the line under it. */
function news(view) {
  const { me, status, public: shared } = view;
  const stillIn = tn("%(num)s player is still in", "%(num)s players are still in", shared.players_left);
  const progress = shared.winner
    ? t("The winner is %(winner)s", shared)
    : shared.round
      ? `${t("Round %(round)s", shared)} · ${stillIn}`
      : "";
  if (status === "CANCELLED" || status === "DEVELOP") return [];
  // The opponent's panel is below the fold of a small phone, so the two digits are told here too.
  const judged = me?.result && me.opponent && me.round === shared.round;
  const digits =
    judged && t("You: %(mine)s, the opponent: %(theirs)s", { mine: me.choice, theirs: me.opponent.choice });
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
  if (myChoice(view) !== null) return [t("Your choice is made"), "", progress];
  return [me.role === "hider" ? t("Hide 0 or 1") : t("Guess: 0 or 1?"), "good", progress];
}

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
  show("joining", ["waiting", "joining"].includes(shared.phase) && !view.practice);
  if (byId("join")) {
    byId("join").disabled = shared.phase !== "joining" || Boolean(me || unsent("join"));
    setText("join", me ? t("You are taking part") : t("Take part"));
  }
  if (me || shared.phase !== "joining") show("phone-form", false);
  if (byId("again")) show("again", shared.phase === "over");

  // Whoever is out keeps their last round on the screen through the break, and then watches.
  const inRound = Boolean(me?.opponent) && (me.standing !== "lost" || me.round === shared.round);
  show("panels", inRound);
  if (inRound) renderPanels(view);
  show("pairs-card", shared.pairs?.length && !inRound);
  setText("pairs-title", shared.pairs?.length === 1 ? t("The final pair") : t("The pairs of this round"));
  drawPairs("pairs", shared.pairs ?? []);
}

function renderPanels(view) {
  const { me } = view;
  setText("my-name", me.name);
  setText("my-role", roleName(me.role));
  setText("their-name", me.opponent.name);
  setText("their-role", roleName(me.opponent.role));
  setText("their-choice", me.opponent.choice ?? "?");
  const open = mayChoose(view);
  byId("mine").classList.toggle("my-turn", open);
  for (const key of keys) key.disabled = !open;
  field.readOnly = !open;
  if (!open || shownRound !== me.round) field.value = myChoice(view) ?? "";
  if (shownRound !== me.round) show("error", false);
  shownRound = me.round;
}

function tick(view) {
  const { phase, deadline, round, joined, turn_s: turnS, break_s: breakS } = view.public;
  const left = deadline ? game.left(deadline, "public") : null;
  const mine = isMyTurn(view);
  setText("my-clock", mine && clockText(left));
  byId("my-clock").classList.toggle("urgent", mayChoose(view) && left <= LAST_SECONDS_MS);
  setText("their-clock", !mine && phase in CHOOSER && clockText(left));
  const waiting = phase === "waiting" && left !== null;
  setText(
    "join-note",
    waiting ? t("Joining opens in %(time)s", { time: clockText(left) }) : t("Joined so far: %(joined)s", { joined }),
  );
  const phaseEnds = { hiding: turnS, guessing: 2 * turnS, break: 2 * turnS + breakS }[phase];
  const second = phaseEnds ? Math.max(0, phaseEnds - left / 1000) : null;
  playVideo(round, second, view.paused || phase === "over");
}

function choose(typed) {
  if (!mayChoose(game.view)) return;
  if (!["0", "1"].includes(typed)) return showNotice("error", t("Only 0 or 1 can be chosen."));
  show("error", false);
  game.send({ type: "choose", round: game.view.me.round, value: Number(typed) });
}

for (const key of keys) key.addEventListener("click", () => choose(key.dataset.value));
byId("choice-form").addEventListener("submit", (event) => {
  event.preventDefault();
  choose(field.value.trim());
});
byId("join")?.addEventListener("click", () => game.send({ type: "join" }));
byId("phone-form").addEventListener("submit", async (event) => {
  event.preventDefault();
  const { error } = await callApi("PATCH", "me", { phone: byId("phone").value });
  setText("phone-error", error?.message);
  if (!error) game.send({ type: "join" });
});

showStartCountdown(game);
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
