// The second half of a double click must not press whatever the first half has put under the pointer.

// The first half may have been on the page before.
let hasActed = true;
/** @type {Element | null} */
let firstDialog = null;

let pointer = "";
/** Counts the clicks that the system knows to be no second half. Only a mouse's are known on every device. */
export let separateClicks = 0;

/** Says that the present click has sent something. */
export function noteAction() {
  hasActed = true;
}

addEventListener("pointerdown", (event) => (pointer = event.pointerType), true);

addEventListener(
  "click",
  (event) => {
    if (!(event.target instanceof Element) || !event.isTrusted) return;
    const dialog = event.target.closest("dialog");
    if (event.detail < 2) {
      [hasActed, firstDialog] = [false, dialog];
      if (event.detail && pointer === "mouse") separateClicks += 1;
    } else if ((hasActed || dialog !== firstDialog) && event.target.closest("button, a")) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  true,
);
