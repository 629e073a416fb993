// A shift's table. With `?ceremony` its places start hidden, and a key or a clicker reveals them.
// No phone shows this table, so unlike a game's freeze it needs nothing from the server.
import { t } from "../text.js";
import { banner, table } from "./parts.js";
import { endSpotlight } from "./spotlight.js";

const FORWARD = [" ", "Enter", "ArrowRight", "PageDown"];
const BACK = ["ArrowLeft", "PageUp"];

let revealed = new URLSearchParams(location.search).has("ceremony") ? 0 : Number.POSITIVE_INFINITY;

const rowsOf = ({ teams, players }) => (teams.length ? teams : players);
const placesOf = (scene) => [...new Set(rowsOf(scene).map(({ place }) => place))].reverse();

export const ceremonyStep = () => revealed;

export function shiftPicture(scene) {
  const rows = rowsOf(scene);
  if (!rows.some(({ score }) => score)) return [banner(t("The results are coming"))];
  const shown = placesOf(scene).slice(0, revealed);
  return table(
    rows.map((row) => (shown.includes(row.place) ? row : null)),
    { final: true },
  );
}

export function holdCeremony(currentScene, redraw) {
  if (!Number.isFinite(revealed)) return;
  const step = (by) => {
    revealed = Math.min(Math.max(revealed + by, 0), placesOf(currentScene()).length);
    endSpotlight();
    redraw();
  };
  addEventListener("keydown", (event) => {
    if (![...FORWARD, ...BACK].includes(event.key)) return;
    event.preventDefault();
    // A key that is held down must not run through to the winner.
    if (!event.repeat) step(FORWARD.includes(event.key) ? 1 : -1);
  });
}
