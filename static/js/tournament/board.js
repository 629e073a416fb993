// What the players' page and the console both show of a tournament: bracket, places, entrants and waiting matches.

import { breakable } from "../breakable.js";
import { byId, draw, drawEach, el, icon, setText, show } from "../dom.js";
import { signed, t } from "../text.js";
import { Bracket, sideLine } from "./bracket.js";
import { openDialog } from "./dialogs.js";
import { isHost, isReferee, showEntrants } from "./entrants.js";
import { rulingLine } from "./evidence.js";
import { openMatch, refreshMatch } from "./match-dialog.js";
import { followMatches } from "./matches.js";
import { roomForm } from "./room.js";
import { matchName, stateBadge, versus } from "./words.js";

/** @import { Link } from "./dialogs.js" */

const PLACES_SHOWN = 4;
const WAITING_SHOWN = 20;
// A larger bracket is slow to fetch and to draw on a phone, so a player gets it only on asking.
const MOST_UNASKED = { bracket: 64, table: 64, crowd: 256 };

/** @param {View<"tournament">} view */
const isLarge = ({ public: cup }) => cup.layout !== undefined && cup.entrant_count > MOST_UNASKED[cup.layout];

/**
 * Returns the link that pop-ups use. `onDraw(link)` is called after every change of the view or of a match.
 * @param {Game<"tournament">} game
 * @param {(link: Link) => void} onDraw
 */
export function showBoard(game, onDraw = () => {}) {
  /** @type {Link} */
  const link = {
    id: game.view.game,
    timezone: game.view.timezone,
    matches: new Map(),
    ask: (command) => game.ask(command),
    send: (command) => game.send(command),
  };
  const bracket = new Bracket((id) => {
    const match = link.matches.get(id);
    if (match) openMatch(link, match);
  });
  let [asked, whole] = [false, false];
  const wantsAll = () => asked || isReferee(game.view) || !isLarge(game.view);

  function redraw() {
    const { view } = game;
    Object.assign(link, { timezone: view.timezone, myName: view.me?.name });
    const crowd = view.public.layout === "crowd";
    const drawn = whole && link.matches.size > 0;
    show("bracket-offer", !drawn && view.public.bracket?.drawn_at && (asked || !wantsAll()));
    show("bracket-card", drawn && !crowd);
    show("crowd-card", drawn && crowd);
    if (drawn && crowd) showCrowd(link);
    else if (drawn) bracket.show(link.matches, link.myName);
    showWaiting(view, link);
    showPlaces(view);
    showRulings(view, link);
    show("check-in-tools", isHost(view) && view.status === "WAITING_ACTIVE" && view.public.check_in);
    show("open-check-in", !view.public.check_in_open);
    setText("checked-in", view.public.check_in_open && t("Checked in: %(checked_in_count)s", view.public));
    show("edit-room", isHost(view) && ["WAITING_ACTIVE", "ACTIVE"].includes(view.status));
    onDraw(link);
  }

  byId("open-check-in").addEventListener("click", () => game.ask({ type: "open_check_in" }));
  byId("edit-room").addEventListener("click", () => {
    openDialog(t("The tournament’s room"), roomForm(link, game.view.staff ?? game.view.me));
  });
  const catchUp = followMatches(game, wantsAll, (matches, all) => {
    [link.matches, whole] = [matches, all];
    redraw();
    refreshMatch();
  });
  byId("bracket-offer").addEventListener("click", () => {
    asked = true;
    setText("bracket-offer", t("Loading…"));
    catchUp();
  });
  game.on("change", redraw);
  showEntrants(game, link);
  return link;
}

/** @param {Link} link */
function showCrowd(link) {
  const [match] = link.matches.values();
  draw("crowd", [match, link.myName], () => [
    el(
      "div.row.apart",
      stateBadge(match),
      el("button.button", { onclick: () => openMatch(link, match) }, t("Details")),
    ),
    el(
      "div.sides",
      match.sides.map((_, side) => sideLine(match, side, link.matches, link.myName)),
    ),
  ]);
}

/**
 * @param {View<"tournament">} view
 * @param {Link} link
 */
function showWaiting(view, link) {
  const others = [...link.matches.values()].filter((match) => !match.sides.includes(link.myName ?? ""));
  const waiting = ["disputed", "reported"].flatMap((state) => others.filter((match) => match.state === state));
  const shown = isReferee(view) && view.status === "ACTIVE" ? waiting.slice(0, WAITING_SHOWN) : [];
  show("waiting-card", shown.length);
  drawEach("waiting", shown, (match) =>
    el(
      "li",
      el(
        "button.waiting-line",
        { onclick: () => openMatch(link, match) },
        el(
          "span.grow",
          el("strong", breakable(versus(match))),
          el("span.row.soft.small", stateBadge(match), matchName(match)),
        ),
        icon("next"),
      ),
    ),
  );
}

/** @param {View<"tournament">} view */
function showPlaces({ public: { standings, table, champion }, me }) {
  /** @param {number} place */
  const placeMark = (place) => el(place === 1 && standings ? "span.place.first" : "span.place", place);
  show("table-card", table?.length);
  draw("table", [table, me?.name, Boolean(standings)], () =>
    (table ?? []).map((row) =>
      el(
        row.name === me?.name ? "tr.mine" : "tr",
        el("td", placeMark(row.place)),
        el("th", { scope: "row" }, breakable(row.name)),
        [row.played, row.wins, signed(row.difference)].map((value) => el("td", value)),
      ),
    ),
  );
  show("places-card", standings && !table);
  draw("places", [standings, champion], () => {
    const lines = (standings ?? []).map(({ name, place }) =>
      el("li", placeMark(place), el("strong.grow", breakable(name))),
    );
    const rest = lines.slice(PLACES_SHOWN);
    return [
      el("ol.list.in-columns", lines.slice(0, PLACES_SHOWN)),
      rest.length > 0 && el("details", el("summary", t("All places")), el("ol.list.in-columns", rest)),
    ];
  });
}

/**
 * @param {View<"tournament">} view
 * @param {Link} link
 */
function showRulings(view, link) {
  const rulings = [...(view.staff?.rulings ?? [])].reverse();
  show("rulings-card", rulings.length);
  drawEach(
    "rulings",
    rulings.map((ruling) => {
      const match = link.matches.get(ruling.match ?? 0);
      return { ruling, about: match && matchName(match) };
    }),
    ({ ruling, about }) => rulingLine(ruling, view.timezone, about),
  );
}
