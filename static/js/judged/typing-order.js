// Where Enter goes, so that a paper sheet is typed in the order in which it is printed.
import { t } from "../text.js";

/** @import { Grid, Spot } from "../console/grid.js" */
/** @typedef {{ title: string, next: (grid: Grid, spot: Spot, step: number) => Spot | null }} Order */

/**
 * The first is the usual one.
 * @param {View<"judged">} view
 * @returns {Record<string, Order>}
 */
export function typingOrders({ public: { rules, sides, timetable } }) {
  /** @type {Order} */
  const down = { title: t("Down the column"), next: (grid, spot, step) => grid.following(spot, step, true) };
  /** @type {Order} */
  const along = { title: t("Along the row"), next: (grid, spot, step) => grid.following(spot, step, false) };
  const routes = timetable?.routes;
  if (!routes || !sides)
    return rules?.preset === "jury" || rules?.preset === "race" ? { along, down } : { down, along };

  const visits = () =>
    routes.flatMap((route, index) =>
      route.flatMap((column, turn) => (column ? [{ row: sides[index].id, column, turn }] : [])),
    );
  const byStation = () => visits().sort((a, b) => a.column - b.column || a.turn - b.turn);
  /** @type {(title: string, spots: () => Spot[]) => Order} */
  const inOrder = (title, spots) => ({
    title,
    next(_, { row, column }, step) {
      const all = spots();
      return all[all.findIndex((spot) => spot.row === row && spot.column === column) + step] ?? { row, column };
    },
  });
  return {
    station: inOrder(t("As on a judge’s sheet"), byStation),
    route: inOrder(t("As on a route sheet"), visits),
    down,
    along,
  };
}
