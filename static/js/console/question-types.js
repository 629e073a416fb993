// A question in a form shows the fields of its type.
import { expected } from "../dom.js";

document.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLSelectElement && /(^|-)type$/.test(target.name))) return;
  const question = expected(target.closest(".question"), HTMLElement);
  question.dataset.type = target.value;
  for (const mark of question.querySelectorAll(".answer-line input")) {
    mark.setAttribute("type", target.value === "several" ? "checkbox" : "radio");
  }
});
