// Draws the bracket. All its lengths are in em, so one font size zooms it for a phone or a projector.
import { byId, draw, el } from "../dom.js";
import { t } from "../text.js";
import { layOut } from "./layout.js";
import { breakable, partName, sideName, stageName, stateName } from "./words.js";

// tournament-bracket.css draws a card of this size.
const CARD = { width: 14, height: 4.5 };
export const PITCH = { x: 16.5, y: 5.1 };
const PART_EXTRA = { x: 1, y: 3.4, title: 2.6 };
const FONT_PX = { least: 7, usual: 15, most: 40, leastFitted: 10 };
const ZOOM_STEP = 1.2;
const LONG_NAME = 26;

const em = (length) => `${length}em`;

function placed(node, style) {
  Object.assign(node.style, style);
  return node;
}

export function sideLine(match, side, matches, myName) {
  const name = match.sides[side];
  const won = name !== null && name === match.winner;
  const lost = name !== null && !won && ["confirmed", "bye"].includes(match.state);
  const classes = [
    won && "won",
    lost && "lost",
    name === null && "unknown",
    name !== null && name === myName && "mine",
  ];
  const result = match.score?.[side] ?? (won ? "✓" : lost && match.walkover ? "✕" : "");
  return el(
    ["span.side", ...classes.filter(Boolean)].join("."),
    { title: name },
    el("span.seed", match.seeds[side]),
    el(name?.length > LONG_NAME ? "span.name.long" : "span.name", breakable(sideName(match, side, matches))),
    el("span.result", result),
  );
}

function connector([from, to]) {
  const rightwards = to.x > from.x;
  const [fromX, toX] = [from.x * PITCH.x + (rightwards ? CARD.width : 0), to.x * PITCH.x + CARD.width / 2];
  const [fromY, toY] = [from, to].map(({ y }) => y * PITCH.y + CARD.height / 2);
  const elbow = fromX + ((rightwards ? 1 : -1) * (PITCH.x - CARD.width)) / 2;
  return `M${fromX} ${fromY}H${elbow}V${toY}H${toX}`;
}

export function sizeOf({ columns, rows }) {
  return { width: (columns - 1) * PITCH.x + CARD.width, height: (rows - 1) * PITCH.y + CARD.height };
}

/** The lines between the matches of one part of the bracket. */
export function connectors(part) {
  const { width, height } = sizeOf(part);
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", part.links.map(connector).join(""));
  svg.append(path);
  return svg;
}

export class Bracket {
  constructor(onOpen) {
    Object.assign(this, { onOpen, frame: byId("bracket"), fontPx: FONT_PX.usual, nodes: new Map(), presenting: false });
    byId("zoom-in").addEventListener("click", () => this.zoom(this.fontPx * ZOOM_STEP));
    byId("zoom-out").addEventListener("click", () => this.zoom(this.fontPx / ZOOM_STEP));
    byId("present").addEventListener("click", () => this.present(!this.presenting));
    document.addEventListener("fullscreenchange", () => document.fullscreenElement || this.present(false));
    addEventListener("resize", () => this.presenting && this.fit());
    this.dragToPan();
    this.zoom(FONT_PX.usual);
  }

  show(matches, myName) {
    const first = !this.nodes.size;
    Object.assign(this, { matches, myName });
    if (this.presenting && first) return this.fit();
    this.redraw();
    if (first) this.centreOn(this.mostWanted());
  }

  /** My next match, or else one that is being played, or else the final. */
  mostWanted() {
    const drawn = [...this.matches.values()].filter((match) => this.nodes.has(match.id));
    const open = drawn.filter((match) => ["pending", "ready", "reported", "disputed"].includes(match.state));
    const final = drawn.filter((match) => match.bracket !== "third_place").at(-1);
    return this.nodes.get((open.find((match) => match.sides.includes(this.myName)) ?? open[0] ?? final).id);
  }

  redraw() {
    const parts = layOut(this.matches, this.twoSided);
    const shape = parts.map(({ cards }) => cards.map(({ match, x, y }) => [match.id, match.stage, x, y]));
    draw(this.frame, shape, () => {
      this.nodes.clear();
      return parts.map((part) => this.part(part, parts.length > 1));
    });
    for (const [id, node] of this.nodes) {
      const match = this.matches.get(id);
      draw(node, [match, this.myName], () => this.fill(node, match));
    }
  }

