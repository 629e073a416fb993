// A pass's card is scanned. With a signal that signs in; with none it opens the game's page that the phone has kept.
import { storedKeys } from "./stored-keys.js";

const PATIENCE_MS = 3000;

/** @param {string} id */
const addressOf = (id) => /** @type {HTMLAnchorElement} */ (document.getElementById(id)).href;

const answered = fetch("/healthz").then(
  () => true,
  () => false,
);
/** @type {Promise<boolean>} */
const overdue = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, false));

// A slow server is waited for, unless there is a page to open without it.
const isKept = storedKeys().some((key) => key.startsWith(`kept:${addressOf("game").split("/").pop()}:`));

Promise.race([answered, overdue]).then((hasSignal) =>
  location.replace(hasSignal || !isKept ? addressOf("sign-in") + location.hash : addressOf("game")),
);
