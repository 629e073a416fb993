// Signs in with the code that a card's QR link holds after the "#".
import { byId, show } from "../dom.js";
import { load } from "../storage.js";
import { storedKeys } from "../stored-keys.js";

const { login } = document.body.dataset;

function useCodeInAddress() {
  // A page that the browser loads ahead of time has not been asked for yet.
  if (location.hash.length < 2 || document.prerendering || document.hidden) return;
  byId("card", HTMLInputElement).value = location.hash.slice(1);
  history.replaceState(null, "", location.pathname + location.search);
  // Somebody else's card must not replace a sign-in unasked.
  if (!login) byId("card-form", HTMLFormElement).submit();
}

const outboxes = storedKeys().filter((key) => key.startsWith("outbox:") && key.endsWith(`:${login}`));
if (login && outboxes.some((key) => load(key, []).length)) show("unsent", true);

addEventListener("hashchange", useCodeInAddress);
document.addEventListener("prerenderingchange", useCodeInAddress);
document.addEventListener("visibilitychange", useCodeInAddress);
useCodeInAddress();
