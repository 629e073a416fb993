// Giving an answer. What is typed or ticked is the person's own until the next question, and outlasts a reload.
import { all, byId, draw, el, setText, show } from "../../dom.js";
import { showNotice } from "../../game-page.js";
import { load, save } from "../../storage.js";
import { t } from "../../text.js";
import { sign } from "../signs.js";
import { givenText } from "./question.js";

/** @typedef {{ question: number, run: number | null, text: string, ticked: number[] }} Draft */
/** @typedef {Omit<Partial<Api.QuizGiven>, "question">} Fields */

const SHORT_ANSWER = 22;

const field = byId("typed", HTMLInputElement);
const sendButton = byId("send", HTMLButtonElement);

/**
 * People write 1 500, 1,500 and 1,5. A comma groups thousands only where a page's language has it so.
 * @param {string} typed
 */
function numberIn(typed) {
  const bare = typed.replace(/\s/g, "").replace(/[−–]/, "-");
  const isGrouped = document.documentElement.lang === "en" && /^-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/.test(bare);
  const plain = bare.replace(/,/g, isGrouped ? "" : ".");
  return /^[+-]?(\d+\.?\d*|\.\d+)$/.test(plain) ? Number(plain) : null;
}

/** @param {Game<"quiz">} game */
export function offerAnswering(game) {
  const draftKey = `quiz-draft:${game.view.game}:${game.login}`;
  let fieldIsFor = "";

  const asked = () => game.view.public.question;
  const unsent = () =>
    game.outbox
      .waitingOf("answer")
      .filter(({ question }) => question === asked()?.number)
      .pop();
  const accepted = () => (game.view.me?.given?.question === asked()?.number && game.view.me?.given) || null;
  /** @returns {Fields | null} */
  const given = () => unsent() ?? accepted();
  const isFinal = () => game.view.public.scoring === "speed" && Boolean(given());

  function draft() {
    const kept = load(draftKey, /** @type {Draft | null} */ (null));
    return kept && kept.question === asked()?.number && kept.run === game.view.run ? kept : null;
  }

  /** Until this phone is touched, it follows what the side has answered. */
  const ticked = () => (isFinal() ? null : draft()?.ticked) ?? given()?.answers ?? [];

  /** @param {number[]} indexes */
  function keepDraft(indexes = []) {
    save(draftKey, { question: asked()?.number, run: game.view.run, text: field.value, ticked: indexes });
    game.emit("change");
  }

  /** @param {Fields} fields */
  function send(fields) {
    const question = asked();
    show("error", false);
    if (question) game.send({ type: "answer", question: question.number, ...fields });
  }

  /** @param {number} index */
  function choose(index) {
    if (asked()?.type === "choice") return send({ answer: index });
    const now = ticked();
    keepDraft(now.includes(index) ? now.filter((each) => each !== index) : [...now, index].sort());
  }

  /** What the button would send. @returns {Fields | null} */
  function composed() {
    const [type, text] = [asked()?.type, field.value.trim()];
    if (type === "several") return ticked().length ? { answers: ticked() } : null;
    if (type === "number") return numberIn(text) === null ? null : { value: numberIn(text) };
    return type === "typed" && text ? { text } : null;
  }

  /** @param {Event} event */
  function submit(event) {
    event.preventDefault();
    const fields = composed();
    if (!fields)
      return showNotice(
        "error",
        asked()?.type === "number" ? t("Write a number in digits, such as 12 or 3.5.") : how(),
      );
    // The ticks are the side's from here on, and follow its other phones.
    if (fields.answers) save(draftKey, null);
    send(fields);
  }

  function how() {
    const words = {
      several: t("Choose all the right answers"),
      typed: t("Write your answer"),
      number: t("Give a number. The closest wins"),
    };
    const type = asked()?.type;
    return type && type !== "choice" && words[type];
  }

  /**
   * The words under the answers, and their tone.
   * @param {Api.QuizQuestion} question
   * @returns {[Shown, string?]}
   */
  function progress(question) {
    const { me, public: quiz } = game.view;
    const [waiting, stands, next] = [unsent(), accepted(), composed()];
    if (!me) return [t("You are watching."), "neutral"];
    if (question.withdrawn) return [t("This question is withdrawn, and counts for nobody."), "neutral"];
    if (waiting) return [t("Sending: %(answer)s", { answer: givenText(question, waiting) }), "warning"];
    if (quiz.phase === "reading") return [t("Wait for the clock to start."), "neutral"];
    if (!stands && quiz.phase === "open") return next ? [t("Not sent yet. Press the button."), "warning"] : [null];
    if (!stands) return [t("The question is closed. You gave no answer."), "neutral"];
    const answer = givenText(question, stands);
    const said = t("Your answer: %(answer)s", { answer });
    if (quiz.phase !== "open") return [`${said}\n${t("No more answers")}`, "success"];
    if (isFinal()) return [`${said}\n${t("The first answer is final.")}`, "success"];
    if (next && givenText(question, next) !== answer)
      return [`${said}\n${t("Press the button to change it.")}`, "warning"];
    return [`${said}\n${t("You can change it while the clock runs.")}`, "success"];
  }

  /**
   * @param {Api.QuizQuestion} question
   * @param {boolean} mayAnswer
   */
  function renderOptions(question, mayAnswer) {
    const { number, type, answers } = question;
    const list = byId("options");
    draw(list, [number, answers], () =>
      answers.map((answer, index) =>
        el(
          `button.option.option-${index}`,
          { type: "button", onclick: () => choose(index) },
          sign(question, index),
          el("span", answer),
        ),
      ),
    );
    show(list, answers.length);
    const chosen = type === "several" ? (mayAnswer ? ticked() : (given()?.answers ?? [])) : [given()?.answer];
    list.classList.toggle(
      "short",
      answers.every((answer) => answer.length <= SHORT_ANSWER && !/\S{11}/.test(answer)),
    );
    list.classList.toggle("settled", !mayAnswer && Boolean(game.view.me) && game.view.public.phase !== "reading");
    for (const [index, button] of all(list, "button", HTMLButtonElement).entries()) {
      button.setAttribute("aria-pressed", String(chosen.includes(index)));
      button.disabled = !mayAnswer;
    }
  }

  /** @param {View<"quiz">} view */
  function render({ status, run, me, public: { phase, question } }) {
    const isAsked = status === "ACTIVE" && question && phase !== "answer";
    show("answering", isAsked);
    if (!isAsked) return;
    if (fieldIsFor !== `${run}:${question.number}`) {
      field.value = draft()?.text ?? "";
      show("error", false);
    }
    fieldIsFor = `${run}:${question.number}`;
    const mayAnswer = Boolean(me) && phase === "open" && !isFinal();
    renderOptions(question, mayAnswer);
    setText("how", me && how());
    show("how", me && how());
    show("writing", me && !question.answers.length);
    show("minus", question.type === "number");
    field.inputMode = question.type === "number" ? "decimal" : "text";
    show(sendButton, me && question.type !== "choice");
    sendButton.disabled = !mayAnswer;
    setText(sendButton, given() && mayAnswer ? t("Change the answer") : t("Send the answer"));
    const [words, tone] = progress(question);
    showNotice("given", words, tone);
  }

  field.addEventListener("input", () => keepDraft());
  // An iPhone's keypad for numbers has no minus.
  byId("minus").addEventListener("click", () => {
    field.value = /^[-−]/.test(field.value) ? field.value.slice(1) : `-${field.value}`;
    field.focus();
    keepDraft();
  });
  byId("answering").addEventListener("submit", submit);
  game.on("change", render);
}
