// A game on the projector: its countdown, its picture, its places, and the QR code for joining.
import { byId, draw, el, setText, show } from "../dom.js";
import { t, timeOfDay } from "../text.js";
import { banner, table, timer } from "./parts.js";
import { podium } from "./podium.js";
import { runScreen } from "./screen.js";

/** @import { Picture, Row } from "./parts.js" */

/**
 * The scene of a game that is no longer a draft. `Own` holds the fields that its `Projector.view` gives.
 * @template {Kind} [K=Kind]
 * @template [Own={}]
 * @typedef {Omit<Api.GameScene, "public" | keyof Own> & Own & { public: Public<K> }} Scene
 */

/**
 * What a game draws itself. It may leave out any of these.
 * @template {Api.SameScene & { kind: string }} Shown
 * @typedef {object} Pictures
 * @property {(scene: Shown) => Picture} [waiting] Under the countdown.
 * @property {(scene: Shown) => Picture} [playing] In place of the standings, while the game runs.
 * @property {(scene: Shown) => Picture} [ending] Above the final places, once they are no secret.
 * @property {(scene: Shown) => (Row | null)[]} [places] The final places, if not as the scene has them.
 * @property {Record<string, (scene: Shown) => Picture>} [screens] Where one gives null, the usual picture is shown.
 * @property {(scene: Shown) => unknown} [drawnFrom] What its picture depends on, if not on the whole scene.
 * @property {import("./screen.js").Cues<Shown>} [cues]
 */

const EVERY_MS = 500;

/**
 * @template {Omit<Scene, "matches">} [Shown=Scene]
 * @param {Pictures<Shown>} own
 */
export function projectGame(own = {}) {
  runScreen({
    /** @param {Api.GameScene & Shown} scene */
    picture: (scene) => (scene.screen && own.screens?.[scene.screen](scene)) || usualPicture(scene, own),
    drawnFrom: own.drawnFrom ?? (({ now, seq, join, ...shown }) => shown),
    cues: own.cues,
    surround,
    everyMs: EVERY_MS,
  });
}

/**
 * @template {Omit<Scene, "matches">} Shown
 * @param {Shown} scene
 * @param {Pictures<Shown>} own
 * @returns {Picture}
 */
function usualPicture(scene, own) {
  switch (scene.status) {
    case "DEVELOP":
      return banner(t("Starting soon"));
    case "WAITING_ACTIVE":
      return [beforeTheStart(scene), own.waiting?.(scene)].flat();
    case "ACTIVE":
      return own.playing ? own.playing(scene) : table(scene.rows, { more: scene.more });
    case "FINISHED": {
      const rows = own.places?.(scene) ?? scene.rows;
      const places = podium(rows, { more: scene.more + scene.rows.length - rows.length });
      return [!scene.public.frozen && own.ending?.(scene), places].flat();
    }
    case "CANCELLED":
      return banner(t("The game is cancelled."));
  }
}

/** @param {Omit<Scene, "matches">} scene */
function beforeTheStart({ starts_at: start, auto_start: automatic, now, timezone }) {
  if (start === null || !(automatic || start > now)) return banner(t("Starting soon"));
  return el(
    "div.banner",
    el("p.note", t("Time to the start")),
    el("p.countdown", timer(start)),
    el("p.note", t("The start is at %(time)s", { time: timeOfDay(start, timezone) })),
  );
}

/** @param {Omit<Scene, "matches"> | null} scene */
function surround(scene) {
  const state = scene && stateText(scene);
  setText("state", state);
  show("state", state);
  draw("clock", scene?.deadline ?? null, (deadline) => deadline !== null && timer(deadline));
  show("clock", scene?.deadline);
  const join = scene && ["WAITING_ACTIVE", "ACTIVE"].includes(scene.status) && scene.join;
  show("join", join);
  if (!join) return;
  byId("join").classList.toggle("large", scene.status === "WAITING_ACTIVE");
  if (byId("qr").getAttribute("src") !== join.qr) byId("qr").setAttribute("src", join.qr);
  setText("join-words", scene.roster_only ? t("Sign in with your card, then scan") : t("Scan to open the game"));
  setText("address", new URL(join.url).host);
}

/** @param {Omit<Scene, "matches">} scene */
function stateText({ paused, status, timezone, public: { frozen } }) {
  if (paused) return t("Paused");
  if (status === "FINISHED") return frozen ? t("Who has won?") : t("Final results");
  return status === "ACTIVE" && frozen && t("Frozen at %(time)s", { time: timeOfDay(frozen.at, timezone) });
}
