// The bracket's matches, kept current. A view brings the latest changes; whatever else is missing is fetched.
const RETRY_MS = 3000;

/** Resolves to the reply of one of a game's routes, or to null when there is none. */
export async function read(gameId, path) {
  const response = await fetch(`/api/v1/games/${gameId}/${path}`).catch(() => null);
  return response?.ok ? response.json().catch(() => null) : null;
}

/** Calls `onChange` with a Map of matches by id, whenever one of them has changed. */
export function followMatches(game, onChange) {
  let known = { drawn_at: null, revision: 0, matches: new Map() };
  let fetching = false;

  function take({ drawn_at, since, revision, matches }) {
    const all = since === null ? new Map() : known.matches;
    for (const match of matches) all.set(match.id, match);
    known = { drawn_at, revision, matches: all, seq: game.view.seq };
    onChange(all);
  }

  async function catchUp() {
    if (fetching) return;
    const latest = game.view.public.bracket ?? { drawn_at: null, revision: 0 };
    // A lower `seq` means that a backup was restored.
    const sameDraw = latest.drawn_at === known.drawn_at && !(game.view.seq < known.seq);
    if (sameDraw && latest.revision <= known.revision) return;
    if (!latest.drawn_at) return take({ ...latest, since: null, matches: [] });
    if (sameDraw && latest.since <= known.revision) return take(latest);
    fetching = true;
    const reply = await read(game.view.game, sameDraw ? `matches?since=${known.revision}` : "matches");
    fetching = false;
    const usable = reply?.drawn_at === latest.drawn_at && reply.revision >= latest.revision;
    if (usable) take(reply);
    setTimeout(catchUp, usable ? 0 : RETRY_MS);
  }

  game.on("change", catchUp);
}
