// Commands wait in the page's storage until the server has judged them, and are retried under the same id.
import { request } from "./connection.js";
import { load, save } from "./storage.js";

const RETRY_MS = 2000;
const WORTH_RETRYING = ["paused", "suspended", "try_again", "disk_full", "too_fast", "too_many_guesses"];

// crypto.randomUUID needs HTTPS; getRandomValues does not.
export const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export class Outbox {
  /** `onChange(command, reply)` gets both once a command is judged or put off, and neither for other changes. */
  constructor(socket, key, onChange) {
    Object.assign(this, { socket, key, onChange, sending: null, heldUntil: 0 });
    socket.on("connect", () => this.flush());
    setInterval(() => this.flush(), RETRY_MS);
  }

  get waiting() {
    return load(this.key, []);
  }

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
    const reply = await request(this.socket, "command", command);
    this.sending = null;
    if (!reply) return this.onChange();
    const putOff = WORTH_RETRYING.includes(reply.error?.code);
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
