// The JSON API, for what is not a game's command. The page carries its CSRF token in `data-csrf`.
import { one } from "./dom.js";
import { once } from "./once.js";
import { t } from "./text.js";

/**
 * Resolves to the reply's body. With no signal, that is a refusal which says so. A double tap sends it once.
 * @template {Api.Route["method"]} Method
 * @template {Api.Route["path"]} Path
 * @param {Method} method
 * @param {Path} path
 * @param {RouteAt<Method, Path>["body"]} [body]
 * @returns {Promise<Reply<RouteAt<Method, Path>["reply"]>>}
 */
export function callApi(method, path, body) {
  return method === "GET" ? fetchApi(method, path) : once([method, path, body], () => fetchApi(method, path, body));
}

/**
 * A game's command, from a page that has no socket for it. A retry after a lost reply is not carried out again.
 * @param {number} game
 * @param {Command} command
 * @returns {Promise<Reply>}
 */
export const sendCommand = (game, command) =>
  once([game, command], (id) => fetchApi("POST", `games/${game}/commands`, { id, ...command }));

/**
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body]
 */
async function fetchApi(method, path, body) {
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
