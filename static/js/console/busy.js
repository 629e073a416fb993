// A form with `data-busy` shows those words on its button while the server works, and is not sent twice.

/** @type {Map<HTMLElement, Node[]>} */
const waiting = new Map();

document.addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (!(form instanceof HTMLFormElement) || !form.dataset.busy || !button) return;
  if (waiting.size) return event.preventDefault();
  waiting.set(button, [...button.childNodes]);
  button.textContent = form.dataset.busy;
  button.ariaBusy = "true";
});

// The browser may bring the page back as it was left.
addEventListener("pageshow", () => {
  for (const [button, label] of waiting) {
    button.replaceChildren(...label);
    button.ariaBusy = "false";
  }
  waiting.clear();
});
