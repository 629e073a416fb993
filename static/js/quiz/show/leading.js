// The laptop is often the projector too, so a host who is signed in there can lead from this page.
// It never asks for the staff's view: nothing secret comes to the hall's screen.
import { request } from "../../connection.js";
import { byId, el, setText, show } from "../../dom.js";
import { once } from "../../once.js";
import { t } from "../../text.js";
import { onClicker, oneAtATime } from "../clicker.js";

/** @import { Feed } from "../projector.js" */

const SAID_MS = 6000;
const CHECK_EVERY_MS = 250;

const aside = el("p.prompter", { id: "prompter", role: "status", hidden: true });
let timer = 0;

/** @param {Shown} text */
function say(text) {
  setText(aside, text);
  show(aside, text);
  clearTimeout(timer);
  timer = setTimeout(() => show(aside, false), SAID_MS);
}

/** @param {Feed} feed */
export function offerLead(feed) {
  const isHost = () => feed.role === "organiser" || feed.role === "host";
  const isOn = () => !feed.gone && ["WAITING_ACTIVE", "ACTIVE"].includes(feed.scene.status);
  let warnedAtStep = -1;

  /** @param {Command} command */
  async function send(command) {
    const { game } = feed.scene;
    /** @type {Reply | null} */
    const reply = await once([game, command], (id) => request(feed.socket, "command", { game, id, ...command }));
    say(reply ? reply.error?.message : t("The server did not answer. Try again."));
    return reply;
  }

  const goOn = oneAtATime(async () => {
    if (!isOn()) return;
    if (!isHost() && feed.socket.connected)
      return say(t("To lead the quiz from this page, sign in as the organiser in this browser."));
    if (feed.scene.status === "WAITING_ACTIVE") return send({ type: "set_status", status: "ACTIVE" });
    const { step } = feed.scene.public;
    const reply = await send({ type: "next", step, if_judged: warnedAtStep !== step });
    if (reply?.error?.code === "unjudged_answers") warnedAtStep = step;
  });

  const button = el("button.button.primary", { id: "next", hidden: true, onclick: goOn }, t("Next: Space or →"));
  byId("full-screen").before(button);
  document.body.append(aside);
  setInterval(() => show(button, isHost() && isOn()), CHECK_EVERY_MS);
  onClicker(goOn);
}
