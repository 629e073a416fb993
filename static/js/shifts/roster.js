// A shift's roster: its filter, and the buttons that act on the ticked players.
import { byId, confirmed, setText, show } from "../dom.js";
import { t } from "../text.js";

const form = byId("roster");

function showTicked() {
  const count = form.querySelectorAll("[name=account]:checked").length;
  show("with-ticked", count > 0);
  setText("ticked", t("Ticked: %(count)s", { count }));
}

form?.addEventListener("change", ({ target }) => {
  if (target.id === "tick-all")
    for (const box of form.querySelectorAll("[name=account]")) box.checked = target.checked && !box.closest("[hidden]");
  showTicked();
});

form?.addEventListener("submit", async (event) => {
  const button = event.submitter;
  if (!button.dataset.question) return;
  event.preventDefault();
  if (!(await confirmed(button.dataset.question, button.textContent, t("Keep it")))) return;
  form.action = button.formAction;
  form.submit();
});

byId("roster-filter")?.addEventListener("change", ({ target }) => target.type !== "search" && target.form.submit());
// Going back brings the ticks back with the page.
if (form) addEventListener("pageshow", showTicked);
