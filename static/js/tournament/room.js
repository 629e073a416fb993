// A room: the link that opens the game, or its ID and password.
import { all, el, icon } from "../dom.js";
import { t } from "../text.js";
import { commandForm, field } from "./dialogs.js";

/** @import { Link } from "./dialogs.js" */

/** @param {Partial<Api.Room> | null} [room] */
export const hasRoom = (room) => Boolean(room?.room_link || room?.room_id);

/** @param {Api.Room} room */
export function roomDetails({ room_link, room_id, room_password }) {
  const fact = (/** @type {string} */ label, /** @type {string | null} */ value) =>
    value && el("p.room-fact", el("span.soft", label), el("strong.code", value));
  const link = { href: room_link, target: "_blank", rel: "noopener noreferrer" };
  return el(
    "div.stack.tight",
    room_link && el("a.button.primary.large", link, icon("play"), t("Open the room")),
    room_link && el("p.soft.small.code.room-link", room_link),
    fact(t("Room ID"), room_id),
    fact(t("Room password"), room_password),
  );
}

/**
 * @param {Link} link
 * @param {Partial<Api.Room> | null} room
 * @param {number | null} match
 * @returns {import("./result-forms.js").LiveForm}
 */
export function roomForm(link, room, match = null) {
  /**
   * @param {keyof Api.Room} name
   * @param {number} maxlength
   */
  const input = (name, maxlength, more = {}) =>
    el("input", { name, maxlength, value: room?.[name], autocomplete: "off", autocapitalize: "none", ...more });
  const node = commandForm(
    t("Save"),
    (data) => link.ask({ type: "set_room", match, ...Object.fromEntries(data) }),
    field(t("Room link"), input("room_link", 2000, { inputmode: "url", placeholder: "https://" })),
    el(
      "div.halves",
      field(t("Room ID"), input("room_id", 100)),
      field(t("Room password"), input("room_password", 100)),
    ),
  );
  let touched = false;
  node.addEventListener("input", () => {
    touched = true;
  });
  /** @param {Api.MatchDetails} latest */
  function follow(latest) {
    for (const each of touched ? [] : all(node, "input", HTMLInputElement))
      each.value = latest.room?.[/** @type {keyof Api.Room} */ (each.name)] ?? "";
  }
  return { node, follow };
}
