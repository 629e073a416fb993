// Ties an import's preview to the form that saves it.
import { all, byId, maybeById, one, show } from "../dom.js";

const mending = maybeById("mending");

if (mending) {
  // Saving stores what the preview shows, so it waits until a change in the preview has been read.
  mending.addEventListener("input", () => {
    const saving = all(document, "[data-saves-preview] button", HTMLButtonElement);
    for (const button of saving) button.disabled = true;
    show(byId("preview-is-stale"), saving.length > 0);
  });

  // A title or a date that is already typed outlives the reading.
  const source = one(mending, "[name=source]", HTMLInputElement).value;
  const typed = "[data-saves-preview] input:not([type=hidden]):not([type=checkbox]):not([type=radio])";
  for (const input of all(document, typed, HTMLInputElement)) {
    const key = `${source} ${input.name}`;
    input.value = sessionStorage.getItem(key) ?? input.value;
    input.addEventListener("input", () => sessionStorage.setItem(key, input.value));
  }
}
