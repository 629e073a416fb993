// The console's forms for a knockout.
import { byId, setText } from "../dom.js";
import { t } from "../text.js";

// A prize needs a way to reach its winner. The organiser can still untick it.
const prize = byId("settings-prize");
let named = Boolean(prize?.value);
prize?.addEventListener("input", () => {
  if (named !== Boolean(prize.value)) byId("settings-require_phone").checked = !named;
  named = Boolean(prize.value);
});

for (const upload of document.querySelectorAll(".upload input")) {
  upload.addEventListener("change", () => {
    setText(upload.previousElementSibling, t("Uploading the video…"));
    upload.form.submit();
  });
}
