// A judge's marks: those that the server has, those that wait on the phone, and those that did not count.
import { request } from "../connection.js";
import { load, save } from "../storage.js";
import { t } from "../text.js";

/**
 * A cell as this phone knows it. `value` is the judge's own mark, whether or not it has arrived.
 * @typedef {Api.JudgedSheetCell & {station: number, team: string, waits: boolean}} Cell
 * @typedef {{id: string, station: number, team: string, value: number | null, why: string}} Uncounted
 */

const ASK_AGAIN_MS = 3000;

/** @param {Cell} cell */
export const isMarked = ({ value, counts, locked, waits }) => value !== null || (!waits && (counts !== null || locked));

export class Sheet {
  /** @param {Game<"judged">} game */
  constructor(game) {
    this.game = game;
    this.uncountedKey = `uncounted:${game.view.game}:${game.login}`;
    /** @type {"unknown" | "works" | "ended"} What this connection has said of the card. */
    this.card = "unknown";
    game.socket.on("connect", () => this.checkCard());
    game.socket.on("disconnect", () => {
      this.card = "unknown";
      this.holdMarks();
    });
    game.on("change", () => this.holdMarks());
    game.on("reply", (command, reply) => {
      if (command.type !== "mark" || reply.putOff || reply.outcome === "counted") return;
      const late = t("The game was already over. The organiser sees your mark, and can still count it.");
      const overruled = t("The organiser has set this mark meanwhile, and that stands. The organiser sees yours too.");
      const why = reply.error?.message ?? (reply.outcome === "late" ? late : overruled);
      const { id, station, team, value } = command;
      save(this.uncountedKey, [...this.uncounted, { id, station, team, value, why }]);
    });
  }

  /** A phone whose card was replaced connects all the same, as a visitor. */
  async checkCard() {
    const { socket, view } = this.game;
    /** @type {Reply<View> | null} */
    const reply = await request(socket, "watch", { game: view.game });
    if (!reply) return; // the next connection asks again
    if (reply.error && reply.error.code !== "sign_in_needed") setTimeout(() => this.checkCard(), ASK_AGAIN_MS);
    else this.card = reply.role ? "works" : "ended";
    this.game.emit("change");
  }

  /** A refused mark leaves the outbox. So none goes before the start, or before the card is known to work. */
  holdMarks() {
    const { outbox, view } = this.game;
    if (this.card !== "works" || ["DEVELOP", "WAITING_ACTIVE"].includes(view.status)) outbox.heldUntil = Infinity;
    else if (outbox.heldUntil === Infinity) {
      outbox.heldUntil = 0;
      outbox.flush();
    }
  }

  /** @returns {Uncounted[]} */
  get uncounted() {
    return load(this.uncountedKey, []);
  }

  /** @param {Uncounted} mark */
  putAway({ id }) {
    save(
      this.uncountedKey,
      this.uncounted.filter((each) => each.id !== id),
    );
    this.game.emit("change");
  }

  /**
   * For each of the judge's stations, in the order in which the sides come.
   * @returns {Cell[][]}
   */
  cells() {
    const { view, outbox } = this.game;
    const names = new Map(view.public.sides?.map(({ id, team }) => [id, team]));
    const waiting = new Map(outbox.waitingOf("mark").map(({ station, side, value }) => [`${station}:${side}`, value]));
    return (view.me?.sheet?.stations ?? []).map(({ number: station, cells }) =>
      cells.map((cell) => {
        const sent = /** @type {number | null | undefined} */ (waiting.get(`${station}:${cell.side}`));
        const waits = sent !== undefined;
        return { ...cell, station, team: names.get(cell.side) ?? "", waits, value: waits ? sent : cell.value };
      }),
    );
  }

  /**
   * @param {Cell} cell
   * @param {number | null} value
   */
  mark({ station, team, side, revision }, value) {
    this.game.send({ type: "mark", station, team, side, value, seen: revision });
  }
}
