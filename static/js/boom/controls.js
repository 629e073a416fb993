// Taking a seat, and the host's buttons.
import { byId, confirmed, show } from "../dom.js";
import { showNotice } from "../game-page.js";
import { askFirst } from "../plans.js";
import { t } from "../text.js";

// "Start" appears where the answers were, and a double tap on the last answer must not wipe the result away.
const LAST_TAP_MS = 700;

/** @param {View<"boom">} view */
export const isHost = ({ role }) => role === "host" || role === "organiser";

/** @param {Game<"boom">} game */
export function showControls(game) {
  let runningAt = -LAST_TAP_MS;
  let [shownStatus, statusChanges] = [game.view.status, 0];
  game.on("tick", ({ status }) => {
    if (status === "ACTIVE") runningAt = performance.now();
  });

  /** @param {Command} command */
  const ask = async (command) => isDone(await game.ask(command));

  /** @param {Reply | null} reply */
  function isDone(reply) {
    showNotice("refusal", reply?.ok ? null : (reply?.error.message ?? t("The server did not answer. Try again.")));
    return reply?.ok;
  }

  /**
   * A yes counts only for the game that it was asked about: another tab may have ended it and begun the next.
   * @param {Parameters<typeof confirmed>} question
   */
  async function agreed(...question) {
    const before = statusChanges;
    if (!(await confirmed(...question))) return false;
    if (statusChanges !== before) showNotice("refusal", t("The table has changed meanwhile, so nothing was done."));
    return statusChanges === before;
  }

  async function close() {
    /** @type {Command<"set_status">} */
    const command = { type: "set_status", status: "CANCELLED" };
    const { me, public: table } = game.view;
    const hasGuests = !table.shared_device && table.players?.some(({ name }) => name !== me?.name);
    const reply = await (hasGuests ? askFirst(game, command, t("Close the table")) : game.ask(command));
    if (reply !== undefined && isDone(reply)) location.assign("/");
  }

  async function start() {
    const { status, public: table } = game.view;
    if (status === "WAITING_ACTIVE") return ask({ type: "set_status", status: "ACTIVE" });
    if (performance.now() - runningAt < LAST_TAP_MS) return;
    const warning = t("Play again at this table? The new result will replace this one in the players’ history.");
    if (!table.shared_device && !(await agreed(warning, t("Start the game"), t("Keep it")))) return;
    if (await ask({ type: "set_status", status: "WAITING_ACTIVE", reset: true }))
      await ask({ type: "set_status", status: "ACTIVE" });
  }

  async function end() {
    if (await agreed(t("End the game? Everyone loses."), t("End the game"), t("Play on"))) await ask({ type: "end" });
  }

  const actions = {
    start,
    end,
    join: () => ask({ type: "join" }),
    leave: () => ask({ type: "leave" }),
    close,
  };
  for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);

  game.on("change", (view) => {
    const { status, me, role, public: table } = view;
    if (status !== shownStatus) [shownStatus, statusChanges] = [status, statusChanges + 1];
    if (!table.players) return;
    const waiting = status === "WAITING_ACTIVE";
    const seatFree = waiting && !table.shared_device && table.players.length < table.settings.seats;
    show("join", seatFree && role && !me);
    show("sign-in", seatFree && !role);
    show("invitation", seatFree);
    show("leave", waiting && me);
    show("start", isHost(view) && (waiting || status === "FINISHED"));
    byId("start", HTMLButtonElement).disabled = !table.players.length;
    show("end", isHost(view) && status === "ACTIVE");
    show("close", waiting && role === "host");
    show("another", table.phase === "over");
    show("schedule", view.starts_at);
    show("host-starts", !view.starts_at && !isHost(view));
  });
}
