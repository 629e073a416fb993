// Carries what is typed in the grid to the server. The good cells go in, and each bad one keeps its text.
import { byId, setText, show } from "../dom.js";
import { showNotice } from "../game-page.js";
import { t } from "../text.js";

/** @import { Entry, Grid } from "../console/grid.js" */
/** @typedef {{ entries: Entry[], judge: number | null, reason?: string }} Batch */
/** @typedef {{ problems?: string[], cells?: { index: number, code: string }[] }} BadCells */

const MOST_IN_A_COMMAND = 500;
const RETRY_MS = 2000;
const VIEW_LAG_MS = 150;

export class MarkEntry {
  /**
   * @param {Game<"judged">} game
   * @param {Grid} grid
   */
  constructor(game, grid) {
    this.game = game;
    this.grid = grid;
    /** @type {Batch[]} */
    this.queue = [];
    /** Changes of marks that are already there. @type {Batch} */
    this.needingReason = { entries: [], judge: null };
    this.isSending = false;
    const reason = byId("reason", HTMLInputElement);
    byId("correction").addEventListener("submit", (event) => {
      event.preventDefault();
      this.queue.push({ ...this.takeCorrections(), reason: reason.value });
      reason.value = "";
      this.send();
    });
    byId("no-correction").addEventListener("click", () => {
      for (const entry of this.takeCorrections().entries) grid.settle(entry);
    });
    game.socket.on("connect", () => this.send());
    game.on("tick", () => this.showState());
  }

  /**
   * @param {Entry[]} entries
   * @param {number | null} judge
   */
  add(entries, judge) {
    showNotice("misfit", null);
    const { role, public: shared } = this.game.view;
    // Typing over what all the judges gave together can only be meant as a correction.
    if (role === "organiser" && !judge && shared.rules?.judges !== "last") return this.askReason({ entries, judge });
    // What is typed while the server answers goes in one command.
    const last = this.queue[this.queue.length - 1];
    const hasRoom = this.queue.length > 1 && last.entries.length + entries.length <= MOST_IN_A_COMMAND;
    if (hasRoom && last.judge === judge && !last.reason) return void last.entries.push(...entries);
    for (let start = 0; start < entries.length; start += MOST_IN_A_COMMAND)
      this.queue.push({ entries: entries.slice(start, start + MOST_IN_A_COMMAND), judge });
    this.send();
  }

  async send() {
    if (this.isSending) return;
    this.isSending = true;
    while (this.queue.length && (await this.deliver(this.queue[0]))) this.queue.shift();
    this.isSending = false;
    this.showState();
    if (this.queue.length) setTimeout(() => this.send(), RETRY_MS);
  }

  /**
   * Resolves to false if the server did not answer.
   * @param {Batch} batch
   * @returns {Promise<boolean>}
   */
  async deliver(batch) {
    const { entries, judge, reason } = batch;
    if (!entries.length) return true;
    const { run, public: shared } = this.game.view;
    const names = new Map(shared.sides?.map(({ id, team }) => [id, team]));
    const cells = entries.map(({ row, column, text }) => ({
      side: row,
      team: names.get(row) ?? "?",
      station: column,
      value: text.slice(0, 40) || null,
    }));
    const reply = await this.game.ask({ type: "mark_cells", cells, judge, reason, run });
    if (!reply || ["try_again", "too_fast"].includes(reply.error?.code ?? "")) return false;
    if (!reply.error) {
      // The view may come after the reply, and the old mark must not flash meanwhile.
      setTimeout(() => entries.map((entry) => this.grid.settle(entry)), VIEW_LAG_MS);
      return true;
    }
    const { message, problems = [], cells: bad } = /** @type {Api.Error & BadCells} */ (reply.error);
    if (!bad) for (const entry of entries) this.grid.refuse(entry, message);
    bad?.forEach(({ index, code }, position) => {
      if (code === "reason_needed") this.askReason({ entries: [entries[index]], judge });
      else this.grid.refuse(entries[index], problems[position]);
    });
    const refused = new Set(bad?.map(({ index }) => index));
    batch.entries = bad ? entries.filter((_, index) => !refused.has(index)) : [];
    return this.deliver(batch);
  }

  /** @param {Batch} batch */
  askReason({ entries, judge }) {
    this.needingReason.entries.push(...entries);
    this.needingReason.judge = judge;
    for (const entry of entries) this.grid.refuse(entry, t("Needs a reason"));
  }

  /** Those that are still in their cells. */
  corrections() {
    const latest = new Map(this.needingReason.entries.map((entry) => [`${entry.row}:${entry.column}`, entry]));
    this.needingReason.entries = [...latest.values()].filter((entry) => this.grid.holds(entry));
    return this.needingReason;
  }

  takeCorrections() {
    const batch = this.corrections();
    this.needingReason = { entries: [], judge: null };
    this.showState();
    this.grid.field.focus({ preventScroll: true });
    return batch;
  }

  showState() {
    const count = this.corrections().entries.length;
    const appears = count && byId("correction").hidden;
    show("correction", count);
    if (appears) byId("correction").scrollIntoView({ block: "nearest" });
    setText("correction-count", t("Cells to correct: %(count)s. Say why, and the judges will see it.", { count }));
    show("unsent", this.queue.length && !this.game.socket.connected);
  }
}
