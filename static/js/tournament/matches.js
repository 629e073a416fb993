// The bracket's matches, kept current. A view brings the latest changes; whatever else is missing is fetched.
const RETRY_MS = 3000;
const ALL = "all";

/** Resolves to the reply of one of a game's routes, or to null when there is none. */
export async function read(gameId, path) {
  const response = await fetch(`/api/v1/games/${gameId}/${path}`).catch(() => null);
  return response?.ok ? response.json().catch(() => null) : null;
}

/**
 * Calls `onChange` with a Map of matches by id and whether that is all of them, whenever one has changed. While
 * `wantsAll()` is false only the player's next match is fetched. Call the returned function when that has changed.
 */
export function followMatches(game, wantsAll, onChange) {
  let known = { drawn_at: null, revision: 0, matches: new Map() };
  let fetching = false;

  /** A match's id, ALL, or undefined for none. A crowd's match is as large as a bracket. */
  function wantedScope() {
    if (wantsAll()) return ALL;
    return game.view.public.layout === "crowd" ? undefined : game.view.me?.match?.id;
  }

  function take({ drawn_at, since, revision, matches, removed = [] }, scope) {
    const all = since === null ? new Map() : known.matches;
    for (const match of matches) if (scope === ALL || scope === match.id) all.set(match.id, match);
    for (const id of removed) all.delete(id);
    known = { drawn_at, revision, matches: all, seq: game.view.seq, scope };
    onChange(all, scope === ALL);
  }

  async function fetchMatches(scope, latest, continues) {
    if (scope === ALL) return read(game.view.game, continues ? `matches?since=${known.revision}` : "matches");
    const own = scope && (await read(game.view.game, `matches/${scope}`));
    return own === null ? null : { ...latest, since: null, matches: own ? [own] : [] };
  }

  async function catchUp() {
    if (fetching) return;
    const [latest, scope] = [game.view.public.bracket ?? { drawn_at: null, revision: 0 }, wantedScope()];
    // A lower `seq` means that a backup was restored.
    const continues = latest.drawn_at === known.drawn_at && scope === known.scope && !(game.view.seq < known.seq);
    if (continues && latest.revision <= known.revision) return;
    if (!latest.drawn_at) return take({ ...latest, since: null, matches: [] }, scope);
    if (continues && latest.since <= known.revision) return take(latest, scope);
    fetching = true;
    const reply = await fetchMatches(scope, latest, continues);
    fetching = false;
    const usable = reply?.drawn_at === latest.drawn_at && reply.revision >= latest.revision;
    if (usable) take(reply, scope);
    setTimeout(catchUp, usable ? 0 : RETRY_MS);
  }

  game.on("change", catchUp);
  return catchUp;
}
