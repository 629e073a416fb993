// A form leaves the page only when the server is there, so nothing typed is lost. With `data-confirm`, on the form or
// on its button, it first asks that question, as the server would word it now.
import { all, confirmed, el } from "./dom.js";
import { noteAction } from "./taps.js";
import { t } from "./text.js";

const WAIT_MS = 8000;
const PROXY_FINDS_NO_SERVER = [502, 504];
const DRAWN_AFRESH = ["csrf_token", "form_id", "plan"];

const noSignal = el(
  "p.notice.failure.unsent",
  { role: "alert" },
  t("No link to the server, so nothing was sent. What you typed is still here. Try again."),
);

/**
 * Safari before 15.4 does not name a form's submitter. Enter clicks one too.
 * @type {HTMLButtonElement | null}
 */
let clicked = null;
/** @type {"idle" | "checking" | "sending"} */
let stage = "idle";

document.addEventListener("click", ({ target }) => {
  clicked = target instanceof Element ? target.closest("button") : null;
});

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || form.getAttribute("method") !== "post") return;
  if (event.defaultPrevented || stage === "sending") return;
  event.preventDefault();
  if (stage === "checking") return;
  noteAction();
  const button = clicked?.form === form && clicked.type === "submit" ? clicked : null;
  stage = "checking";
  try {
    if (await mayGo(form, button)) send(form, button);
  } finally {
    stage = "idle";
  }
});

/**
 * @param {HTMLFormElement} form
 * @param {HTMLButtonElement | null} button
 */
async function mayGo(form, button) {
  const asks = "confirm" in form.dataset;
  noSignal.remove();
  form.setAttribute("aria-busy", "true");
  const page = await fetched(asks ? (hidden(form, "form_page")?.value ?? "") : "/healthz");
  form.removeAttribute("aria-busy");
  if (page === null) {
    document.querySelector("main")?.append(noSignal);
    return false;
  }
  if (asks) takeQuestion(form, new DOMParser().parseFromString(page, "text/html"));
  const question = button?.dataset.confirm ?? form.dataset.confirm;
  return !question || confirmed(question, (button ?? form).textContent, t("Keep it"));
}

/** @param {string} url */
async function fetched(url) {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), WAIT_MS);
  try {
    const response = await fetch(url, { headers: { "X-Refresh": "1" }, signal: patience.signal });
    return PROXY_FINDS_NO_SERVER.includes(response.status) ? null : await response.text();
  } catch {
    return null;
  }
}

/**
 * If the page no longer has this form, the old question stands, and the server judges its plan.
 * @param {HTMLFormElement} form
 * @param {Document} page
 */
function takeQuestion(form, page) {
  const fresh = all(page, "form[data-confirm]", HTMLFormElement).find((each) => identity(each) === identity(form));
  if (!fresh) return;
  form.dataset.confirm = fresh.dataset.confirm;
  hidden(form, "plan")?.setAttribute("value", hidden(fresh, "plan")?.value ?? "");
}

/** @param {HTMLFormElement} form */
function identity(form) {
  const fields = all(form, "[type=hidden]", HTMLInputElement).filter(({ name }) => !DRAWN_AFRESH.includes(name));
  return JSON.stringify([form.getAttribute("action"), fields.map(({ name, value }) => [name, value])]);
}

/**
 * @param {ParentNode} form
 * @param {string} name
 */
const hidden = (form, name) => all(form, `[type=hidden][name=${name}]`, HTMLInputElement).pop();

/**
 * @param {HTMLFormElement} form
 * @param {HTMLButtonElement | null} button
 */
function send(form, button) {
  stage = "sending";
  form.setAttribute("aria-busy", "true");
  if (button) button.click();
  else form.submit();
}

// A page that Back brings as it was left is a new page: the same button there means "again".
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  for (const id of all(document, "[name=form_id]", HTMLInputElement)) id.value += "+";
  for (const form of document.forms) form.removeAttribute("aria-busy");
});
