// What every projector's page has: a heading, a picture that fills the screen, running timers and the controls.
import { all, byId, draw, setText, show } from "../dom.js";
import { clockText, t } from "../text.js";
import { Feed } from "./feed.js";
import { fit } from "./fit.js";
import { banner } from "./parts.js";

/** @import { Picture } from "./parts.js" */

const TICK_MS = 200;
const IDLE_MS = 3000;

/**
 * For a page that does more than draw: it may play sounds, move what is drawn, or send commands.
 * @template {Api.SameScene & { kind: string }} Scene
 * @typedef {object} Cues
 * @property {(feed: Feed<Scene>) => void} [begin]
 * @property {(feed: Feed<Scene>) => void} [beforeDrawing] At every scene, also one that leaves the picture as it is.
 * @property {(feed: Feed<Scene>) => void} [afterDrawing] The same, once the picture has its size.
 */

/**
 * Keeps the page showing the current scene. Returns what redraws it after a change of the page's own.
 * @template {Api.GameScene | Api.ShiftScene | Api.ProgrammeScene} Scene
 * @param {object} own
 * @param {(scene: Scene) => Picture} own.picture
 * @param {(scene: Scene) => unknown} own.drawnFrom What the picture depends on. It is redrawn when that changes.
 * @param {(scene: Scene | null) => void} [own.surround] Fills what lies round the picture. Null: the link has ended.
 * @param {number} own.everyMs
 * @param {Cues<Scene>} [own.cues]
 */
export function runScreen({ picture, drawnFrom, surround, everyMs, cues }) {
  /** @type {Feed<Scene>} */
  const feed = new Feed(everyMs, render);
  /** @type {unknown[]} */
  let fitted = [];

  function render() {
    const { scene, gone } = feed;
    setText("title", scene.title);
    surround?.(gone ? null : scene);
    cues?.beforeDrawing?.(feed);
    draw("picture", [drawnFrom(scene), gone, innerWidth, innerHeight], () =>
      gone ? banner(t("This link no longer works. Ask the organiser for a new one.")) : picture(scene),
    );
    tick();
    refit();
    cues?.afterDrawing?.(feed);
  }

  /** Only after a change: a picture whose parts are on the move cannot be measured. */
  function refit() {
    const [frame, drawn] = [byId("frame"), byId("picture")];
    const now = [drawn.firstChild, frame.clientWidth, frame.clientHeight];
    if (now.some((each, index) => each !== fitted[index])) fit(frame, drawn);
    fitted = now;
  }

  function tick() {
    show("offline", feed.offline && !feed.gone);
    for (const node of all(document.body, "[data-deadline]", HTMLElement))
      setText(node, clockText(feed.left(Number(node.dataset.deadline))));
  }

  addEventListener("resize", render);
  setInterval(tick, TICK_MS);
  offerControls();
  cues?.begin?.(feed);
  render();
  return render;
}

function offerControls() {
  let idleTimer = 0;
  function wake() {
    document.body.classList.remove("idle");
    clearTimeout(idleTimer);
    idleTimer = setTimeout(() => document.body.classList.add("idle"), IDLE_MS);
  }
  byId("full-screen").addEventListener("click", () => {
    byId("full-screen").blur();
    // If missing: the button is hidden.
    document.documentElement.requestFullscreen().catch(() => {});
  });
  show("full-screen", "requestFullscreen" in document.documentElement);
  addEventListener("pointermove", wake);
  addEventListener("pointerdown", wake);
  wake();
}
