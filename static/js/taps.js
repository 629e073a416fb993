// The second half of a double click must not press whatever the first half has put under the pointer.

// The first half may have been on the page before.
let hasActed = true;
/** @type {Element | null} */
let firstDialog = null;

/** Says that the present click has sent something. */
export function noteAction() {
  hasActed = true;
}

addEventListener(
  "click",
  (event) => {
    if (!(event.target instanceof Element) || !event.isTrusted) return;
    const dialog = event.target.closest("dialog");
    if (event.detail < 2) {
      [hasActed, firstDialog] = [false, dialog];
    } else if ((hasActed || dialog !== firstDialog) && event.target.closest("button, a")) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  true,
);
