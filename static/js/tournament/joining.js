// Taking part: joining alone or with a team, check-in and withdrawing. Only a page where one can still join has this.

import { byId, confirmed, maybeById, setText, show } from "../dom.js";
import { t } from "../text.js";
import { loaded, order } from "./dialogs.js";
import { hasRoom, showRoom } from "./room.js";

loaded.offerEntry = offerEntry;

/** @param {Game<"tournament">} game */
export function offerEntry(game) {
  // The room comes in `me`, which may arrive a moment after the reply.
  let justJoined = false;
  /**
   * @param {Omit<Command<"join">, "type">} fields
   * @param {Game<"tournament">["ask"]} ask
   */
  async function join(fields, ask = (command) => game.ask(command)) {
    justJoined = true;
    const reply = await ask({ type: "join", ...fields });
    if (!reply?.ok) justJoined = false;
    return reply;
  }

  /**
   * @param {string} id
   * @param {() => unknown} handler
   */
  const press = (id, handler) => maybeById(id)?.addEventListener("click", handler);
  press("join", () => (loaded.ownTeam ? loaded.ownTeam.chooseTeam(join) : join({}, (c) => order(game, c))));
  press("check-in", () => order(game, { type: "check_in" }));
  press("withdraw", async () => {
    const { me } = game.view;
    const takesTeam = !me?.by_staff && (me?.captain ?? me?.players[0]) === game.login;
    const question = takesTeam ? t("Withdraw the whole team?") : t("Give up your place?");
    if (await confirmed(question, t("Withdraw"), t("Stay"))) order(game, { type: "withdraw" });
  });

  game.on("change", (view) => {
    const { me, status, public: shared } = view;
    const open = status === "WAITING_ACTIVE";
    const isFilled = shared.format && shared.entrant_count >= shared.capacity;
    // A full tournament may still have room in a team.
    const full = shared.team_size === 1 && isFilled && !shared.waiting_list;
    show("joining", !me && (open ? !full : shared.round && shared.takes_latecomers));
    show("full", open && !me && (full || (isFilled && shared.waiting_list)));
    show("withdraw", open && me);
    const mustCheckIn = open && me && shared.check_in_open && !me.checked_in;
    show("check-in", mustCheckIn);
    show("joined", open && me);
    setText("joined", [standingNote(view), checkInNote(view)].filter(Boolean).join(" ") || t("You are taking part"));
    byId("joined").className = `notice ${mustCheckIn || me?.waiting || me?.short_by ? "warning" : "success"}`;
    loaded.ownTeam?.showTeam(game, view);
    if (justJoined && me) {
      justJoined = false;
      if (!me.waiting && (hasRoom(me) || !me.invitation)) showRoom(view);
    }
  });
}

/** @param {View<"tournament">} view */
function standingNote({ me, public: { min_team_size: least = 1 } }) {
  const notes = [
    me?.waiting &&
      t("You are number %(waiting)s on the waiting list, and will move up if a place frees.", { waiting: me.waiting }),
    me?.short_by &&
      t("Players in your line-up: %(count)s. With fewer than %(least)s at the start, the team is left out.", {
        count: me.players.length,
        least,
      }),
  ];
  return notes.filter(Boolean).join(" ");
}

/** @param {View<"tournament">} view */
function checkInNote({ me, public: { check_in, check_in_open } }) {
  if (!check_in) return "";
  if (me?.checked_in) return t("You are checked in");
  return check_in_open
    ? t("Check in now, or you will be dropped at the start.")
    : t("You are on the list. You will need to check in here before the start.");
}
