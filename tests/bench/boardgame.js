// The duel of scenarios/duel/rules.py on boardgame.io, with its default store in memory. It prints its port.
import { ActivePlayers, INVALID_MOVE } from "boardgame.io/dist/cjs/core.js";
import { Origins, Server } from "boardgame.io/dist/cjs/server.js";

const TURNS = 5;
const HIGHEST = 20;
const PLAYERS = ["0", "1"];

const opponentOf = (player) => (player === "0" ? "1" : "0");

function outcomes(score) {
  const lead = score("0") - score("1");
  if (lead === 0) return { 0: "draw", 1: "draw" };
  return lead > 0 ? { 0: "won", 1: "lost" } : { 0: "lost", 1: "won" };
}

function guess({ G, ctx, playerID, random, events }, turn, value) {
  if (turn !== ctx.turn || !Number.isInteger(value) || value < 1 || value > HIGHEST) return INVALID_MOVE;
  G.guesses[playerID] = value;
  if (!PLAYERS.every((player) => player in G.guesses)) return;
  const number = random.Die(HIGHEST);
  const guesses = { ...G.guesses };
  G.history.push({ turn, number, guesses, outcomes: outcomes((player) => -Math.abs(guesses[player] - number)) });
  G.guesses = {};
  events.endTurn();
}

const duel = {
  name: "duel",
  disableUndo: true,
  setup: () => ({ guesses: {}, history: [] }),
  turn: { activePlayers: ActivePlayers.ALL_ONCE },
  // Both guess at once, so the second guess names a state that the first has replaced.
  moves: { guess: { move: guess, client: false, redact: true, ignoreStaleStateID: true } },
  endIf: ({ G }) => {
    if (G.history.length < TURNS) return;
    return outcomes((player) => G.history.filter((turn) => turn.outcomes[player] === "won").length);
  },
  playerView: ({ G, playerID }) => ({
    guess: G.guesses[playerID] ?? null,
    history: G.history.map(({ turn, number, guesses, outcomes }) => ({
      turn,
      number,
      mine: guesses[playerID],
      theirs: guesses[opponentOf(playerID)],
      result: outcomes[playerID],
    })),
  }),
};

const server = Server({ games: [duel], origins: [Origins.LOCALHOST] });
// `port` goes to Node's `listen` as it is.
const { appServer } = await server.run({ port: { host: "127.0.0.1", port: 0, backlog: 4096 } });
console.log(appServer.address().port);
