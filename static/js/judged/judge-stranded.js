// A judge whose card was replaced is a visitor, and must still learn that marks wait on the phone.
import { embedded, show } from "../dom.js";
import { load } from "../storage.js";
import { storedKeys } from "../stored-keys.js";

/** @type {View} */
const view = embedded("view");
const outboxes = storedKeys().filter((key) => key.startsWith(`outbox:${view.game}:`));
show(
  "stranded",
  outboxes.some((key) => load(key, []).length),
);
