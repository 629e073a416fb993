// Commands wait in the page's storage until the server has judged them, and are retried under the same id.
import { request } from "./connection.js";
import { load, save } from "./storage.js";

/** @import { Socket } from "./connection.js" */
/** @typedef {Command & {id: string, game: number}} Sent */
/** @typedef {[command: Sent, reply: Reply & {putOff: boolean}]} Judged */

const RETRY_MS = 2000;
const WORTH_RETRYING = ["paused", "suspended", "try_again", "disk_full", "too_fast", "too_many_guesses"];

// crypto.randomUUID needs HTTPS; getRandomValues does not.
export const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export class Outbox {
  /**
   * `onChange(command, reply)` gets both once a command is judged or put off, and neither for other changes.
   * @param {Socket} socket
   * @param {string} key
   * @param {(...judged: Judged | []) => void} onChange
   */
  constructor(socket, key, onChange) {
    this.socket = socket;
    this.key = key;
    this.onChange = onChange;
    /** @type {string | null} */
    this.sending = null;
    this.heldUntil = 0;
    socket.on("connect", () => this.flush());
    setInterval(() => this.flush(), RETRY_MS);
  }

  /** @returns {Sent[]} */
  get waiting() {
    return load(this.key, []);
  }

  /**
   * @template {Command["type"]} Type
   * @param {Type} type
   */
  waitingOf(type) {
    return /** @type {(Sent & Command<Type>)[]} */ (this.waiting.filter((command) => command.type === type));
  }

  /** @param {Command & {game: number, run?: number | null}} command */
  add(command) {
    save(this.key, [...this.waiting, { id: newId(), ...command }]);
    this.onChange();
    this.flush();
  }

  async flush() {
    const [command] = this.waiting;
    if (!command || this.sending || !this.socket.connected || performance.now() < this.heldUntil) return;
    this.sending = command.id;
    this.onChange();
    /** @type {Reply | null} */
    const reply = await request(this.socket, "command", command);
    this.sending = null;
    if (!reply) return this.onChange();
    const putOff = !reply.ok && WORTH_RETRYING.includes(reply.error.code);
    if (putOff) {
      this.heldUntil = performance.now() + (reply.error.retry_after_s ?? 1) * 1000;
    } else {
      save(
        this.key,
        this.waiting.filter(({ id }) => id !== command.id),
      );
    }
    this.onChange(command, { ...reply, putOff });
    if (!putOff) this.flush();
  }
}
