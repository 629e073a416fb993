// Sounds made in the browser, so that there is nothing to download.
import { setText } from "../dom.js";
import { load, save } from "../storage.js";
import { t } from "../text.js";

const MUTED = "boom:muted";
const NOTE_S = 0.12;
const TUNES = {
  count: { wave: "sine", notes: [520] },
  tick: { wave: "square", notes: [1100], length: 0.03 },
  right: { wave: "triangle", notes: [660, 990] },
  wrong: { wave: "sawtooth", notes: [200, 140] },
  special: { wave: "triangle", notes: [440, 554, 659, 880] },
  victory: { wave: "triangle", notes: [523, 659, 784, 1047, 784, 1047, 1319] },
};

let audio = null;

/** Browsers allow sound only after a touch, so the first one switches it on. */
export function offerSound(button) {
  const label = () => setText(button, load(MUTED, false) ? t("Sound is off") : t("Sound is on"));
  button.addEventListener("click", () => {
    save(MUTED, !load(MUTED, false));
    label();
  });
  label();
  addEventListener("click", () => {
    audio ??= window.AudioContext && new AudioContext();
    audio?.resume();
  });
}

export function play(name) {
  if (audio?.state !== "running" || load(MUTED, false)) return;
  if (name === "explosion") return explode();
  const { wave, notes, length = NOTE_S } = TUNES[name];
  notes.forEach((frequency, index) => {
    const tone = new OscillatorNode(audio, { type: wave, frequency });
    sound(tone, tone, index * length, length * 1.6, 0.15);
  });
}

function explode() {
  const buffer = audio.createBuffer(1, audio.sampleRate * 2, audio.sampleRate);
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1),
    0,
  );
  const noise = new AudioBufferSourceNode(audio, { buffer });
  sound(noise, noise.connect(new BiquadFilterNode(audio, { frequency: 500 })), 0, buffer.duration, 1);
}

function sound(source, output, afterS, lengthS, volume) {
  const [start, fade] = [audio.currentTime + afterS, audio.createGain()];
  fade.gain.setValueAtTime(volume, start).exponentialRampToValueAtTime(0.001, start + lengthS);
  output.connect(fade).connect(audio.destination);
  source.start(start);
  source.stop(start + lengthS);
}
