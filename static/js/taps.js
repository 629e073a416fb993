// The second half of a double click must not press whatever the first half has put under the pointer.

export const DOUBLE_TAP_MS = 500;
const FINGER_PX = 24;
const TOUCH_KEY = "smena:touch";

// The first half may have been on the page before.
let hasActed = true;
/** @type {Element | null} */
let firstDialog = null;
let pointer = "";
let touch = { at: 0, x: 0, y: 0 };

/** Counts the clicks of a mouse that are no second half. */
export let separateClicks = 0;

/** Says that the present click has sent something. */
export function noteAction() {
  hasActed = true;
}

/**
 * The system counts a mouse's clicks, but not a finger's taps on every phone.
 * @param {MouseEvent} click
 */
function isSecondHalf({ detail, screenX: x, screenY: y }) {
  if (pointer !== "touch" || !detail) return detail > 1;
  const isNear = Math.hypot(x - touch.x, y - touch.y) < FINGER_PX;
  if (isNear && Math.abs(Date.now() - touch.at) < DOUBLE_TAP_MS) return true;
  touch = { at: Date.now(), x, y };
  return false;
}

addEventListener("pointerdown", (event) => (pointer = event.pointerType), true);

addEventListener(
  "click",
  (event) => {
    if (!(event.target instanceof Element) || !event.isTrusted) return;
    const dialog = event.target.closest("dialog");
    if (!isSecondHalf(event)) {
      [hasActed, firstDialog] = [false, dialog];
      if (event.detail && pointer === "mouse") separateClicks += 1;
    } else if ((hasActed || dialog !== firstDialog) && event.target.closest("button, a")) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  true,
);

try {
  touch = JSON.parse(sessionStorage.getItem(TOUCH_KEY) ?? "null") ?? touch;
  addEventListener("pagehide", () => sessionStorage.setItem(TOUCH_KEY, JSON.stringify(touch)));
} catch {
  // A browser that forbids storage guards each page by itself.
}
