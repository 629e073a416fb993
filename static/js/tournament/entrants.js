// The list of entrants.

import { breakable } from "../breakable.js";
import { byId, drawEach, el, one, setText, show } from "../dom.js";
import { t } from "../text.js";
import { openDialog } from "./dialogs.js";
import { read } from "./matches.js";
import { called } from "./words.js";

/** @import { Link } from "./dialogs.js" */

/** @param {View<"tournament">} view */
export const isReferee = ({ role }) => ["organiser", "moderator", "host"].includes(role ?? "");
/** @param {View<"tournament">} view */
export const isHost = ({ role }) => ["organiser", "host"].includes(role ?? "");

/**
 * @param {Game<"tournament">} game
 * @param {Link} link
 */
export function showEntrants(game, link) {
  /** @type {Api.Entrant[] | null} */
  let everyone = null;
  /**
   * @param {Api.Entrant} entrant
   * @param {number} seed
   */
  const actions = (entrant, seed) => link.staff?.entrantActions(link, game.view, entrant, seed) ?? [];

  /** @param {{entrant: Api.Entrant, seed: number, mine: boolean, manageable: boolean, checkingIn?: boolean}} row */
  function line({ entrant, seed, mine, manageable, checkingIn }) {
    const name = called(entrant.name, game.view.public);
    const manage = () => {
      const [first, ...rest] = actions(entrant, seed).map((build) => build());
      for (const form of rest) one(form, "button", HTMLElement).classList.remove("primary");
      openDialog(name, first, ...rest);
    };
    const label = t("Manage “%(name)s”", { name });
    return el(
      "li",
      el(mine ? "span.place.first" : "span.place", seed),
      el("div.grow", el("p", el("strong", breakable(name))), el("p.soft.small", entrant.players.join(", "))),
      entrant.disqualified && el("span.badge.failure", t("Disqualified")),
      checkingIn && entrant.checked_in && el("span.badge.success", t("Present")),
      manageable && el("button.button.quiet", { "aria-label": label, title: label, onclick: manage }, "⋯"),
    );
  }

  function redraw() {
    const { view } = game;
    const { entrants = [], entrant_count: count = 0, check_in_open: checkingIn } = view.public;
    const listed = count > entrants.length && everyone ? everyone : entrants;
    const lines = listed.map((entrant, index) => ({
      entrant,
      seed: index + 1,
      mine: entrant.name === view.me?.name,
      manageable: actions(entrant, index + 1).length > 0,
      checkingIn,
    }));
    drawEach("entrants", lines, line);
    setText("entrant-count", count);
    show("no-entrants", !count);
    show("all-entrants", listed.length < count);
  }

  async function fetchEveryone() {
    everyone = (await read(`games/${link.id}/entrants`))?.entrants ?? everyone;
    redraw();
  }

  byId("all-entrants").addEventListener("click", fetchEveryone);
  game.on("change", () => (everyone ? fetchEveryone() : redraw()));
}
