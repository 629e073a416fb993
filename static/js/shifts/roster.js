// A shift's roster: its filter, and the buttons that act on the ticked players.
import { all, maybeById, setText, show } from "../dom.js";
import { t } from "../text.js";

const form = maybeById("roster", HTMLFormElement);
const filter = maybeById("roster-filter", HTMLFormElement);
const boxes = () => (form ? all(form, "[name=account]", HTMLInputElement) : []);

function showTicked() {
  const count = boxes().filter((box) => box.checked).length;
  show("with-ticked", count > 0);
  setText("ticked", t("Ticked: %(count)s", { count }));
}

form?.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLInputElement && target.id === "tick-all")
    for (const box of boxes()) box.checked = target.checked && !box.closest("[hidden]");
  showTicked();
});

filter?.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement && target.type === "search")) filter.submit();
});
// Going back brings the ticks back with the page.
if (form) addEventListener("pageshow", showTicked);
