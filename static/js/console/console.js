// Small conveniences for every console page, switched on by data attributes.
import { all, byId, expected, maybeById, one, setText } from "../dom.js";
import "../forms.js";
import "./busy.js";
import "./filter.js";

// A form that has come back refused holds typing that is stored nowhere.
let unsaved = Boolean(document.querySelector("[data-unsaved-warning] [role=alert]:not([hidden])"));

// On the window, so that forms.js has had its say.
addEventListener("submit", ({ target, defaultPrevented }) => {
  if (!defaultPrevented && expected(target, HTMLFormElement).matches("[data-unsaved-warning]")) unsaved = false;
});

document.addEventListener("input", ({ target }) => {
  if (target instanceof Element && target.matches("[data-unsaved-warning] :not([data-filter])")) unsaved = true;
});

addEventListener("beforeunload", (event) => unsaved && event.preventDefault());

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  target.closest("[data-remove-line]")?.closest(".line")?.remove();
  if (target.closest("[data-add-line]")) addLine(expected(target.closest("[data-lines]"), HTMLElement));
});

/** @param {HTMLElement} lines Holds the list, a template of its line, and the next line's number. */
function addLine(lines) {
  const [list, number] = [expected(lines.firstElementChild, Element), Number(lines.dataset.lines)];
  lines.dataset.lines = String(number + 1);
  const blank = one(lines, ":scope > template", HTMLTemplateElement).innerHTML;
  list.insertAdjacentHTML("beforeend", blank.replace(/-NEW-/g, `-${number}-`));
  one(expected(list.lastElementChild, Element), "input:not([type=hidden]), textarea", HTMLElement).focus();
}

// Only the server knows the zones for certain, so it words the note beside the start time.
async function showStartsIn() {
  const note = byId("starts-in");
  const [start, zone] = [byId("start", HTMLInputElement), byId("timezone", HTMLSelectElement)];
  const query = () => new URLSearchParams({ time: start.value, zone: zone.value }).toString();
  const asked = query();
  /** @type {{ok?: boolean, text?: string}} */
  const reply = start.value ? await (await fetch(`${note.dataset.url}?${asked}`)).json() : {};
  if (asked !== query()) return;
  note.className = reply.ok ? "help" : "error";
  setText(note, reply.text);
}

for (const zones of all(document, "[data-device-zone]", HTMLSelectElement)) {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  if ([...zones.options].some(({ value }) => value === timeZone)) zones.value = timeZone;
}

if (maybeById("starts-in")) {
  for (const id of ["start", "timezone"]) byId(id).addEventListener("input", showStartsIn);
  showStartsIn();
}

const firstFault = document.querySelector("[aria-invalid]");
if (firstFault instanceof HTMLElement) firstFault.focus();
