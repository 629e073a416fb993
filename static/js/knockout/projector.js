// A knockout on the projector.
import { el } from "../dom.js";
import { projectGame } from "../projector/game.js";
import { banner, name } from "../projector/parts.js";
import { t, tn } from "../text.js";

/** @import { Scene } from "../projector/game.js" */

// Half of a knockout shares the last place, which is no news for a hall.
const PLACES_SHOWN = 8;

/** @param {Public<"knockout">} show */
const prize = (show) => (show.prize ? el("p.note", t("Prize: %(prize)s", show)) : null);

/** @param {Api.KnockoutPublicSide} side */
const half = (side) =>
  el(side.won ? "div.half.champion" : "div.half", el("span.rank", side.choice ?? "?"), name(side.name));

/** @param {Scene<"knockout">} scene */
function playing({ public: show }) {
  /** @type {Partial<Record<typeof show.phase, string>>} */
  const phases = { hiding: t("Hiding"), guessing: t("Guessing"), break: t("A break") };
  return [
    banner(
      [t("Round %(round)s", show), phases[show.phase]].filter(Boolean).join(" · "),
      tn("%(num)s player is still in", "%(num)s players are still in", show.players_left),
    ),
    el(
      "ul.flowing.bouts",
      show.pairs.map(({ sides }) => el("li", sides.map(half))),
    ),
  ];
}

projectGame({
  waiting: ({ public: show }) => [el("p.note", t("Taking part: %(count)s", { count: show.joined })), prize(show)],
  playing,
  ending: ({ public: show }) => (show.winner ? prize(show) : null),
  places: ({ rows }) => rows.slice(0, PLACES_SHOWN),
});
