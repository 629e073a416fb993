"""Checks all that leaves the server, and all that it keeps, against the committed journal."""

from dataclasses import replace
from math import inf

from scenarios import views
from scenarios.state import Status
from tests.simulator.ledger import Ledger
from tests.simulator.people import PARTS
from tests.simulator.promises import Broken, Promise, require_equal
from tests.simulator.replay import read_journal


class Judge:
    """`database` is a connection of its own, which sees only what has been committed."""

    def __init__(self, database, replays):
        self.ledger = Ledger()
        self.journal = []
        self._database = database
        self._replays = {replay.id: replay for replay in replays}

    def read_on(self):
        for entry in read_journal(self._database, after=self.journal[-1].id if self.journal else 0):
            self.journal.append(entry)
            self.ledger.record(entry)
            self._replays[entry.game_id].unread.append(entry)

    def catch_up(self, last_entry=inf):
        for replay in self._replays.values():
            replay.advance(replay.seq + sum(entry.id <= last_entry for entry in replay.unread))

    def turn_to(self, phone, view):
        """Brings the replay to the moment that `view` was sent."""
        replay = self._replays[view["game"]]
        replay.advance(view["seq"])
        require_equal(Promise.VIEWS, f"The seq of {replay.name} sent to {phone.login}", view["seq"], replay.seq)

    def check_view(self, phone, view):
        replay = self._replays[view["game"]]
        heading = views.heading(replay.game, view["now"])
        if replay.game.status is Status.DEVELOP:
            heading = {"status": heading["status"]}  # the rest of a draft's heading is not in the journal
        expected = heading | {part: replay.part(part, phone.actor, view["now"]) for part in PARTS if part in view}
        what = f"The view of {replay.name} sent to {phone.login} at seq {replay.seq}"
        require_equal(Promise.VIEWS, what, {key: view[key] for key in expected}, expected)

    def check_screen(self, phone, replay):
        """A phone that has lost nothing since it last watched shows the present state, with no need to ask again."""
        if replay.id not in phone.missed:
            for part, view in phone.screens.get(replay.id, {}).items():
                what = f"At seq {replay.seq} of {replay.name}, `{part}` on {phone.login}'s phone (seq {view['seq']})"
                require_equal(Promise.VIEWS, what, view[part], replay.part(part, phone.actor, view["now"]))

    def check_nothing_overdue(self, now):
        for replay in self._replays.values():
            if (due_at := replay.due_at) is not None and due_at <= now:
                raise Broken(Promise.CLOCKS, f"The scheduler left a deadline of {replay.name}, {now - due_at} ms old")

    def check_state(self, replay, live):
        game = replay.game
        if game.status is Status.DEVELOP:
            game = replace(game, **{key: getattr(live.game, key) for key in ("title", "timezone", "starts_at", "host")})
        require_equal(Promise.REPLAY, f"The live seq of {replay.name}", live.seq, replay.seq)
        require_equal(Promise.REPLAY, f"The live state of {replay.name}", live.game, game)

    def check_tables(self, script):
        """The tables that are written beside the journal. A pass is in none of them, and practice has no results."""
        replay = script.replay
        game = replay.game
        has_results = game.status is Status.FINISHED and not (game.freeze or game.practice)
        placings = replay.scenario.results(game) if has_results else ()
        players = {side.seat: side.accounts for side in replay.scenario.sides(game)} | game.seating.accounts_at
        worst_first = sorted(placings, key=lambda placing: -placing.place)
        best = {account: placing for placing in worst_first for account in players.get(placing.seat, ())}
        people = sorted(account for account, phone in script.people.by_account.items() if not phone.actor.only_game)
        found = {
            "game": self._rows("seq, status, paused, due_at", "game", replay, key="id"),
            "entrants": self._rows("account_id", "entrant", replay),
            "results": self._rows("account_id, place, score", "result", replay),
        }
        expected = {
            "game": [(replay.seq, game.status, game.paused_at is not None, replay.due_at)],
            "entrants": [(account,) for account in people if account in game.seating.seat_of],
            "results": [(account, best[account].place, best[account].score) for account in people if account in best],
        }
        require_equal(Promise.REPLAY, f"The tables of {replay.name}", found, expected)
        self._check_sides(replay)
        for table, found, expected in script.own_tables(game):
            require_equal(Promise.REPLAY, f"The {table} of {replay.name}", found, expected)

    def _check_sides(self, replay):
        """A game that a correction has reopened keeps the rows of its earlier finish, none of them final."""
        game, scenario = replay.game, replay.scenario
        found, expected = self._rows("seat, name, place, score, final", "side", replay), []
        if game.status is Status.FINISHED and not game.practice:
            names, final = {side.seat: side.name for side in scenario.sides(game)}, not game.freeze
            expected = sorted((p.seat, names[p.seat], p.place, p.score, final) for p in scenario.results(game))
        elif replay.finished_run == game.run and not game.practice:
            expected = [(*row[:-1], False) for row in found]
        require_equal(Promise.REPLAY, f"The sides of {replay.name}", found, expected)

    def _rows(self, columns, table, replay, key="game_id"):
        return list(self._database.execute_sql(f"SELECT {columns} FROM {table} WHERE {key} = {replay.id} ORDER BY 1"))

    def check_journal_unchanged(self):
        require_equal(Promise.COMMANDS, "The journal, read again", read_journal(self._database), self.journal)
