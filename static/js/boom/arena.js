// The bomb, its fuse and the large timer.
import { byId, draw, el, one, setText, show } from "../dom.js";
import { showTimer } from "../game-page.js";
import { t } from "../text.js";
import { scoreText } from "./players.js";
import { play } from "./sound.js";
import { describeSpecial } from "./words.js";

const URGENT_MS = 10_000;
const SIGNS = { million: "★", eight: "8" };

/** @param {View<"boom">} view */
export function turnText({ public: table, me }) {
  const name = table.turn;
  if (table.phase === "preparing") return t("Get ready, %(name)s", { name });
  return name === me?.name ? t("Your turn") : t("%(name)s answers", { name });
}

/** @param {Game<"boom">} game */
export function showArena(game) {
  const bomb = byId("bomb", SVGSVGElement);
  let lastBeat = "";

  game.on("change", (view) => {
    const table = view.public;
    show("arena", table.turn);
    if (!table.players || !table.turn) return;
    const special = describeSpecial(table);
    byId("arena").dataset.special = table.special ?? "";
    byId("arena").dataset.phase = table.phase;
    show("special", special);
    setText("special-name", special?.name);
    setText("special-rule", special?.rule);
    setText(one(bomb, ".sign", SVGElement), table.special && SIGNS[table.special]);
    setText("turn", turnText(view));
    setText("score", scoreText(table));
    draw("progress", [table.right, table.settings.target], ([right, target]) =>
      Array.from({ length: target }, (_, index) => el(index < right ? "span.lit" : "span")),
    );
  });

  game.on("tick", ({ public: table, paused }) => {
    const player = table.players?.find(({ name }) => name === table.turn);
    if (!player || !table.deadline) return;
    const [left, asking] = [game.left(table.deadline, "public"), table.phase === "asking"];
    const seconds = Math.max(1, Math.ceil(left / 1000));
    const fullMs = 1000 * (table.penalties ? table.settings.penalty_s : table.settings.clock_s);
    const restingMs = table.penalties ? fullMs : player.clock_ms;
    burn(bomb, (asking ? left : restingMs) / Math.max(fullMs, restingMs));
    const urgent = asking && left <= URGENT_MS;
    bomb.classList.toggle("lit", asking && !paused);
    bomb.classList.toggle("shaking", urgent && !paused);
    if (asking) {
      showTimer("timer", left, URGENT_MS);
    } else {
      setText("timer", seconds);
      byId("timer").classList.remove("urgent");
    }
    const beat = `${table.phase}:${seconds}`;
    if (beat !== lastBeat && (urgent || !asking)) play(asking ? "tick" : "count");
    lastBeat = beat;
  });
}

/**
 * @param {SVGElement} bomb
 * @param {number} share
 */
function burn(bomb, share) {
  const [fuse, left] = [one(bomb, ".fuse", SVGPathElement), Math.min(1, Math.max(0, share))];
  const { x, y } = fuse.getPointAtLength(fuse.getTotalLength() * left);
  bomb.style.setProperty("--fuse", String(left));
  one(bomb, ".spark", SVGElement).setAttribute("transform", `translate(${x} ${y})`);
}
