// The host's one button, as a keyboard or a presenter's clicker presses it.
import { DOUBLE_TAP_MS } from "../taps.js";

const FORWARD = [" ", "ArrowRight", "PageDown"];

/**
 * `act`, deaf while it is at work and for a moment after, so that a double press moves the show one step.
 * @param {() => unknown} act
 */
export function oneAtATime(act) {
  let deafUntil = 0;
  return async () => {
    if (performance.now() < deafUntil) return;
    deafUntil = Infinity;
    try {
      await act();
    } finally {
      deafUntil = performance.now() + DOUBLE_TAP_MS;
    }
  };
}

/**
 * Calls `press` on Space, → and Page Down. Typing keeps its keys, and so does a button that was reached by Tab.
 * @param {() => unknown} press
 */
export function onClicker(press) {
  addEventListener("keydown", (event) => {
    const { key, target, altKey, ctrlKey, metaKey, shiftKey } = event;
    if (!FORWARD.includes(key) || altKey || ctrlKey || metaKey || shiftKey || !(target instanceof Element)) return;
    const isTyping = target.closest("input:not([type=checkbox]), select, textarea") || document.querySelector("dialog");
    if (isTyping || (key === " " && target.closest("button, summary, input"))) return;
    event.preventDefault();
    if (!event.repeat) press();
  });
  addEventListener("click", letGo, true);
}

/**
 * A button that was clicked would otherwise take the next Space for itself, also once its pop-up has closed.
 * @param {MouseEvent} click
 */
function letGo({ detail, target }) {
  const control = detail && target instanceof Element && target.closest("button, summary, [type=checkbox]");
  if (control instanceof HTMLElement) control.blur();
}
