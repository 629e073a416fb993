// Keeps a game's page on the phone, so that it opens again with no signal.
//
// The player's view and the server's clock go in storage. A copy of the page with neither (player/keeping.py) goes to
// the service worker's cache on HTTPS, and to the browser's own cache on plain HTTP.
import { all, byId, embedded } from "./dom.js";
import { load, save } from "./storage.js";
import { forget, storedKeys } from "./stored-keys.js";

/** @typedef {{edition: string, is_copy: boolean, worker: string}} Keeping */
/** @typedef {Pick<Game, "view" | "stamps"> & {server: number, wall: number}} Kept */

const FILES = /\/games\/\d+\/media\/\w+\.(?:jpg|png|mp3|m4a|ogg|wav)/g;
const PICTURE = /(jpg|png)$/;
const RETRY_MS = 10_000;

/** @type {Keeping} */
const page = embedded("keeping");

/** @param {Game} game */
const keyOf = ({ view, login }, name = "kept") => `${name}:${view.game}:${login}`;

/** @param {View} view */
const isWorthKeeping = ({ me, status }) => Boolean(me) && ["WAITING_ACTIVE", "ACTIVE"].includes(status);

/**
 * The clock goes on from the phone's own, and never back.
 * @param {Game} game
 */
function restore(game) {
  const kept = load(keyOf(game), /** @type {Kept | null} */ (null));
  if (!kept) return;
  // A page reloads when its title changes, and with no signal that would bring the same copy again.
  Object.assign(game, { view: { ...kept.view, title: game.view.title }, stamps: kept.stamps });
  game.sync(kept.server + Math.max(0, Date.now() - kept.wall));
  game.emit("change");
}

/** The styles, scripts and icons that this page has used. */
function ownFiles() {
  const named = all(document, "link[href], script[src], header img, use", Element).map(
    (node) => new URL(node.getAttribute("href") ?? node.getAttribute("src") ?? "", location.href).pathname,
  );
  const later = performance.getEntriesByType("resource").map(({ name }) => new URL(name).pathname);
  return [...new Set([...named, ...later.filter((path) => path.startsWith("/static/"))])];
}

/** @param {string} html */
const editionOf = (html) =>
  JSON.parse(new DOMParser().parseFromString(html, "text/html").getElementById("keeping")?.textContent ?? "{}").edition;

const isTyping = () =>
  all(document, "input, textarea", Element).some((field) => /** @type {HTMLInputElement} */ (field).value);

/** The worker's cache, or null where there can be no worker. */
async function workersCache() {
  try {
    // If missing: the browser's own cache holds the copy.
    await navigator.serviceWorker.register(page.worker);
    return await caches.open("smena");
  } catch {
    return null;
  }
}

class Keeper {
  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    /** @type {View | null} */
    this.saved = page.is_copy ? game.view : null;
    /** @type {Cache | null} */
    this.cache = null;
    /** @type {Set<string>} What is fetched, or is refused by the server. */
    this.settled = new Set();
    /** @type {string[]} */
    this.wanted = [];
    this.isOutdated = false;
    this.isBusy = false;
    this.retryAt = 0;
  }

  saveView() {
    const { game } = this;
    const { view, stamps } = game;
    if (view === this.saved || !(isWorthKeeping(view) || this.saved)) return;
    if (view.status !== this.saved?.status) this.settled.delete(location.pathname);
    this.saved = view;
    const kept = { view: { ...view, staff: null }, stamps, server: game.now(), wall: Date.now() };
    if (isWorthKeeping(view)) save(keyOf(game), kept);
    else forget(keyOf(game));
    const files = JSON.stringify(view.me).match(FILES) ?? [];
    this.wanted = [...files].sort((a, b) => Number(PICTURE.test(b)) - Number(PICTURE.test(a))); // pictures first
  }

  /** One thing at a time, since the signal is also needed for moves. */
  async fetchNext() {
    const address = [location.pathname, ...this.wanted].find((each) => !this.settled.has(each));
    if (!address || !this.saved || this.isBusy || !this.game.answered || performance.now() < this.retryAt) return;
    this.isBusy = true;
    const key = keyOf(this.game, "cached");
    save(key, [...new Set([...load(key, []), address])]); // for handover.js
    try {
      await (address === location.pathname ? this.fetchCopy() : this.fetchFile(address));
      this.settled.add(address);
    } catch {
      this.retryAt = performance.now() + RETRY_MS;
    }
    this.isBusy = false;
  }

  /** @param {string} address */
  async fetchFile(address) {
    const response = await fetch(address);
    if (response.ok && this.cache && PICTURE.test(address)) await this.cache.put(address, response);
    else await response.blob(); // the browser's cache keeps only what has come whole
  }

  async fetchCopy() {
    const isWanted = storedKeys().includes(keyOf(this.game)); // with no view in storage, a copy would show nothing
    this.cache = await workersCache();
    const { cache } = this;
    const headers = { "X-Keep": cache || !isWanted ? "worker" : "cache", "X-Refresh": "1" };
    const response = await fetch(location.pathname, { cache: "reload", headers });
    if (!response.ok) throw new Error(response.statusText);
    this.isOutdated = editionOf(await response.clone().text()) !== page.edition;
    if (!isWanted) return this.dropCopy();
    if (!cache || this.isOutdated) return;
    await cache.addAll(ownFiles());
    await cache.put(location.pathname, response);
    const present = new URL("..", import.meta.url).href;
    for (const { url } of await cache.keys())
      if (url.includes("/static/") && !url.startsWith(present)) cache.delete(url);
  }

  async dropCopy() {
    const ours = `${location.pathname}/`;
    for (const { url } of (await this.cache?.keys()) ?? []) if (`${url}/`.includes(ours)) this.cache?.delete(url);
  }

  tick() {
    if (!this.game.socket.connected) return;
    if (!this.isOutdated) return this.fetchNext();
    // The other page may be that of signing in, which would say nothing of the moves that wait.
    if (isTyping() || this.game.outbox.waiting.length) return;
    this.isOutdated = false;
    location.reload();
  }
}

/**
 * Over plain HTTP a reload always asks the server, so with no signal it would lose the page.
 * @param {Game} game
 */
export const isLostByReloading = (game) => !isSecureContext && storedKeys().includes(keyOf(game));

/** @param {Game} game */
function guardAgainstReloading(game) {
  addEventListener("beforeunload", (event) => {
    if (byId("offline").hidden || !isLostByReloading(game)) return;
    event.preventDefault();
    event.returnValue = true;
  });
}

/**
 * Call it before anything else listens to the game.
 * @param {Game} game
 */
export function keepPage(game) {
  if (page.is_copy) restore(game);
  const keeper = new Keeper(game);
  game.on("change", () => keeper.saveView());
  game.on("tick", () => keeper.tick());
  game.socket.on("connect", () => keeper.settled.delete(location.pathname)); // the server may be a newer one
  guardAgainstReloading(game);
  addEventListener("storage", ({ key }) => {
    if (key === "smena:owner" && load("owner", "") !== game.login) location.reload();
  });
}
