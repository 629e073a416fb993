// What the host and referees may do to an entrant.
import { el } from "../dom.js";
import { t } from "../text.js";
import { commandForm, field, reasonField, typed } from "./dialogs.js";
import { isHost, isReferee } from "./entrants.js";
import { askVoiding } from "./ruling-forms.js";

/** @import { Link } from "./dialogs.js" */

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
export function entrantActions(link, view, { name, checked_in, disqualified }, seed) {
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
  const note = t("They will take the last place, and lose every match that they have left.");
  return [reasoned(t("Disqualify"), "disqualify", note)];
}
