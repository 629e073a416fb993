// Places only: a tap gives a team the next place.
import { byId, draw, el, setText, show } from "../dom.js";
import { t } from "../text.js";

/** @import { Grid, Line } from "../console/grid.js" */

/**
 * Whether the grid is one column of places.
 * @param {View<"judged">} view
 */
export const isOneOrder = ({ public: { rules, stations } }) => rules?.preset === "places" && stations?.length === 1;

/**
 * The taps go through the grid, as if they were typed. Returns what redraws the buttons.
 * @param {Game<"judged">} game
 * @param {Grid} grid
 */
export function offerOrdering(game, grid) {
  const shares = byId("shares-place", HTMLInputElement);
  /** @param {Line} row */
  const placeOf = ({ key }) => Number(grid.textAt({ row: key, column: 1 })) || 0;
  const lastPlace = () => Math.max(0, ...grid.rows.map(placeOf));
  const nextPlace = () =>
    (shares.checked && lastPlace()) || Math.max(lastPlace(), grid.rows.filter(placeOf).length) + 1;

  /** @type {(rows: Line[], text: string) => void} */
  function give(rows, text) {
    grid.enter(rows.map(({ key }) => ({ row: key, column: 1, text })));
    shares.checked = false;
    redraw();
    // The pressed button has gone, and the keyboard's place with it.
    byId("unplaced").querySelector("button")?.focus({ preventScroll: true });
  }

  function redraw() {
    const isOpen = game.view.status === "ACTIVE" && isOneOrder(game.view);
    show("ordering", isOpen);
    if (!isOpen) return;
    const waiting = grid.rows.filter((row) => !placeOf(row));
    setText("next-place", waiting.length > 0 && t("Who took place %(place)s?", { place: nextPlace() }));
    draw("unplaced", waiting, () =>
      waiting.map((row) => el("button.button", { onclick: () => give([row], String(nextPlace())) }, row.title)),
    );
    show("sharing", waiting.length && lastPlace());
    show("take-back", lastPlace());
  }

  shares.addEventListener("change", redraw);
  byId("take-back").addEventListener("click", () => {
    const last = lastPlace();
    const placedLast = grid.rows.filter((row) => placeOf(row) === last);
    give(placedLast, "");
  });
  return redraw;
}
