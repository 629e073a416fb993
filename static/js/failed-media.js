// A browser gives up on a picture or a sound that failed in a gap of the signal. This asks for it again.
const FIRST_WAIT_MS = 2000;
const LONGEST_WAIT_MS = 30_000;

/** @param {import("./connection.js").Socket} socket */
export function retryFailedMedia(socket) {
  /** @type {Set<HTMLImageElement | HTMLMediaElement>} */
  const failed = new Set();
  let waitMs = FIRST_WAIT_MS;
  let timer = 0;
  const retry = () => {
    for (const node of failed) if (node.isConnected) node.setAttribute("src", node.src);
    failed.clear();
  };
  /** @param {Event} event */
  const onError = ({ target }) => {
    if (!(target instanceof HTMLImageElement || target instanceof HTMLMediaElement)) return;
    failed.add(target);
    // A short gap leaves the socket connected.
    clearTimeout(timer);
    timer = setTimeout(retry, waitMs);
    waitMs = Math.min(waitMs * 2, LONGEST_WAIT_MS);
  };
  document.addEventListener("error", onError, true);
  socket.on("connect", () => {
    waitMs = FIRST_WAIT_MS;
    retry();
  });
}
