// A question and its right answer, on a phone.
import { el } from "../../dom.js";
import { t } from "../../text.js";
import { soundPlayer, videoPlayer } from "../../unplayable.js";
import { numberText, sign } from "../signs.js";

const LONG_TEXT = 160;

/**
 * A visitor has no sign-in, and gets a file as the spectators' projector does.
 * @param {string} address
 */
const reachable = (address) =>
  document.body.dataset.login ? address : address.replace("/media/", "/projector/media/");

/** @param {string | null} address */
const picture = (address) =>
  address !== null && el("img.picture", { src: reachable(address), alt: t("The question’s picture") });

/**
 * The hall hears it from the projector. A whole hall that fetched it too would stall the Wi-Fi, so it waits for a tap.
 * @param {string | null} address
 * @param {(file: string) => Element[]} player
 */
function onRequest(address, player) {
  if (address === null) return null;
  /** @type {HTMLElement} */
  const button = el(
    "button.button",
    { onclick: () => button.replaceWith(...player(reachable(address))) },
    t("Play it on this phone too"),
  );
  return button;
}

/** @param {Api.QuizQuestion} question */
export const askedParts = ({ text, image, sound, video }) => [
  el(`h2.written.appear${text.length > LONG_TEXT ? ".wordy" : ""}`, { id: "question" }, text),
  picture(image),
  onRequest(sound, soundPlayer),
  onRequest(video, videoPlayer),
];

/**
 * An answer in words.
 * @param {Api.QuizQuestion} question
 * @param {Partial<Api.QuizGiven>} given
 */
export function givenText({ answers: texts }, { answer, answers, text, value }) {
  if (typeof value === "number") return numberText(value);
  return text ?? (answers ?? [Number(answer)]).map((index) => texts[index]).join("; ");
}

/**
 * @param {Api.QuizQuestion} question
 * @param {Api.QuizReveal} reveal
 * @param {Api.QuizGiven | null} [given]
 */
export function keyParts(question, { correct, text, comment, image }, given) {
  const tiles = correct.map((index) =>
    el(`p.option.option-${index}`, sign(question, index), el("span", question.answers[index])),
  );
  return [
    el("p.soft.written", question.text),
    el("h2.eyebrow", t("Right answer")),
    ...(tiles.length ? tiles : [el("p.headline", question.type === "number" ? numberText(Number(text)) : text)]),
    given?.question === question.number &&
      el("p", t("Your answer: %(answer)s", { answer: givenText(question, given) })),
    comment !== "" && el("p.written", comment),
    picture(image),
  ];
}
