// A question's picture, sound and video. They come by the projector's own address, which needs no sign-in.
import { el } from "../../dom.js";
import { t } from "../../text.js";

const BARS = 9;

/** The present question's players, kept through a redraw. @type {Map<string, HTMLMediaElement>} */
let players = new Map();
/** @type {WeakSet<HTMLMediaElement>} */
const begun = new WeakSet();
let isHeld = false;

/** @param {string} address */
const ours = (address) => `${location.pathname}/media/${address.split("/").pop()}`;

/** @param {string | null} address */
export const still = (address) => address !== null && el("div.media", el("img", { src: ours(address), alt: "" }));

export const isMediaPlaying = () => [...players.values()].some((player) => !player.paused);

/** @param {Api.QuizQuestion} question */
export function mediaOf({ image, sound, video }) {
  const before = players;
  players = new Map();
  /**
   * @param {"audio" | "video"} tag
   * @param {string} address
   */
  function player(tag, address) {
    const node = before.get(address) ?? newPlayer(tag, address);
    players.set(address, node);
    const bars =
      tag === "audio" &&
      el(
        "span.bars",
        Array.from({ length: BARS }, () => el("i")),
      );
    const again = el("button.again", { onclick: () => toggle(node) }, el("span", `▶ ${t("Play it")}`));
    const broken = el("p.broken", t("This browser cannot play the file."));
    return el(`div.media.${tag}`, node, bars, again, broken);
  }
  return [still(image), video !== null && player("video", video), sound !== null && player("audio", sound)];
}

/**
 * @param {"audio" | "video"} tag
 * @param {string} address
 */
function newPlayer(tag, address) {
  const player = el(tag, { src: ours(address), playsinline: true });
  for (const event of ["play", "pause", "ended", "error"])
    player.addEventListener(event, () => {
      player.className = player.error ? "failed" : player.paused ? "" : "playing";
    });
  return player;
}

/**
 * A browser refuses until someone has touched the page. The button to play is then in sight.
 * @param {HTMLMediaElement} player
 */
const start = (player) => player.play().catch(() => null);

/** @param {HTMLMediaElement} player */
function toggle(player) {
  if (player.error) player.load();
  return player.paused ? start(player) : player.pause();
}

/**
 * Each file plays once, as its question comes up. A pause of the game holds it.
 * @param {boolean} isOn
 * @param {boolean} isPaused
 */
export function followMedia(isOn, isPaused) {
  const mustHold = !isOn || isPaused;
  for (const player of players.values()) {
    if (mustHold && !isHeld) player.pause();
    else if (!mustHold && (!begun.has(player) || (isHeld && !player.ended))) start(player);
    if (!mustHold) begun.add(player);
  }
  isHeld = mustHold;
}
