// The projector's page: a heading, a picture that fills the screen, and the QR code for joining.
import { byId, draw, el, embedded, setText, show } from "../dom.js";
import { clockText, t, timeOfDay } from "../text.js";
import { ceremonyStep, holdCeremony, shiftPicture } from "./ceremony.js";
import { Feed } from "./feed.js";
import { fit } from "./fit.js";
import { banner, table, timer } from "./parts.js";
import { PICTURES } from "./pictures.js";

const TICK_MS = 200;
const IDLE_MS = 3000;
const PODIUM_OF_A_CROWD = 8;

const feed = new Feed(embedded("scene"), render);

function beforeTheStart(scene) {
  const ahead = scene.starts_at !== null && (scene.auto_start || scene.starts_at > scene.now);
  if (!ahead) return banner(t("Starting soon"));
  const note = t("The start is at %(time)s", { time: timeOfDay(scene.starts_at, scene.timezone) });
  return el(
    "div.banner",
    el("p.note", t("Time to the start")),
    el("p.countdown", timer(scene.starts_at)),
    el("p.note", note),
  );
}

function finalPlaces(scene, own) {
  const { rows, more, public: shared } = scene;
  // Half of a knockout shares the last place, which is no news for a hall.
  const shown = scene.kind === "knockout" ? rows.slice(0, PODIUM_OF_A_CROWD) : rows;
  // After a quiz that all have lost, nobody is second.
  const unwon = scene.kind === "boom" && !shared.frozen && !shared.winners.length;
  const ranked = unwon ? shown.map((row) => ({ ...row, place: "—" })) : shown;
  const places = table(ranked, { final: true, more: more + rows.length - shown.length });
  return [shared.frozen ? null : own.ending?.(scene), ...places];
}

function picture(scene) {
  if (feed.gone) return [banner(t("This link no longer works. Ask the organiser for a new one."))];
  if (scene.kind === "shift") return shiftPicture(scene);
  const own = PICTURES[scene.kind];
  return {
    DEVELOP: () => [banner(t("Starting soon"))],
    WAITING_ACTIVE: () => [beforeTheStart(scene), ...own.waiting(scene)],
    ACTIVE: () => own.playing(scene),
    FINISHED: () => finalPlaces(scene, own),
    CANCELLED: () => [banner(t("The game is cancelled."))],
  }[scene.status]();
}

function stateText({ paused, status, timezone, public: shared }) {
  if (paused) return t("Paused");
  if (status === "FINISHED") return shared.frozen ? t("Who has won?") : t("Final results");
  return (
    status === "ACTIVE" && shared.frozen && t("Frozen at %(time)s", { time: timeOfDay(shared.frozen.at, timezone) })
  );
}

function showJoining({ join, status, roster_only: rosterOnly }) {
  const live = Boolean(join) && ["WAITING_ACTIVE", "ACTIVE"].includes(status) && !feed.gone;
  show("join", live);
  if (!live) return;
  byId("join").classList.toggle("large", status === "WAITING_ACTIVE");
  if (byId("qr").src !== join.qr) byId("qr").src = join.qr;
  setText("join-words", rosterOnly ? t("Sign in with your card, then scan") : t("Scan to open the game"));
  setText("address", new URL(join.url).host);
}

function render() {
  const { scene } = feed;
  setText("title", scene.title);
  setText("state", stateText(scene));
  show("state", stateText(scene) && !feed.gone);
  showJoining(scene);
  const { now, seq, join, ...shown } = scene;
  draw("picture", [shown, feed.gone, ceremonyStep(), innerWidth, innerHeight], () => picture(scene));
  tick();
  fit(byId("frame"), byId("picture"));
}

function tick() {
  const { scene } = feed;
  show("offline", feed.offline && !feed.gone);
  for (const node of document.querySelectorAll("[data-deadline]"))
    setText(node, clockText(feed.left(Number(node.dataset.deadline))));
  const deadline = !feed.gone && scene.deadline;
  show("clock", deadline);
  if (deadline) setText("clock", clockText(feed.left(deadline)));
}

let idleTimer;
function wakePointer() {
  document.body.classList.remove("idle");
  clearTimeout(idleTimer);
  idleTimer = setTimeout(() => document.body.classList.add("idle"), IDLE_MS);
}

byId("full-screen").addEventListener("click", ({ target }) => {
  target.blur();
  document.documentElement.requestFullscreen?.().catch(() => {});
});
addEventListener("pointermove", wakePointer);
addEventListener("resize", render);
setInterval(tick, TICK_MS);
holdCeremony(() => feed.scene, render);
wakePointer();
render();
