// The JSON API, for what is not a game's command. The page carries its CSRF token in `data-csrf`.
import { one } from "./dom.js";
import { t } from "./text.js";

/**
 * Resolves to the reply's body. With no signal, that is a refusal which says so.
 * @template {Api.Route["method"]} Method
 * @template {Api.Route["path"]} Path
 * @param {Method} method
 * @param {Path} path
 * @param {RouteAt<Method, Path>["body"]} [body]
 * @returns {Promise<Reply<RouteAt<Method, Path>["reply"]>>}
 */
export async function callApi(method, path, body) {
  const headers = {
    "Content-Type": "application/json",
    "X-CSRFToken": one(document, "[data-csrf]", HTMLElement).dataset.csrf ?? "",
  };
  try {
    return await (await fetch(`/api/v1/${path}`, { method, headers, body: JSON.stringify(body) })).json();
  } catch {
    return { ok: false, error: { code: "no_signal", message: t("The server did not answer. Try again.") } };
  }
}
