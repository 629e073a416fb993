// The organiser's live grid.
import { openBoard } from "../console/board.js";
import { Grid } from "../console/grid.js";
import { byId, draw, el, setText, show } from "../dom.js";
import { showNotice } from "../game-page.js";
import { clockText, t } from "../text.js";
import { watchChanges } from "./changes.js";
import { MarkEntry } from "./entry.js";
import { markText, rangeText } from "./marks.js";
import { isOneOrder, offerOrdering } from "./ordering.js";
import { sideName } from "./side-names.js";
import { phaseOf, phaseText } from "./timetable.js";
import { typingOrders } from "./typing-order.js";

/** @type {Game<"judged">} */
const game = openBoard(({ public: { sides = [] } }) => sides.map((side) => side.of_team ?? side.team));

if (game.view.staff) openGrid();

function openGrid() {
  const [sheet, order] = ["sheet", "typing-order"].map((id) => byId(id, HTMLSelectElement));
  const judge = () => Number(sheet.value) || null;
  const selected = watchChanges(game);
  /** @type {Grid} */
  const grid = new Grid(byId("grid"), {
    onEnter: (entries) => entry.add(entries, judge()),
    onSelect: selected,
    next: (spot, step) => typingOrders(game.view)[order.value]?.next(grid, spot, step) ?? null,
    onOverflow: (rows, columns) =>
      showNotice(
        "misfit",
        t("The copied cells do not fit from here (rows: %(rows)s, columns: %(columns)s). Nothing was entered.", {
          rows,
          columns,
        }),
      ),
  });
  grid.field.inputMode = game.view.public.rules?.unit === "time" ? "text" : "decimal";
  const entry = new MarkEntry(game, grid);
  const drawOrdering = offerOrdering(game, grid);

  // A draft belongs to the sheet that it was typed on.
  let openSheet = "";
  sheet.addEventListener("change", () => {
    const isBusy = grid.drafts.size > 0;
    showNotice("misfit", isBusy && t("First mend the red cells of this sheet, or drop them with Esc."));
    if (isBusy) sheet.value = openSheet;
    game.emit("change");
  });
  game.on("change", (view) => {
    offerSheets(view, sheet);
    offerOrders(view, order);
    openSheet = sheet.value;
    drawGrid(view, grid, judge());
    for (const id of ["figures", "typing"]) show(id, !isOneOrder(view));
    show("whole-jury", view.role === "organiser" && view.status === "ACTIVE" && sheet.options.length && !judge());
    showJury(view);
  });
  game.on("tick", drawOrdering);
  game.on("tick", showProgress);
}

/**
 * @param {View<"judged">} view
 * @param {Grid} grid
 * @param {number | null} judge
 */
function drawGrid(view, grid, judge) {
  const [{ rules, stations, sides }, staff] = [view.public, view.staff];
  if (!rules || !staff?.rows) return;
  const isOrder = isOneOrder(view);
  const rows = new Map(staff.rows.map((row) => [row.id, row]));
  /** @param {Api.JudgedStation} station */
  const note = (station) =>
    [rangeText(station, rules.unit), station.weight !== 1 && `×${markText(station.weight, "points")}`]
      .filter(Boolean)
      .join(" ");
  const total = { sum: t("Total"), mean: t("Mean mark"), best: t("Best result") }[rules.stations];
  grid.update(
    {
      corner: sides.some((side) => side.of_team) ? t("Act") : t("Entrant"),
      rows: sides.map((side) => ({ key: side.id, ...sideName(side) })),
      columns: stations.map((station, index) => ({ key: index + 1, title: station.title, note: note(station) })),
      sums: isOrder ? [] : [total, t("Place")],
    },
    ({ row: id, column }) => {
      const row = rows.get(id);
      const marks = judge ? row?.sheets?.[judge] : row?.cells;
      return { text: markText(marks?.[column - 1], rules.unit), tone: row?.corrected.includes(column) ? "noted" : "" };
    },
    (id) => (isOrder ? [] : [markText(rows.get(id)?.total, rules.unit), rows.get(id)?.place]),
  );
}

/**
 * Where several judges count in a cell, each has a sheet. One more is always free, for a judge with no card.
 * @param {View<"judged">} view
 * @param {HTMLSelectElement} select
 */
function offerSheets({ public: { rules }, staff }, select) {
  const hasSheets = Boolean(staff?.rows && rules?.judges !== "last");
  show("sheet-choice", hasSheets);
  if (!staff?.rows || !hasSheets) return;
  const names = new Map(staff.judges.map(({ number, name }) => [number, name]));
  const typed = staff.rows.flatMap((row) => Object.keys(row.sheets ?? {}).map(Number));
  const last = Math.max(0, ...names.keys(), ...new Set(typed));
  const isFirstLook = !select.options.length;
  const chosen = isFirstLook && !last ? "1" : select.value;
  const count = Math.max(last + 1, Number(chosen));
  const sheets = Array.from({ length: count }, (_, index) => {
    const number = index + 1;
    return names.get(number) ?? t("Judge %(number)s, on paper", { number });
  });
  draw(select, sheets, () => [
    el("option", { value: "" }, t("All the judges together")),
    ...sheets.map((name, index) => el("option", { value: index + 1 }, name)),
  ]);
  select.value = chosen;
}

/**
 * @param {View<"judged">} view
 * @param {HTMLSelectElement} select
 */
function offerOrders(view, select) {
  const orders = Object.entries(typingOrders(view)).map(([value, { title }]) => ({ value, title }));
  const chosen = select.value;
  draw(select, orders, () =>
    orders.map(({ value, title }) => el("option", { value, selected: value === chosen }, title)),
  );
}

/**
 * A cell counts as filled from its first mark, which does not tell whose sheet is still to come.
 * @param {View<"judged">} view
 */
function showJury({ public: { rules }, staff }) {
  if (!staff?.rows) return;
  const { rows, judges } = staff;
  const lines = (rules?.judges === "last" ? [] : judges).flatMap(({ number, name, stations, has_card }) => {
    const given = rows.flatMap((row) => row.sheets?.[number] ?? []).filter((mark) => mark !== null).length;
    return has_card ? [`${name}: ${given}\u00a0/\u00a0${rows.length * stations.length}`] : [];
  });
  setText("jury", lines.join(" · "));
  show("jury", lines.length);
}

/** @param {View<"judged">} view */
function showProgress({ status, public: shared }) {
  if (!shared.rules) return;
  const cells = shared.sides.length * shared.stations.filter(({ weight }) => weight).length;
  setText("filled", `${cells - shared.empty_cells} / ${cells}`);
  show("complete", status === "ACTIVE" && shared.complete);
  show("not-started", status === "WAITING_ACTIVE");
  const phase = status === "ACTIVE" ? phaseOf(shared.timetable, (at) => game.left(at, "public")) : null;
  show("turn", phase);
  if (!phase) return;
  setText("turn-clock", clockText(game.left(phase.endsAt, "public")));
  setText("turn-words", phaseText(phase));
}
