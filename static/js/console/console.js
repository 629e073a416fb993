// Small conveniences for every console page, switched on by data attributes.
import { byId, confirmed, setText } from "../dom.js";
import { t } from "../text.js";
import "./busy.js";

let unsaved = false;

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (form.matches("[data-unsaved-warning]")) unsaved = false;
  if (!form.dataset.confirm) return;
  event.preventDefault();
  if (await confirmed(form.dataset.confirm, event.submitter.textContent, t("Keep it"))) form.submit();
});

document.addEventListener("input", ({ target }) => {
  if (target.dataset.filter) {
    const wanted = target.value.trim().toLowerCase();
    for (const row of byId(target.dataset.filter).children)
      row.hidden = !row.textContent.toLowerCase().includes(wanted);
  } else if (target.closest("[data-unsaved-warning]")) {
    unsaved = true;
  }
});

addEventListener("beforeunload", (event) => unsaved && event.preventDefault());

document.addEventListener("click", ({ target }) => {
  target.closest("[data-remove-line]")?.closest(".line").remove();
  if (!target.closest("[data-add-line]")) return;
  const lines = target.closest("[data-lines]");
  const blank = lines.querySelector(":scope > template").innerHTML.replaceAll("-NEW-", `-${lines.dataset.lines++}-`);
  lines.firstElementChild.insertAdjacentHTML("beforeend", blank);
  lines.firstElementChild.lastElementChild.querySelector("input:not([type=hidden]), textarea").focus();
});

// Only the server knows the zones for certain, so it words the note beside the start time.
async function showStartsIn() {
  const note = byId("starts-in");
  const query = () => new URLSearchParams({ time: byId("start").value, zone: byId("timezone").value }).toString();
  const asked = query();
  const reply = byId("start").value ? await (await fetch(`${note.dataset.url}?${asked}`)).json() : {};
  if (asked !== query()) return;
  note.className = reply.ok ? "help" : "error";
  setText(note, reply.text);
}

if (byId("starts-in")) {
  for (const id of ["start", "timezone"]) byId(id).addEventListener("input", showStartsIn);
  showStartsIn();
}

document.querySelector("[aria-invalid]")?.focus();
