// The projector's scene, kept current. The server pushes it over the socket. The page also asks now and then: for
// what changes with no event, to notice a dead line, and instead of the socket while that is down.
import { connect, request } from "../connection.js";
import { embedded } from "../dom.js";

const SLOWLY_EVERY_MS = 5000;
const GONE_EVERY_MS = 3000;
const REPLY_WAIT_MS = 5000;
// The join address and a draft's title change with no event, so now and then the whole scene is fetched.
const WHOLE_EVERY_MS = 15_000;
const OFFLINE_GRACE_MS = 3000;

/** @template {Api.SameScene & { kind: string, game?: number, seq?: number, paused?: boolean }} Scene */
export class Feed {
  /**
   * Begins with the scene that the server put in the page.
   * @param {number} everyMs How often to ask while nothing is pushed.
   * @param {() => void} onScene
   */
  constructor(everyMs, onScene) {
    this.everyMs = everyMs;
    this.onScene = onScene;
    /** @type {Scene} */
    this.scene = embedded("scene");
    this.serverNow = this.scene.now;
    this.heardAt = performance.now();
    this.wholeAt = this.heardAt;
    this.failing = false;
    this.gone = false;
    this.isPushed = false;
    this.asked = 0;
    /** What the signed-in person is in this game, if anyone is signed in. @type {string | null} */
    this.role = null;
    this.socket = connect();
    this.socket.on("connect", () => this.subscribe());
    this.socket.on("disconnect", () => this.askAfresh());
    this.socket.on("scene_changed", () => this.askAfresh());
    this.socket.on("scene", (scene) => this.take(scene));
    this.timer = setTimeout(() => this.ask(), everyMs);
  }

  get offline() {
    return this.failing && performance.now() - this.heardAt > OFFLINE_GRACE_MS;
  }

  /**
   * The time until a deadline, on the server's clock. It stands still in a pause, and while the server is away.
   * @param {number} deadline
   */
  left(deadline) {
    return deadline - (this.scene.paused ? this.scene.now : this.now());
  }

  now() {
    return this.serverNow + (this.failing ? 0 : performance.now() - this.heardAt);
  }

  async subscribe() {
    const [, section, key] = location.pathname.split("/");
    const screen = new URLSearchParams(location.search).get("screen");
    const wish = section === "projector" ? { key, screen } : { game: this.scene.game, screen };
    /** @type {{ ok: boolean, role?: string | null, scene?: Partial<Scene> & Api.SameScene | null } | null} */
    const reply = await request(this.socket, "project", wish);
    // A shift's projector is only told when to ask.
    this.isPushed = Boolean(reply?.scene);
    this.role = reply?.role ?? null;
    if (reply?.scene) this.take(reply.scene);
  }

  /**
   * A pushed scene lacks what only a request can know, and keeps that from the last.
   * @param {Partial<Scene> & Api.SameScene} scene
   */
  take(scene) {
    [this.serverNow, this.heardAt, this.failing] = [scene.now, performance.now(), false];
    if (!scene.kind) return;
    this.scene = { ...this.scene, ...scene };
    this.onScene();
  }

  askAfresh() {
    [this.isPushed, this.wholeAt] = [false, Number.NEGATIVE_INFINITY];
    this.ask();
  }

  async ask() {
    clearTimeout(this.timer);
    const [turn, before] = [++this.asked, this.scene];
    const reply = await this.fetchScene();
    if (turn !== this.asked) return;
    const overtaken = this.scene !== before;
    if (reply && "kind" in reply && !overtaken) this.wholeAt = performance.now();
    // A change that was not pushed means that the socket only seems to be open.
    if (reply && "kind" in reply && !overtaken && reply.seq !== before.seq) this.isPushed = false;
    if (reply && !overtaken) this.take(/** @type {Scene} */ (reply));
    if (!reply && !overtaken) [this.serverNow, this.failing, this.isPushed] = [this.now(), true, false];
    if (this.gone) this.onScene();
    if (reply && !this.isPushed && this.scene.game) this.subscribe();
    this.timer = setTimeout(
      () => this.ask(),
      this.gone ? GONE_EVERY_MS : this.isPushed ? SLOWLY_EVERY_MS : this.everyMs,
    );
  }

  /** @returns {Promise<Scene | Api.SameScene | null>} */
  async fetchScene() {
    const query = new URLSearchParams(location.search);
    const whole = this.failing || performance.now() - this.wholeAt > WHOLE_EVERY_MS;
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