  fill(node, match) {
    const winner = match.winner && t("Winner: %(name)s", { name: match.winner });
    node.className = `match ${match.state}`;
    const flagged = match.walkover || ["reported", "disputed"].includes(match.state);
    return [
      el(match.bracket === "third_place" ? "span.caption" : "span.visually-hidden", stageName(match)),
      el("span.match-number", match.number),
      ...[0, 1].map((side) => sideLine(match, side, this.matches, this.myName)),
      el(flagged ? "span.flag" : "span.visually-hidden", stateName(match)),
      winner && el("span.visually-hidden", winner),
    ];
  }

  part(part, titled) {
    const { width, height } = sizeOf(part);
    const inOrder = [...part.cards].sort((a, b) => a.match.id - b.match.id);
    const cards = inOrder.map(({ match, x, y }) => {
      const node = el("button", { "data-match": match.id, onclick: () => this.onOpen(match.id) });
      this.nodes.set(match.id, node);
      return placed(node, { left: em(x * PITCH.x), top: em(y * PITCH.y) });
    });
    const headed = inOrder.filter(({ match }) => match.bracket !== "third_place");
    const heads = [...new Map(headed.map(({ match, x }) => [x, match]))].map(([x, match]) =>
      placed(el("span", el("span", stageName(match))), { left: em(x * PITCH.x) }),
    );
    return el(
      "div.bracket-part",
      titled && el("h3", el("span", partName(part))),
      el("div.rounds", { "aria-hidden": "true" }, heads),
      placed(el("div.canvas", connectors(part), cards), { width: em(width), height: em(height) }),
    );
  }

  zoom(fontPx) {
    const { frame } = this;
    const next = Math.min(Math.max(fontPx, FONT_PX.least), FONT_PX.most);
    const [left, top] = [frame.scrollLeft, frame.scrollTop].map((offset) => (offset * next) / this.fontPx);
    this.fontPx = next;
    frame.style.fontSize = `${next}px`;
    frame.scrollTo(left, top);
  }

  present(on) {
    const card = byId("bracket-card");
    this.presenting = on;
    card.classList.toggle("presenting", on);
    byId("present").setAttribute("aria-pressed", on);
    if (on) {
      // Without it, as on an iPhone, the card still fills the window.
      document.documentElement.requestFullscreen?.().catch(() => {});
      return this.fit();
    }
    if (document.fullscreenElement) document.exitFullscreen();
    this.twoSided = false;
    this.redraw();
    this.zoom(FONT_PX.usual);
  }

  /** Fills the screen. A large bracket is drawn from both sides when that makes its letters larger. */
  fit() {
    const fontFor = (twoSided) => {
      const sizes = layOut(this.matches, twoSided).map(sizeOf);
      const extra = PART_EXTRA.y + (sizes.length > 1 ? PART_EXTRA.title : 0);
      const width = Math.max(...sizes.map((size) => size.width)) + 4 * PART_EXTRA.x;
      const height = sizes.reduce((sum, size) => sum + size.height + extra, 0);
      return Math.min(this.frame.offsetWidth / width, this.frame.offsetHeight / height);
    };
    this.twoSided = fontFor(true) > fontFor(false) * ZOOM_STEP;
    this.redraw();
    this.zoom(Math.max(fontFor(this.twoSided), FONT_PX.leastFitted));
  }

  centreOn(node) {
    const [card, frame] = [node, this.frame].map((each) => each.getBoundingClientRect());
    this.frame.scrollBy(
      card.left - frame.left - (frame.width - card.width) / 2,
      card.top - frame.top - (frame.height - card.height) / 2,
    );
  }

  /** A finger pans by itself; this does it for a mouse. */
  dragToPan() {
    this.frame.addEventListener("pointermove", (event) => {
      const dragging = event.pointerType === "mouse" && event.buttons === 1 && event.target.closest(".bracket-part");
      if (dragging) this.frame.scrollBy(-event.movementX, -event.movementY);
    });
  }
}
