// The page's one socket.
import { io } from "../vendor/socket.io.esm.min.js";

/** @typedef {ReturnType<typeof io> & {refusal?: Api.Error | null}} Socket */

const REPLY_WAIT_MS = 6000;

/** While the server turns the socket away, its `refusal` holds the reason. */
export function connect(namespace = "/", options = {}) {
  /** @type {Socket} */
  const socket = io(namespace, {
    transports: ["websocket", "polling"],
    tryAllTransports: true,
    reconnectionDelay: 500,
    reconnectionDelayMax: 3000,
    timeout: 8000,
    ...options,
  });
  // The server cuts a socket only when its sign-in has ended.
  socket.on("disconnect", (reason) => reason === "io server disconnect" && location.reload());
  // The library gives up when the server itself refuses, as it does while its database is away.
  socket.on("connect_error", (/** @type {Error & {data?: Api.Error}} */ error) => {
    socket.refusal = error.data;
    if (!socket.active) setTimeout(() => socket.connect(), REPLY_WAIT_MS / 2);
  });
  socket.on("connect", () => {
    socket.refusal = null;
  });
  return socket;
}

/**
 * Resolves to the server's reply, or to null when there is none.
 * @template [Answer=unknown]
 * @param {Socket} socket
 * @param {string} event
 * @param {object} data
 * @returns {Promise<Answer | null>}
 */
export async function request(socket, event, data) {
  if (!socket.connected) return null;
  const connection = socket.io.engine;
  try {
    return await socket.timeout(REPLY_WAIT_MS).emitWithAck(event, data);
  } catch {
    // A phone that left the Wi-Fi still thinks it is connected. Closing starts a reconnection.
    connection.close();
    return null;
  }
}
