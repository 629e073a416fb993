// One match in a pop-up: how it stands, its room, the reports, and whatever the viewer may do about it.
import { draw, el } from "../dom.js";
import { t } from "../text.js";
import { sideLine } from "./bracket.js";
import { openDialog, refusalText } from "./dialogs.js";
import { reportColumns, rulingLine } from "./evidence.js";
import { read } from "./matches.js";
import { correctionForm, reportForm, rulingForm } from "./result-forms.js";
import { hasRoom, roomDetails, roomForm } from "./room.js";
import { matchName, stateBadge } from "./words.js";

/** @import { Link } from "./dialogs.js" */

/** @type {(() => void) | null} */
let reloadOpenMatch = null;

/** Brings the open pop-up, if there is one, up to date. */
export const refreshMatch = () => reloadOpenMatch?.();

/**
 * @param {Link} link
 * @param {Api.Match} known
 */
export function openMatch(link, known) {
  const [facts, forms, history] = [0, 1, 2].map(() => el("div.stack"));
  const dialog = openDialog(matchName(known), facts, forms, history);
  let latest = 0;

  async function reload() {
    const asked = ++latest;
    const match = await read(`games/${link.id}/matches/${known.id}`);
    if (asked !== latest) return;
    if (!match) return draw(facts, null, () => el("p.notice.failure", refusalText(null)));
    draw(facts, match, () => describe(link, match));
    // A new report must not clear what is being typed.
    const { sides, may_report, may_confirm, may_correct, may_set_room } = match;
    draw(forms, [sides, may_report, may_confirm, may_correct, may_set_room], () => offer(link, match));
    draw(history, match.rulings, (rulings) => {
      const lines = rulings.map((ruling) => rulingLine(ruling, link.timezone));
      return lines.length > 0 && el("div", el("h3", t("Rulings")), el("ul.list", lines));
    });
  }

  reloadOpenMatch = reload;
  dialog.addEventListener("close", () => {
    if (reloadOpenMatch === reload) reloadOpenMatch = null;
  });
  reload();
}

/**
 * @param {Link} link
 * @param {Api.MatchDetails} match
 */
function describe(link, match) {
  const lines = match.sides.map((_, side) => sideLine(match, side, link.matches, link.myName));
  return [
    el("p", stateBadge(match)),
    el("div.sides", lines),
    match.room && hasRoom(match.room) && match.may_set_room && roomDetails(match.room),
    match.reports.length > 0 && reportColumns(match, link.timezone),
  ];
}

/**
 * @param {Link} link
 * @param {Api.MatchDetails} match
 */
function offer(link, match) {
  /**
   * @param {string} summary
   * @param {HTMLElement} form
   */
  const folded = (summary, form) => el("details", el("summary", summary), form);
  return [
    match.may_report && reportForm(link, match),
    match.may_confirm && rulingForm(link, match),
    match.may_correct && folded(t("Correct the result"), correctionForm(link, match)),
    match.may_set_room && folded(t("This match’s own room"), roomForm(link, match.room, match.id)),
  ];
}
