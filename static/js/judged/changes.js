// Who changed what: the latest marks, one cell's history, and judges' marks that were set aside.
import { callApi } from "../api.js";
import { order } from "../console/board.js";
import { byId, drawEach, el, setText, show } from "../dom.js";
import { t, timeOfDay } from "../text.js";
import { markText } from "./marks.js";
import { sideName } from "./side-names.js";

/** @import { Spot } from "../console/grid.js" */

/**
 * Returns what to call when another cell is selected.
 * @param {Game<"judged">} game
 */
export function watchChanges(game) {
  const fold = byId("history", HTMLDetailsElement);
  /** @type {Spot | null} */
  let selected = null;

  async function showHistory() {
    const spot = selected;
    if (!spot || !fold.open) return;
    const reply = await callApi("GET", `games/${game.view.game}/marks?side=${spot.row}&station=${spot.column}`);
    if (spot !== selected) return;
    setText("history-cell", cellName(game.view, spot.row, spot.column));
    setText("history-note", reply.error ? reply.error.message : !reply.changes.length && t("No mark was given here."));
    drawEach("history-list", reply.error ? [] : reply.changes, (change) => line(game.view, change));
  }

  fold.addEventListener("toggle", showHistory);
  game.on("change", (view) => {
    const { latest = [], disputes = [] } = view.staff ?? {};
    /** @param {Api.JudgedChange} change */
    const where = (change) => cellName(view, change.side, change.station);
    show("latest", latest.length);
    drawEach("latest-list", latest, (change) => line(view, change, where(change)));
    show("disputes", disputes.length);
    drawEach("dispute-list", disputes, (change) => line(view, change, where(change), rulings(game, change)));
    showHistory();
  });
  return (/** @type {Spot} */ spot) => {
    selected = spot;
    showHistory();
  };
}

/**
 * @param {View<"judged">} view
 * @param {number} side
 * @param {number} station
 */
function cellName({ public: { sides, stations } }, side, station) {
  const found = sides?.find(({ id }) => id === side);
  return `${found ? sideName(found).title : ""} · ${stations?.[station - 1]?.title}`;
}

/**
 * @param {View<"judged">} view
 * @param {Api.JudgedChange} change
 * @param {string} [where]
 * @param {Element | false} [buttons]
 */
function line({ timezone, public: { rules }, staff }, { at, by, judge, value, what, reason }, where, buttons) {
  const sheet =
    judge &&
    (staff?.judges?.find(({ number }) => number === judge)?.name ?? t("Judge %(number)s, on paper", { number: judge }));
  const notes = {
    marked: null,
    corrected: t("Reason: %(reason)s", { reason }),
    overruled: t("Not counted: the organiser’s mark stands"),
    late: t("Not counted: it came after the finish"),
  };
  return el(
    "li",
    el("span.number.given", value === null ? "—" : markText(value, rules?.unit ?? "points")),
    el(
      "div.grow",
      where && el("p", where),
      el("p.soft.small", [timeOfDay(at, timezone), by, sheet !== by && sheet].filter(Boolean).join(" · ")),
      notes[what] && el("p.small", notes[what]),
      buttons,
    ),
  );
}

/**
 * @param {Game<"judged">} game
 * @param {Api.JudgedChange} change
 */
function rulings(game, { side, station, value, judge: author }) {
  /** @param {boolean} takes */
  const rule = (takes) => () => {
    const { public: shared, staff } = game.view;
    const row = staff?.rows?.find(({ id }) => id === side);
    const judge = row?.sheets && !row.corrected.includes(station) ? author : null;
    const standing = (judge ? row?.sheets?.[judge] : row?.cells)?.[station - 1] ?? null;
    order(game, {
      type: "mark",
      team: shared.sides?.find(({ id }) => id === side)?.team ?? "?",
      side,
      station,
      judge,
      value: takes ? value : standing,
      reason: takes ? t("The judge’s mark came late") : t("The organiser’s mark stands"),
    });
  };
  return (
    game.view.role === "organiser" &&
    el(
      "div.row",
      el("button.button", { onclick: rule(true) }, t("Count this mark")),
      el("button.button.quiet", { onclick: rule(false) }, t("Leave as it is")),
    )
  );
}
