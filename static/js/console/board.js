// What every game's console page has: a live view, a heading that follows the status, and messages to players.
import { byId, draw, drawEach, el, embedded, maybeById, one, show } from "../dom.js";
import { showConnection, showNotice } from "../game-page.js";
import { LiveGame } from "../live.js";
import { refresh } from "../refresh.js";
import { t, teamTitle, timeOfDay } from "../text.js";

/**
 * `teamsOf(view)` names the teams that can be written to.
 * @template {View} [V=View]
 * @param {(view: V) => string[]} teamsOf
 */
export function openBoard(teamsOf = () => []) {
  /** @type {LiveGame<V>} */
  const game = new LiveGame(embedded("view"), document.body.dataset.login);
  showConnection(game);
  let { status, paused } = game.view;
  game.on("change", (view) => {
    if (view.status === "DEVELOP") return location.reload();
    if (view.status !== status || view.paused !== paused) refresh();
    ({ status, paused } = view);
  });
  if (maybeById("message-form")) offerMessages(game, teamsOf);
  return game;
}

/**
 * Sends a staff command, shows why it failed if it did, and resolves to whether it was carried out.
 * @param {Game} game
 * @param {Command} command
 */
export async function order(game, command) {
  const reply = await game.ask(command);
  showNotice("refusal", reply?.ok ? null : (reply?.error.message ?? t("The server did not answer. Try again.")));
  if (!reply?.ok) byId("refusal").scrollIntoView({ block: "nearest" });
  return Boolean(reply?.ok);
}

/**
 * @template {View} V
 * @param {LiveGame<V>} game
 * @param {(view: V) => string[]} teamsOf
 */
function offerMessages(game, teamsOf) {
  const form = byId("message-form");
  const text = byId("message-text", HTMLInputElement);
  const team = byId("message-team", HTMLSelectElement);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const button = one(form, "button", HTMLButtonElement);
    button.disabled = true;
    if (await order(game, { type: "message", text: text.value, team: team.value || null })) text.value = "";
    button.disabled = false;
  });
  game.on("change", (view) => {
    const chosen = team.value;
    // A team that has left stays chosen: falling back on "everyone" would make a private message public.
    const names = [...new Set([...teamsOf(view), chosen])].filter(Boolean).sort();
    draw(team, names, () => [
      el("option", { value: "" }, t("To everyone")),
      ...names.map((name) => el("option", { value: name, selected: name === chosen }, teamTitle(name))),
    ]);
    show(team, names.length);
    drawEach("sent", [...((view.staff ?? view.public).messages ?? [])].reverse(), (message) => {
      const to = message.team ? teamTitle(message.team) : t("To everyone");
      const note = [timeOfDay(message.at, view.timezone), message.by?.name, to];
      return el(
        "li",
        el("div.grow", el("p.written", message.text), el("p.soft.small", note.filter(Boolean).join(" · "))),
      );
    });
  });
}
