// The projector's scene, kept current by asking again and again. Nothing is lost when a request fails.
const EVERY_MS = 500;
const SHIFT_EVERY_MS = 3000;
const REPLY_WAIT_MS = 5000;
// The join address and a draft's title change with no event, so now and then the whole scene is fetched.
const WHOLE_EVERY_MS = 15_000;
const OFFLINE_GRACE_MS = 3000;

export class Feed {
  constructor(scene, onScene) {
    Object.assign(this, { onScene, gone: false });
    this.take(scene);
    this.ask();
  }

  get offline() {
    return this.failing && performance.now() - this.heardAt > OFFLINE_GRACE_MS;
  }

  /** The time until a deadline, on the server's clock. It stands still in a pause, and while the server is away. */
  left(deadline) {
    if (this.scene.paused) return deadline - this.scene.now;
    return deadline - this.serverNow - (this.failing ? 0 : performance.now() - this.heardAt);
  }

  take(reply) {
    Object.assign(this, { serverNow: reply.now, heardAt: performance.now(), failing: false, gone: false });
    if (reply.kind) Object.assign(this, { scene: reply, sceneAt: this.heardAt });
  }

  async ask() {
    const whole = this.failing || performance.now() - this.sceneAt > WHOLE_EVERY_MS;
    const abort = new AbortController();
    const timer = setTimeout(() => abort.abort(), REPLY_WAIT_MS);
    let reply = null;
    try {
      const query = whole || this.scene.seq === undefined ? "" : `?seq=${this.scene.seq}`;
      const response = await fetch(`${location.pathname}/scene${query}`, { signal: abort.signal });
      this.gone = response.status === 404;
      if (response.ok) reply = await response.json();
    } catch {
      // The server is away, and the next request will tell when it is back.
    }
    clearTimeout(timer);
    setTimeout(() => this.ask(), this.scene.kind === "shift" || this.gone ? SHIFT_EVERY_MS : EVERY_MS);
    if (reply) this.take(reply);
    else this.failing = true;
    if (reply?.kind || this.gone) this.onScene();
  }
}
