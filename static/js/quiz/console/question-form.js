// Typing many questions with no mouse: Enter goes to the next field, and Ctrl+Enter saves.
import { all, byId, expected, one } from "../../dom.js";

const form = one(document, "form.editor", HTMLFormElement);
const answers = all(form, ".answer-line textarea", HTMLTextAreaElement);

form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  const field = expected(event.target, HTMLElement);
  const stops = all(form, "#text, .answer-line textarea, #accept, #value", HTMLElement).filter(
    (each) => each.offsetParent,
  );
  if (event.ctrlKey || event.metaKey || field.matches("#value, [name=right]")) byId("save").click();
  else if (answers.some((answer) => answer === field && (!answer.value || answer === answers[answers.length - 1])))
    one(form, "[name=right]", HTMLElement).focus();
  else if (stops.includes(field) && field.id !== "accept") stops[stops.indexOf(field) + 1]?.focus();
  else return;
  event.preventDefault();
});

// A pasted list fills an answer a line.
form.addEventListener("paste", (event) => {
  const first = event.target instanceof HTMLTextAreaElement ? answers.indexOf(event.target) : -1;
  const lines = (event.clipboardData?.getData("text") ?? "").split("\n").filter((line) => line.trim());
  const fields = answers.slice(first, first + lines.length);
  if (first < 0 || lines.length < 2 || fields.length < lines.length || fields.some(({ value }) => value)) return;
  event.preventDefault();
  for (const [index, field] of fields.entries()) field.value = lines[index].trim();
  form.dispatchEvent(new Event("input", { bubbles: true }));
});
