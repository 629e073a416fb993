// Makes long names fit their boxes, and keeps the sheets in step with the form.
import { all, byId } from "../dom.js";
import { submit } from "../forms.js";

const SHRINK = 0.93;
const LEAST = 0.25;
// A word is kept whole until its letters would be smaller than this.
const WHOLE_WORDS_DOWN_TO = 0.45;

/** @param {HTMLElement} box */
function overflows(box) {
  const words = box.firstElementChild;
  return words instanceof HTMLElement && (words.offsetHeight > box.clientHeight || words.scrollWidth > box.clientWidth);
}

// All the boxes are measured, and then all are changed, so that the page is laid out once a round.
let boxes = all(document, "[data-fit]", HTMLElement).filter(overflows);
for (let scale = SHRINK; boxes.length && scale > LEAST; scale *= SHRINK) {
  for (const box of boxes) {
    box.style.setProperty("--fit", String(scale));
    box.classList.toggle("cuts-words", scale < WHOLE_WORDS_DOWN_TO);
  }
  boxes = boxes.filter(overflows);
}

const form = byId("choices", HTMLFormElement);

// What is typed is not on the sheets yet, and must not seem to be.
form.addEventListener("input", () => {
  byId("print", HTMLButtonElement).disabled = true;
  byId("update").classList.add("primary");
});

form.addEventListener("change", ({ target }) => {
  if (target instanceof Element && target.matches("select, [type=radio], [type=checkbox], [type=file]")) submit(form);
});
