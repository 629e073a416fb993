// Signs in with the code that a card's QR link holds after the "#".
import { byId } from "../dom.js";

function useCodeInAddress() {
  // A page that the browser loads ahead of time has not been asked for yet.
  if (location.hash.length < 2 || document.prerendering || document.hidden) return;
  byId("card", HTMLInputElement).value = location.hash.slice(1);
  history.replaceState(null, "", location.pathname + location.search);
  // Somebody else's card must not replace a sign-in unasked.
  if (!document.body.dataset.login) byId("card-form", HTMLFormElement).submit();
}

addEventListener("hashchange", useCodeInAddress);
document.addEventListener("prerenderingchange", useCodeInAddress);
document.addEventListener("visibilitychange", useCodeInAddress);
useCodeInAddress();
