// The list of entrants, with what the host and referees may do to each.

import { breakable } from "../breakable.js";
import { byId, drawEach, el, one, setText, show } from "../dom.js";
import { t } from "../text.js";
import { askVoiding, commandForm, field, openDialog, reasonField, typed } from "./dialogs.js";
import { read } from "./matches.js";

/** @import { Link } from "./dialogs.js" */

/** @param {View<"tournament">} view */
export const isReferee = ({ role }) => ["organiser", "moderator", "host"].includes(role ?? "");
/** @param {View<"tournament">} view */
export const isHost = ({ role }) => ["organiser", "host"].includes(role ?? "");

/**
 * @param {Link} link
 * @param {string} name
 * @param {number} seed
 * @param {number} count
 */
function seedForm(link, name, seed, count) {
  const input = el("input", { type: "number", name: "seed", min: 1, max: count, value: seed, required: true });
  const submit = (/** @type {FormData} */ data) =>
    link.ask({ type: "seed", entrant: name, seed: Number(data.get("seed")) });
  return commandForm(t("Move to this seed"), submit, field(t("Seed"), input));
}

/**
 * The forms on offer, each as a function that builds it.
 * @param {Link} link
 * @param {View<"tournament">} view
 * @param {Api.Entrant} entrant
 * @param {number} seed
 */
function actions(link, view, { name, checked_in, disqualified }, seed) {
  const { seeding, check_in_open, entrant_count = 0 } = view.public;
  /**
   * @param {string} label
   * @param {"mark_present" | "remove_entrant"} type
   */
  const plain = (label, type) => () => commandForm(label, () => link.ask({ type, entrant: name }));
  /**
   * @param {string} label
   * @param {"disqualify" | "reinstate"} type
   * @param {string} note
   */
  const reasoned = (label, type, note) => () => {
    /** @param {FormData} data */
    function submit(data) {
      const about = { entrant: name, reason: typed(data, "reason") };
      return type === "reinstate" ? askVoiding(link, { type, ...about }) : link.ask({ type, ...about });
    }
    return commandForm(label, submit, el("p", note), reasonField(true));
  };
  if (!isReferee(view) || view.status === "CANCELLED") return [];
  if (view.status === "WAITING_ACTIVE") {
    return [
      isHost(view) && seeding === "manual" && (() => seedForm(link, name, seed, entrant_count)),
      check_in_open && !checked_in && plain(t("Mark as present"), "mark_present"),
      isHost(view) && plain(t("Take off the list"), "remove_entrant"),
    ].filter((build) => typeof build === "function");
  }
  if (name === view.me?.name) return [];
  if (disqualified) return [reasoned(t("Reinstate"), "reinstate", t("The forfeited matches will be played."))];
  const note = t("They will lose every match that they have left.");
  return view.status === "ACTIVE" ? [reasoned(t("Disqualify"), "disqualify", note)] : [];
}

/**
 * @param {Game<"tournament">} game
 * @param {Link} link
 */
export function showEntrants(game, link) {
  /** @type {Api.Entrant[] | null} */
  let everyone = null;

  /** @param {{entrant: Api.Entrant, seed: number, mine: boolean, manageable: boolean, checkingIn?: boolean}} row */
  function line({ entrant, seed, mine, manageable, checkingIn }) {
    const manage = () => {
      const [first, ...rest] = actions(link, game.view, entrant, seed).map((build) => build());
      for (const form of rest) one(form, "button", HTMLElement).classList.remove("primary");
      openDialog(entrant.name, first, ...rest);
    };
    const label = t("Manage “%(name)s”", entrant);
    return el(
      "li",
      el(mine ? "span.place.first" : "span.place", seed),
      el("div.grow", el("p", el("strong", breakable(entrant.name))), el("p.soft.small", entrant.players.join(", "))),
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
      manageable: actions(link, view, entrant, index + 1).length > 0,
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
