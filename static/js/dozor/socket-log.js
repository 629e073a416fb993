// Lists the camp protocol's messages as they come.
import { connect } from "../connection.js";
import { byId, el, setText, show } from "../dom.js";
import { t } from "../text.js";

const KEPT = 200;

const game = new URLSearchParams(location.search).get("game");
const socket = connect("/dozor", { auth: game ? { game } : {} });
const showState = () => {
  byId("state").className = `badge ${socket.connected ? "success" : "warning"}`;
  setText("state", socket.connected ? t("Connected") : t("No signal"));
};

socket.on("connect", showState);
socket.on("disconnect", showState);
socket.onAny((channel, message) => {
  const log = byId("log");
  const line = el("div.grow", el("p.soft.small", channel), el("p.code.small", JSON.stringify(message)));
  log.prepend(el("li", line));
  if (log.children.length > KEPT) log.lastElementChild?.remove();
  show("nothing", false);
});
