// The form of a judged event: its lists, and the timetable that follows what is typed.
import { all, byId, expected, maybeById, one, setText, show } from "../dom.js";
import { t } from "../text.js";
import { fillDown, rowsOf, serveLines } from "./lines.js";

const PAUSE_MS = 300;

const [stations, acts, timetable] = [byId("stations"), maybeById("acts"), byId("timetable")];
const form = expected(stations.closest("form"), HTMLFormElement);

/**
 * Null if the server is away, or refuses.
 * @param {string | undefined} url
 * @param {Record<string, string>} [more]
 */
async function ask(url, more = {}) {
  const body = new FormData(form);
  for (const [name, value] of Object.entries(more)) body.set(name, value);
  const reply = await fetch(url ?? "", { method: "POST", body }).catch(() => null);
  return reply?.ok && !reply.redirected ? reply.text() : null;
}

// The import's reader knows the headings, so a table goes to the server.
serveLines(stations, async (line, text) => {
  const [reply, note] = [await ask(stations.dataset.reader, { text }), one(stations, "[data-unread]", HTMLElement)];
  /** @type {{items: import("./lines.js").Values[], problems: {where: string, message: string}[]} | null} */
  const found = reply && JSON.parse(reply);
  const faults = found?.problems.map(({ where, message }) => `${where}: ${message}`) ?? [
    t("The server did not answer. Try again."),
  ];
  setText(note, [t("Nothing is pasted."), ...faults].join("\n"));
  show(note, faults.length);
  if (faults.length) note.scrollIntoView({ block: "nearest" });
  else if (found) fillDown(line, found.items);
});

if (acts)
  serveLines(acts, (line, text) =>
    fillDown(
      line,
      rowsOf(text).map(([title, team = ""]) => ({ title, team })),
    ),
  );

/** @type {(selector: string, isTicked: boolean) => void} */
function tick(selector, isTicked) {
  for (const box of all(form, selector, HTMLInputElement)) box.checked = isTicked;
  for (const type of ["input", "change"]) form.dispatchEvent(new Event(type, { bubbles: true }));
}

maybeById("every-person")?.addEventListener("click", () => tick("#people > :not([hidden]) input", true));
maybeById("no-teams")?.addEventListener("click", () => tick("[name=teams]", false));

let [timer, asked] = [0, 0];

async function showTimetable() {
  const isRotated = new FormData(form).get("settings-routes") === "rotated";
  show("rotation", isRotated);
  const number = ++asked;
  const drawn = isRotated && (await ask(timetable.dataset.url));
  if (!drawn || number !== asked) return;
  timetable.innerHTML = drawn;
  show("crowding", timetable.querySelector("[data-crowded]"));
}

function showSoon() {
  clearTimeout(timer);
  timer = setTimeout(showTimetable, PAUSE_MS);
}

form.addEventListener("input", showSoon);
form.addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("[data-remove-line]")) showSoon();
});
showTimetable();
