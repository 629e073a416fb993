// The pop-up where the host renames or removes those who joined by themselves.
import { closeModal, confirmed, el, icon, openModal, setText, show } from "../../dom.js";
import { t } from "../../text.js";
import { steadyList } from "./steady-list.js";

const NAME_LENGTH = 30;

/**
 * Returns what opens it.
 * @param {Game<"quiz">} game
 */
export function offerGuests(game) {
  let update = () => {};
  game.on("change", () => update());
  return () => {
    const [list, note] = [el("ul.list.guests"), el("p.soft.small")];
    const showAll = steadyList(list, nameOf, (side) => ({ node: guestLine(game, side) }));
    update = () => {
      const { sides = [], more_sides: more } = game.view.staff ?? {};
      showAll(sides.filter(joinedAlone));
      const leftOut = more ? t("These joined last. Not listed: %(count)s.", { count: more }) : null;
      setText(note, list.children.length ? leftOut : t("Nobody yet"));
    };
    update();
    const title = t("Guests and single players");
    const done = el("button.button", { onclick: () => closeModal(dialog) }, t("Done"));
    const dialog = openModal(
      title,
      el("div.stack.tight", el("div.row", el("h2.grow", title), done), list, note),
      "tall",
    );
    dialog.addEventListener("close", () => (update = () => {}));
  };
}

/** @param {Api.QuizSideLine} side */
export const joinedAlone = ({ kind }) => kind === "guest" || kind === "player";

/** @param {Api.QuizSideLine} side */
const nameOf = (side) => side.team;

/**
 * @param {Game<"quiz">} game
 * @param {Api.QuizSideLine} side
 */
function guestLine(game, { team, kind }) {
  const name = el("input", { value: team, required: true, maxlength: NAME_LENGTH, "aria-label": t("Name") });
  const rename = el("button.button", { hidden: true }, t("Rename"));
  const refusal = el("p.error", { role: "alert" });

  /** @param {Command} command */
  async function send(command) {
    const reply = await game.ask(command);
    setText(refusal, !reply?.ok && (reply?.error.message ?? t("The server did not answer. Try again.")));
    if (reply?.ok) node.remove();
  }
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    if (name.value !== team) send({ type: "rename_guest", team, name: name.value });
  }
  async function remove() {
    const question = t("Remove “%(team)s” with all their answers? They cannot join this quiz again.", { team });
    if (await confirmed(question, t("Remove"), t("Keep it"))) send({ type: "remove_guest", team });
  }

  name.addEventListener("input", () => show(rename, name.value !== team));
  const label = t("Remove “%(team)s”", { team });
  const node = el(
    "li",
    el("div.grow", kind === "guest" ? el("form.renaming", { onsubmit }, name, rename) : el("p", team), refusal),
    el("button.button.quiet", { onclick: remove, "aria-label": label, title: label }, icon("close")),
  );
  return node;
}
