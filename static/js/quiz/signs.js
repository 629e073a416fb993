// What a phone and the projector must show alike: an answer's sign, and numbers.
import { el } from "../dom.js";

export const LAST_SECONDS_MS = 5000;

/**
 * Letters follow the question's alphabet and not the reader's, so that all screens agree.
 * @param {Api.QuizQuestion} question
 * @param {number} index
 */
export const letter = ({ text }, index) => (/\p{Script=Cyrillic}/u.test(text) ? "АБВГДЕ" : "ABCDEF")[index];

/** The letter in its shape. @type {(question: Api.QuizQuestion, index: number) => HTMLElement} */
export const sign = (question, index) => el("span.sign", letter(question, index));

/** @param {number} value */
export const numberText = (value) =>
  value
    .toLocaleString(document.documentElement.lang, {
      maximumFractionDigits: 10,
      useGrouping: Math.abs(value) >= 10_000,
    })
    .replace("-", "−");

/**
 * Seconds alone, until they are too many to take in.
 * @param {number} ms
 */
export function secondsText(ms) {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  return seconds < 100 ? String(seconds) : `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
