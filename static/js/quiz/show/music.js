// The show's sounds. The page makes them itself.
import { byId, el, show } from "../../dom.js";
import { offerSwitch, playTune, sound, speaker, wakeSound } from "../../sound.js";
import { load } from "../../storage.js";
import { t } from "../../text.js";
import { LAST_SECONDS_MS } from "../signs.js";
import { isMediaPlaying } from "./media.js";

/** @import { Tune } from "../../sound.js" */
/** @import { Feed } from "../projector.js" */

const LISTEN_EVERY_MS = 50;
const BEAT_S = 0.25;
const MUTED = "quiz:muted";

/** @type {Partial<Record<Api.QuizPublic["phase"], Tune>>} */
const STINGS = {
  round: { wave: "triangle", notes: [392, 523, 659, 784, 659, 784, 1047], length: 0.14 },
  reading: { wave: "sine", notes: [587, 880] },
  open: { wave: "triangle", notes: [440, 587, 880], length: 0.08 },
  closed: { wave: "triangle", notes: [147], length: 1 },
  answer: { wave: "triangle", notes: [262, 294, 330, 349, 392, 440, 494, 523, 587, 659, 784, 1047], length: 0.08 },
  table: { wave: "sine", notes: [330, 392, 440, 523, 440, 523, 587, 659, 587, 659, 784, 880], length: 0.11 },
  podium: { wave: "triangle", notes: [392, 392, 392, 523, 523, 659, 784, 659, 784, 1047, 1047, 1319], length: 0.2 },
};
/** @type {Tune} */
const ARRIVAL = { wave: "sine", notes: [660, 990], length: 0.05 };
/** @type {Tune} */
const LAST_SECOND = { wave: "square", notes: [988], length: 0.05 };

// Loops, in semitones from the A below middle C. A null is a rest.
const LOBBY = [
  3,
  7,
  10,
  7,
  15,
  null,
  10,
  null,
  0,
  3,
  7,
  3,
  12,
  null,
  7,
  null,
  -4,
  0,
  3,
  0,
  8,
  null,
  3,
  null,
  -2,
  2,
  5,
  2,
  10,
  5,
  2,
  null,
];
const THINKING = [-12, null, 0, null, -12, -12, 3, null, -14, null, -2, null, -14, -14, 2, null];

/** @param {Feed} feed */
export function accompany(feed) {
  const button = el("button.button", { id: "sound" });
  byId("full-screen").before(button);
  offerSwitch(button, MUTED);
  const hint = el("p.unheard", { hidden: true }, t("Click on this page to let it play sound"));
  byId("title").after(hint);
  // Some browsers allow it at once, to a site that the person has already clicked on.
  wakeSound();

  let heard = { phase: feed.scene.public.phase, step: feed.scene.public.step, count: Infinity, second: 0 };
  let [beat, beatAtS] = [0, 0];

  /** @param {(number | null)[]} loop */
  function hum(loop) {
    const context = speaker();
    if (!context || beatAtS - context.currentTime > BEAT_S / 2) return;
    beatAtS = Math.max(beatAtS, context.currentTime);
    const note = loop[beat++ % loop.length];
    if (note !== null) {
      const tone = context.createOscillator();
      tone.type = "triangle";
      tone.frequency.value = 220 * 2 ** (note / 12);
      sound(tone, tone, beatAtS - context.currentTime, BEAT_S * 1.8, 0.06);
    }
    beatAtS += BEAT_S;
  }

  setInterval(() => {
    const { status, paused, public: quiz } = feed.scene;
    const { phase, step, deadline } = quiz;
    const left = deadline ? feed.left(deadline) : Infinity;
    const now = { phase, step, count: phase === "lobby" ? quiz.sides : quiz.answered, second: Math.ceil(left / 1000) };
    show(hint, phase === "lobby" && !speaker() && !load(MUTED, false));
    const before = heard;
    heard = now;
    if (feed.gone || feed.failing || paused || status === "CANCELLED" || isMediaPlaying()) return;
    const sting = STINGS[phase];
    if (step !== before.step || phase !== before.phase) return sting && playTune(sting);
    if (now.count > before.count) playTune(ARRIVAL);
    if (left <= LAST_SECONDS_MS) return left > 0 && now.second !== before.second && playTune(LAST_SECOND);
    if (phase === "lobby" || phase === "open") hum(phase === "open" ? THINKING : LOBBY);
  }, LISTEN_EVERY_MS);
}
