// Searching for an opponent. The open socket keeps the ticket alive.
import { callApi } from "../api.js";
import { connect } from "../connection.js";
import { byId, setText, show } from "../dom.js";
import { t } from "../text.js";

const IN_CASE_OF_LOST_WORD_MS = 3000;

const idleText = byId("state").textContent;

/** @param {Reply<Api.QueueState>} reply */
function render({ searching, game, error }) {
  setText("error", error?.message);
  show("error", error);
  if (error) return;
  if (game) return location.replace(`/games/${game}`);
  show("search", !searching);
  show("cancel", searching);
  show("other-ways", !searching);
  byId("radar").classList.toggle("searching", searching);
  setText("state", searching ? t("Looking for an opponent…") : idleText);
}

/** @param {"GET" | "POST" | "DELETE"} method */
const ask = (method) => async () => render(await callApi(method, "duel-queue"));

const socket = connect();
socket.on("connect", ask("GET"));
socket.on("connect_error", () => socket.refusal && render({ ok: false, error: socket.refusal }));
socket.on("matched", render);
socket.on("duel_queue", render);
document.addEventListener("visibilitychange", () => document.hidden || ask("GET")());
// It also asks again until the first answer has come and shown a button.
setInterval(() => socket.refusal || (byId("search").hidden && ask("GET")()), IN_CASE_OF_LOST_WORD_MS);
byId("search").addEventListener("click", ask("POST"));
byId("cancel").addEventListener("click", ask("DELETE"));
