// The JSON API, for what is not a game's command. The page carries its CSRF token in `data-csrf`.
import { t } from "./text.js";

/** Resolves to the reply's body. With no signal, that is a refusal which says so. */
export async function callApi(method, path, body) {
  const headers = {
    "Content-Type": "application/json",
    "X-CSRFToken": document.querySelector("[data-csrf]").dataset.csrf,
  };
  try {
    return await (await fetch(`/api/v1/${path}`, { method, headers, body: JSON.stringify(body) })).json();
  } catch {
    return { ok: false, error: { code: "no_signal", message: t("The server did not answer. Try again.") } };
  }
}
