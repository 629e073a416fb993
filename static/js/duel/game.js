// A duel's screen: the score, the timer, the number field and the table of turns.
import { byId, confirmed, draw, drawEach, el, setText, show } from "../dom.js";
import { openGame, showNotice, showTimer } from "../game-page.js";
import { t } from "../text.js";

const [LOWEST, HIGHEST] = [1, 20];
const LAST_SECONDS_MS = 5000;

/** @type {Game<"duel">} */
const game = openGame();
const field = byId("guess", HTMLInputElement);

/** @param {View<"duel">} view */
const unsent = ({ me }) => game.outbox.waitingOf("guess").find(({ turn }) => turn === me?.turn);
const leaving = () => game.outbox.waitingOf("leave").length > 0;
/** @param {View<"duel">} view */
const mayGuess = (view) => view.me?.waiting_for === "me" && !unsent(view) && !leaving();

/** @param {View<"duel">} view */
function state(view) {
  const { me } = view;
  if (me?.result) {
    const why = me.left && { me: t("You left the game."), opponent: t("The opponent left the game.") }[me.left];
    return [{ won: t("You won"), lost: t("You lost"), draw: t("A draw") }[me.result], why];
  }
  if (!me?.waiting_for) return [];
  if (leaving()) return [t("Leaving the game…")];
  if (me.guess !== null) return [t("Waiting for the opponent"), t("Your answer: %(value)s", { value: me.guess })];
  const guess = unsent(view);
  if (guess) return [t("Sending…"), t("Your answer: %(value)s", guess)];
  const [last] = me.history.slice(-1);
  return [t("Your turn to guess"), last && t("The last number was %(number)s.", last)];
}

/** @param {View<"duel">} view */
function render(view) {
  const { me, status, public: shared } = view;
  const running = status === "ACTIVE";
  setText("turn", running && shared.players ? t("Turn %(turn)s of %(turns)s", shared) : t("Guess the number"));
  const players = [...(shared.players ?? [])].sort(
    (a, b) => Number(b.name === game.login) - Number(a.name === game.login),
  );
  draw("scoreboard", players, ([left, right]) =>
    left ? [el("span", left.name), el("strong", `${left.turns_won} : ${right.turns_won}`), el("span", right.name)] : [],
  );
  const [headline, detail] = state(view);
  setText("state", headline);
  byId("state").className = `state ${me?.result ?? ""}`;
  setText("detail", detail);
  for (const id of ["timer", "guess-form", "leave"]) show(id, running && me && !leaving());
  show("again", !running && me);
  byId("send", HTMLButtonElement).disabled = !mayGuess(view);
  show("turns-card", me?.history.length);
  drawEach("turns", me?.history ?? [], turnRow);
}

/** @param {Api.DuelTurn} turn */
function turnRow({ turn, number, mine, theirs, result }) {
  const [tone, word] = { won: ["success", t("A win")], lost: ["failure", t("A loss")], draw: ["neutral", t("A draw")] }[
    result
  ];
  const cells = [turn, el("strong", number), mine ?? "—", theirs ?? "—", el(`span.badge.${tone}`, word)];
  return el(
    "tr.appear",
    cells.map((cell) => el("td", cell)),
  );
}

byId("guess-form").addEventListener("submit", (event) => {
  event.preventDefault();
  const value = /^\d+$/.test(field.value.trim()) ? Number(field.value) : 0;
  if (value < LOWEST || value > HIGHEST) {
    return showNotice("error", t("Type a whole number from %(least)s to %(most)s.", { least: LOWEST, most: HIGHEST }));
  }
  show("error", false);
  if (game.view.me) game.send({ type: "guess", turn: game.view.me.turn, value });
  field.value = "";
  field.focus();
});
byId("leave").addEventListener("click", async () => {
  if (await confirmed(t("Leave the game? It will count as a loss."), t("Leave the game"), t("Stay"))) {
    game.send({ type: "leave" });
  }
});

game.on("change", render);
game.on("tick", ({ me }) => me?.deadline && showTimer("timer", game.left(me.deadline, "me"), LAST_SECONDS_MS));
game.on("reply", (_, { error, putOff }) => putOff || showNotice("error", error?.message));
