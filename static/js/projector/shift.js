// A shift's table. With `?ceremony` its places start hidden, and a key or a clicker reveals them.
// No phone shows this table, so unlike a game's freeze it needs nothing from the server.
import { t } from "../text.js";
import { banner, table } from "./parts.js";
import { runScreen } from "./screen.js";
import { endSpotlight } from "./spotlight.js";

const EVERY_MS = 3000;
const FORWARD = [" ", "Enter", "ArrowRight", "PageDown"];
const BACK = ["ArrowLeft", "PageUp"];

const isCeremony = new URLSearchParams(location.search).has("ceremony");
let revealed = isCeremony ? 0 : Number.POSITIVE_INFINITY;
let placeCount = 0;

/** @param {Api.ShiftScene} scene */
function picture({ teams, players }) {
  const rows = teams.length ? teams : players;
  const lastFirst = [...new Set(rows.map(({ place }) => place))].reverse();
  placeCount = lastFirst.length;
  if (!rows.some(({ score }) => score)) return banner(t("The results are coming"));
  const shown = lastFirst.slice(0, revealed);
  return table(
    rows.map((row) => (shown.includes(row.place) ? row : null)),
    { final: true },
  );
}

const redraw = runScreen({ picture, drawnFrom: ({ teams, players }) => [teams, players, revealed], everyMs: EVERY_MS });

addEventListener("keydown", (event) => {
  if (!isCeremony || ![...FORWARD, ...BACK].includes(event.key)) return;
  event.preventDefault();
  // A key that is held down must not run through to the winner.
  if (event.repeat) return;
  revealed = Math.min(Math.max(revealed + (FORWARD.includes(event.key) ? 1 : -1), 0), placeCount);
  endSpotlight();
  redraw();
});
