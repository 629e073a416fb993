// The console's forms for a knockout.
import { all, byId, expected, maybeById, setText } from "../dom.js";
import { submit } from "../forms.js";
import { t } from "../text.js";

// A prize needs a way to reach its winner. The organiser can still untick it.
const prize = maybeById("settings-prize", HTMLInputElement);
let named = Boolean(prize?.value);
prize?.addEventListener("input", () => {
  if (named !== Boolean(prize.value)) byId("settings-require_phone", HTMLInputElement).checked = !named;
  named = Boolean(prize.value);
});

for (const upload of all(document, ".upload input", HTMLInputElement)) {
  upload.addEventListener("change", async () => {
    const sent = await submit(expected(upload.form, HTMLFormElement));
    if (sent) setText(expected(upload.previousElementSibling, Element), t("Uploading the video…"));
    else upload.value = ""; // or choosing the same file again would be no change
  });
}
