// Saving stores what the preview shows, so it waits until a change in the preview has been read.
import { byId, maybeById, show } from "../dom.js";

maybeById("mending")?.addEventListener("input", () => {
  const saving = document.querySelectorAll("[data-saves-preview] button");
  for (const button of saving) button.toggleAttribute("disabled", true);
  show(byId("preview-is-stale"), saving.length > 0);
});
