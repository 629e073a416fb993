// Where each match of a bracket goes, in columns and rows. Nothing here touches the page.
const THIRD_PLACE_DROP = 1.5;
// From the fourth column on, a match fits between the two that feed it, so a tight layout lets columns overlap.
const FIRST_OVERLAPPING = 3;

const isDrawn = (match) => match.number !== null && !(match.stage === "reset" && match.state === "skipped");
const roundOf = (match) => `${match.bracket}:${match.round}`;

/** A list of parts, each {bracket, cards: [{match, x, y}], links: [[card, card]], columns, rows}. */
export function layOut(matches, twoSided = false) {
  const drawn = [...matches.values()].filter(isDrawn);
  if (drawn[0].bracket === "group") return [measured(group(drawn))];
  const lower = drawn.filter((match) => match.bracket === "losers");
  const upper = drawn.filter((match) => match.bracket !== "losers");
  if (lower.length) return [tree(upper), tree(lower)].map(measured);
  return [measured(tree(upper, twoSided))];
}

function measured(part) {
  const furthest = (axis) => Math.max(...part.cards.map((card) => card[axis]));
  return { ...part, bracket: part.cards[0].match.bracket, columns: furthest("x") + 1, rows: furthest("y") + 1 };
}

function group(matches) {
  const filled = [];
  const cards = matches.map((match) => {
    filled[match.round] = (filled[match.round] ?? -1) + 1;
    return { match, x: match.round - 1, y: filled[match.round] };
  });
  return { cards, links: [] };
}

function tree(matches, twoSided) {
  const third = matches.find((match) => match.bracket === "third_place");
  const byId = new Map(matches.filter((match) => match !== third).map((match) => [match.id, match]));
  const rounds = [...new Set([...byId.values()].map(roundOf))];
  const feeders = (match) =>
    match.origins.filter((origin) => origin?.take === "winner" && byId.has(origin.match)).map((o) => byId.get(o.match));
  const [cards, links] = [[], []];
  let freeRow = 0;

  function join(match, x, children) {
    const y = children.length ? (children[0].y + children.at(-1).y) / 2 : freeRow++;
    const card = { match, x, y };
    cards.push(card);
    links.push(...children.map((child) => [child, card]));
    return card;
  }

  function place(match, columnAt) {
    const children = feeders(match).map((feeder) => place(feeder, columnAt));
    return join(match, columnAt(rounds.indexOf(roundOf(match))), children);
  }

  const final = [...byId.values()].at(-1);
  const halves = feeders(final);
  let root;
  if (twoSided && halves.length === 2) {
    const tight = (round) => round - Math.max(0, round - FIRST_OVERLAPPING + 1) / 2;
    const middle = tight(rounds.length - 2) + 1;
    const left = place(halves[0], tight);
    freeRow = 0;
    root = join(final, middle, [left, place(halves[1], (round) => 2 * middle - tight(round))]);
  } else {
    root = place(final, (round) => round);
  }
  if (third) cards.push({ match: third, x: root.x, y: root.y + THIRD_PLACE_DROP });
  return { cards, links };
}
