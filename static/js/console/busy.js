// A form with `data-busy` shows those words on its button while the server works.

/** @type {Map<HTMLElement, Node[]>} */
const waiting = new Map();

// On the window, so that forms.js has had its say.
addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (!(form instanceof HTMLFormElement) || !form.dataset.busy || !button || event.defaultPrevented) return;
  // A form that posts may go again, in case its reply was lost: the server knows a repeat.
  if (waiting.has(button)) return form.getAttribute("method") === "post" || event.preventDefault();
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
