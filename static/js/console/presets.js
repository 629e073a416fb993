// Choosing a preset fills in a new game's form, whose fields can then be changed one by one.
import { all, expected, maybeById } from "../dom.js";

maybeById("presets")?.addEventListener("change", ({ target }) => {
  const preset = expected(target, HTMLInputElement);
  /** @type {Record<string, string | number | boolean>} */
  const settings = JSON.parse(preset.dataset.settings ?? "{}");
  for (const [name, value] of Object.entries(settings)) {
    for (const input of all(document, `[name=settings-${name}], [data-preset=${name}]`, HTMLInputElement)) {
      if (input.type === "radio") input.checked = input.value === value;
      else if (input.type === "checkbox") input.checked = value === true;
      else input.value = String(value);
    }
  }
  for (const fold of all(document, ".for-preset", HTMLDetailsElement))
    fold.open = fold.classList.contains(`for-${preset.value}`);
});
