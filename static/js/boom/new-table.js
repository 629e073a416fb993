// Asks for as many names as there are players, and only when they share the device.
import { byId, maybeById, show } from "../dom.js";

const form = maybeById("table-form", HTMLFormElement);

/** @param {HTMLFormElement} form */
function showNames(form) {
  const chosen = new FormData(form);
  show("names", chosen.get("device") === "shared");
  byId("names")
    .querySelectorAll(":scope > div")
    .forEach((line, index) => {
      show(line, index < Number(chosen.get("seats")));
    });
}

if (form) {
  form.addEventListener("change", () => showNames(form));
  showNames(form);
}
