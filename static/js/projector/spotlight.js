// A place that has just been revealed fills the screen for a while: in a table of 30, nobody would find it.
import { breakable } from "../breakable.js";
import { byId, el, show } from "../dom.js";
import { t } from "../text.js";
import { fit } from "./fit.js";

const SHOWN_MS = 5000;
const WINNER_SHOWN_MS = 12_000;
const MOST_NAMES = 3;

let timer = 0;

/** @param {import("./parts.js").Row} row */
export function resultText({ disqualified, score, solved, time, written }) {
  if (disqualified) return t("Disqualified");
  if (time) return `✓ ${solved} · ${time}`;
  if (written !== undefined) return written || null;
  const decimals = { useGrouping: false };
  return typeof score === "number"
    ? score.toLocaleString(document.documentElement.lang, decimals).replace("-", "−")
    : null;
}

export function endSpotlight() {
  clearTimeout(timer);
  show("spotlight", false);
}

/**
 * Of the rows that came out together, the best place is shown.
 * @param {import("./parts.js").Row[]} rows
 */
export function spotlight(rows) {
  if (!rows.length) return;
  const { place } = rows[0];
  const names = rows.filter((row) => row.place === place).map((row) => row.name);
  const frame = byId("spotlight");
  endSpotlight();
  if (names.length > MOST_NAMES) return;
  show(frame, true);
  frame.classList.toggle("winner", place === 1);
  const words = el(
    "div",
    el("p", t("Place %(place)s", { place })),
    ...names.map((name) => el("p.who", breakable(name))),
    el("p.score", names.length === 1 && resultText(rows[0])),
  );
  frame.replaceChildren(words);
  fit(frame, words);
  timer = setTimeout(endSpotlight, place === 1 ? WINNER_SHOWN_MS : SHOWN_MS);
}
