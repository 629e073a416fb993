// A tournament's form: a preset fills it in, and it shows only what the chosen format needs.
import { all, byId, embedded, maybeById, one, show } from "../dom.js";

/** @type {Record<string, {name: string, about: string, rooms: boolean, values: Record<string, string[]>}>} */
const presets = embedded("presets");
const form = one(document, "main form[method=post]", HTMLFormElement);
const format = one(form, "select[name$=format]", HTMLSelectElement);
const [room, shift] = [byId("room-fields"), maybeById("shift_id", HTMLSelectElement)];
const [chat] = all(form, "[name$=chat]", HTMLInputElement);
const teamSize = one(form, "[name$=team_size]:not([name$=min_team_size])", HTMLInputElement);
const leastTeam = one(form, "[name$=min_team_size]", HTMLInputElement);
const shiftShown = shift?.value;
let chatIsChosen = "used" in room.dataset;
const chosenPreset = () => presets[all(form, "[name$=preset]:checked", HTMLInputElement)[0]?.value];

/**
 * @param {Element} part
 * @param {string} selector
 */
const boxes = (part, selector = "input, select, textarea") =>
  /** @type {NodeListOf<HTMLInputElement>} */ (part.querySelectorAll(selector));

function showNeeded() {
  const preset = chosenPreset();
  /** @type {Record<string, (part: HTMLElement) => boolean>} */
  const isNeeded = {
    "[data-formats]": (part) => (part.dataset.formats ?? "").split(" ").includes(format.value),
    "[data-rooms]": () => preset?.rooms ?? true,
    "[data-online]": () => "used" in room.dataset || (preset?.rooms ?? "offered" in room.dataset),
    "[data-from-shift]": () => shift?.value === shiftShown,
  };
  for (const [selector, test] of Object.entries(isNeeded)) {
    for (const part of all(form, selector, HTMLElement)) show(part, test(part));
  }
  // A hidden field is not sent, so a fault in it cannot stop the form.
  const hidden = Object.keys(isNeeded).map((selector) => `${selector}[hidden]`);
  for (const box of boxes(form)) box.disabled = box.closest(hidden.join()) !== null;
  byId("preset-about").textContent = preset?.about ?? "";
}

/** A shift's players are children, so there a chat is on only if someone has ticked it. */
function suggestChat() {
  if (!chat || chatIsChosen) return;
  const inShift = shift ? shift.value !== "" : "inShift" in room.dataset;
  chat.checked = !inShift && Boolean(chosenPreset()?.values[chat.name]?.length);
}

function fillIn() {
  const [preset, title] = [chosenPreset(), byId("title", HTMLInputElement)];
  if (!title.value || Object.values(presets).some(({ name }) => name === title.value)) title.value = preset?.name ?? "";
  for (const [name, texts] of Object.entries(preset?.values ?? {})) {
    for (const [at, box] of [...boxes(form, `[name="${name}"]`)].entries()) {
      if (box.type === "checkbox") box.checked = texts.length > 0;
      else box.value = texts[at];
    }
  }
  if (preset) {
    delete room.dataset.used;
    chatIsChosen = false;
    suggestChat();
  }
  byId("timetable-fields", HTMLDetailsElement).open = boxes(form, "[name$=match_minutes]")[0].value !== "";
}

/** A preset's teams of five are often made smaller, and then cannot need five. */
function fitLeastTeam() {
  if (teamSize.validity.valid && leastTeam.valueAsNumber > teamSize.valueAsNumber) leastTeam.value = teamSize.value;
}

/** @param {string} names One in each line. */
function addNames(names) {
  const list = one(form, "textarea[name$=entrants]", HTMLTextAreaElement);
  const lines = list.value.split("\n").filter((line) => line.trim());
  list.value = [...lines, ...names.split("\n").filter((name) => !lines.includes(name))].join("\n");
  list.rows = Math.min(12, Math.max(list.rows, list.value.split("\n").length));
  list.dispatchEvent(new Event("input", { bubbles: true }));
}

form.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLInputElement && target.name.endsWith("preset")) fillIn();
  if (target === teamSize) fitLeastTeam();
  if (target === chat) chatIsChosen = true;
  if (target === shift) suggestChat();
  showNeeded();
});

// The browser cannot point at a fault inside a closed fold.
form.addEventListener(
  "invalid",
  ({ target }) => {
    for (const fold of all(form, "details", HTMLDetailsElement)) {
      if (target instanceof Node && fold.contains(target)) fold.open = true;
    }
  },
  true,
);

const teams = maybeById("add-teams");
teams?.addEventListener("click", () => addNames(teams.dataset.names ?? ""));
showNeeded();
