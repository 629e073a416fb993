// Asks for as many names as there are players, and only when they share the device.
import { byId, show } from "../dom.js";

const form = byId("table-form");

function showNames() {
  show("names", form.elements.device.value === "shared");
  byId("names")
    .querySelectorAll(":scope > div")
    .forEach((line, index) => {
      show(line, index < Number(form.elements.seats.value));
    });
}

if (form) {
  form.addEventListener("change", showNames);
  showNames();
}
