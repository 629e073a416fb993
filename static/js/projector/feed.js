// The projector's scene, kept current by asking again and again. Nothing is lost when a request fails.
import { embedded } from "../dom.js";

const GONE_EVERY_MS = 3000;
const REPLY_WAIT_MS = 5000;
// The join address and a draft's title change with no event, so now and then the whole scene is fetched.
const WHOLE_EVERY_MS = 15_000;
const OFFLINE_GRACE_MS = 3000;

/** @template {Api.SameScene & { kind: string, seq?: number, paused?: boolean }} Scene */
export class Feed {
  /**
   * Begins with the scene that the server put in the page.
   * @param {number} everyMs
   * @param {() => void} onScene
   */
  constructor(everyMs, onScene) {
    this.everyMs = everyMs;
    this.onScene = onScene;
    /** @type {Scene} */
    this.scene = embedded("scene");
    this.serverNow = this.scene.now;
    this.heardAt = performance.now();
    this.sceneAt = this.heardAt;
    this.failing = false;
    this.gone = false;
    this.ask();
  }

  get offline() {
    return this.failing && performance.now() - this.heardAt > OFFLINE_GRACE_MS;
  }

  /**
   * The time until a deadline, on the server's clock. It stands still in a pause, and while the server is away.
   * @param {number} deadline
   */
  left(deadline) {
    if (this.scene.paused) return deadline - this.scene.now;
    return deadline - this.serverNow - (this.failing ? 0 : performance.now() - this.heardAt);
  }

  async ask() {
    const reply = await this.fetchScene();
    setTimeout(() => this.ask(), this.gone ? GONE_EVERY_MS : this.everyMs);
    this.failing = !reply;
    if (reply) [this.serverNow, this.heardAt] = [reply.now, performance.now()];
    const changed = reply && "kind" in reply;
    if (changed) [this.scene, this.sceneAt] = [reply, this.heardAt];
    if (changed || this.gone) this.onScene();
  }

  /** @returns {Promise<Scene | Api.SameScene | null>} */
  async fetchScene() {
    const query = new URLSearchParams(location.search);
    const whole = this.failing || performance.now() - this.sceneAt > WHOLE_EVERY_MS;
    if (!whole && this.scene.seq !== undefined) query.set("seq", String(this.scene.seq));
    const abort = new AbortController();
    const timer = setTimeout(() => abort.abort(), REPLY_WAIT_MS);
    try {
      const response = await fetch(`${location.pathname}/scene?${query}`, { signal: abort.signal });
      // A spectator who may no longer watch is refused, or sent to sign in.
      this.gone = response.redirected || [401, 403, 404].includes(response.status);
      return response.ok && !this.gone ? await response.json() : null;
    } catch {
      // The server is away, and the next request will tell when it is back.
      return null;
    } finally {
      clearTimeout(timer);
    }
  }
}
