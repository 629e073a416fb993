// The day's programme, with what is on now and what comes next.
import { breakable } from "../breakable.js";
import { el } from "../dom.js";
import { t } from "../text.js";
import { banner, name } from "./parts.js";
import { runScreen } from "./screen.js";

const EVERY_MS = 5000;

/** @param {Api.ProgrammeRow} row */
function line({ hours, title, state }) {
  const when = (state === "now" && t("Now")) || (state === "next" && t("Up next"));
  const [starts, ends] = hours.split("–");
  return el(
    "li",
    { class: state === "now" ? "now champion" : state },
    starts && el("span.time", starts, ends && el("small", `–${ends}`)),
    name(title),
    when && el("span.when", when),
  );
}

/** @param {Api.ProgrammeScene} scene */
const picture = ({ day, entries }) =>
  day === null
    ? banner(t("Nothing more is planned yet"))
    : [el("p.programme-date", breakable(day)), el("ol.flowing.ranks.programme", entries.map(line))];

runScreen({ picture, drawnFrom: ({ day, entries }) => [day, entries], everyMs: EVERY_MS });
