"""What the players and staff of every game do. A move is (phone, the command's fields), chosen from the replay.

The legal moves come from the game's own chooser. A script adds what no bot would do: mistakes, quarrels and rulings.
"""

from abc import ABC, abstractmethod
from datetime import UTC, datetime
from random import Random

from runtime import game_teams
from runtime.database.transactions import transaction
from runtime.engine.replicas import find_row
from runtime.kinds.registry import KINDS
from runtime.teams import members_of
from scenarios import lifecycle
from scenarios.contract import Bot, Command
from scenarios.refusals import Refusal
from scenarios.state import LIVE, OVER, Role, Status
from tests.simulator.promises import Broken, Promise
from tests.simulator.replay import Replay

REFEREES = (Role.ORGANISER, Role.MODERATOR)
SKILL = 0.75


def say(phone, command, **fields):
    return phone, {"type": command} | fields


def seat_of(game, actor):
    return actor and game.seating.seat_of.get(actor.account)


def runs_it(game, actor, roles=(Role.ORGANISER,)):
    """Staff who play get no more than any player."""
    return actor is not None and not seat_of(game, actor) and (actor.role in roles or actor.account == game.host)


def one_of(setting, values, *chosen):
    """For `Script.modes`: each value of a setting is a mode."""
    return {f"{setting} {value}": value in chosen for value in values}


class Script(ABC):
    kind: str
    players: list  # the phones of those who mean to play, set by `create`
    misplays = 0.25  # the share of moves
    attention = 1  # how many steps of the storm it gets, beside the other games
    on_camp_protocol = False

    def __init__(self, rng, people, secrets, smena):
        self.rng, self.people, self._secrets = rng, people, secrets
        self.organiser, self._clock = people.organiser, smena.clock
        self.replay = Replay(self.create(smena), self.kind, people.login)

    @abstractmethod
    def create(self, smena):
        """Returns the game's id."""

    def misplay(self, game):
        """In a running game, or in one that has just ended."""
        return

    def misplay_before_start(self, game):
        return

    def errand(self, game, smena):
        """What reaches a game from a page and not as a client's command. By default, a player changes teams."""
        if not KINDS[self.kind].takes_teams:
            return
        teams = [row.team for row in game_teams.rows_of(find_row(self.replay.id))]
        members = members_of([team.id for team in teams])
        if spare := [account for accounts in members.values() for account in accounts[1:]]:
            team, mover = self.rng.choice(teams), self.rng.choice(spare)
            with transaction():
                smena.teams.set_members(team, list(dict.fromkeys(each.id for each in (*members[team.id], mover))))
            smena.teams.changed()

    def modes(self, game):
        """Every format and option that a run must reach, and whether this game had it."""
        return {}

    def has_seen(self, event_type):
        return any(isinstance(event, event_type) for event in self.replay.events)

    def is_ready(self, game):
        return len(game.seating.seat_of) >= len(self.players) - 1

    def swaps(self, game):
        """(a patch that changes one secret in the state, the accounts that may notice)."""
        return ()

    def own_tables(self, game):
        """(a table that the kind writes beside the journal, its rows, the rows that it should have)."""
        return ()

    def chores(self, game):
        """The moves without which the game would wait for ever."""
        if game.status is Status.DEVELOP:
            yield self.set_status(Status.WAITING_ACTIVE)
        if game.paused_at is not None:
            yield say(self.organiser, "resume")
        if game.status is Status.WAITING_ACTIVE and game.timed_start is None:
            yield self.set_status(Status.ACTIVE)
            if game.status is Status.WAITING_ACTIVE:  # refused: too few came
                yield self.set_status(Status.CANCELLED)

    def next_move(self, game):
        rng = self.rng
        if game.status is Status.DEVELOP:
            return self.set_status(Status.WAITING_ACTIVE)
        if game.paused_at is not None and self.chance(0.4):
            return say(self.organiser, "resume")
        if self.chance(0.15 if game.freeze else 0.08):
            phone, fields = self.interfere(game)
            return self.anyone_but_mostly(phone), fields
        if game.status is Status.WAITING_ACTIVE:
            starts = self.is_ready(game) and self.chance(0.3 if game.timed_start is None else 0.03)
            return self.set_status(Status.ACTIVE) if starts else self._move(game, self.misplay_before_start)
        if game.status in OVER and self.chance(0.05):
            return self.set_status(rng.choice(LIVE), reset=True)
        move = self._move(game, self.misplay) if game.status is Status.ACTIVE or self.chance(0.3) else None
        return move and (self.anyone_but_mostly(move[0]), move[1])

    def _move(self, game, misplay):
        if self.chance(self.misplays):
            return misplay(game)
        return self.legal_move(game) or (misplay(game) if self.chance(0.5) else None)

    def legal_move(self, game):
        """The rules must accept it as the game stands, whatever staff have done to it."""
        scenario, now, login = self.replay.scenario, self._clock(), self.people.login
        for phone in self.rng.sample([*self.players, None], len(self.players) + 1):
            bot = Bot(phone and phone.actor.account, login, SKILL)
            if body := lifecycle.choose_move(scenario, game, bot, now, self.rng):
                phone = phone or self.organiser
                try:
                    lifecycle.decide(scenario, game, Command(body, phone.actor, login), now, Random(0))
                except Refusal as refusal:
                    raise Broken(Promise.ERRORS, f"A bot was offered {body!r}, which is {refusal.code}") from None
                return phone, body.model_dump(mode="json", exclude_none=True)
        return None

    def interfere(self, game):
        """What staff may do to any game at any time."""
        if self.chance(0.1):
            return self.set_status(self.rng.choice(list(Status)), reset=self.chance(0.7))
        if self.chance(0.3):
            reveal = say(self.organiser, "reveal", from_place=self.rng.choice((None, 2, 3)))
            return reveal if game.freeze else say(self.organiser, "freeze")
        return self.rng.choice((say(self.organiser, "pause"), say(self.organiser, "message", text="Tea is at five")))

    def set_status(self, status, **fields):
        return say(self.organiser, "set_status", status=status.value, **fields)

    def chance(self, probability):
        return self.rng.random() < probability

    def anyone_but_mostly(self, phone):
        return self.rng.choice(self.people.signed_in) if self.chance(0.05) else phone

    def cast(self, least, most):
        """Now and then the moderator plays too."""
        pool = [*self.people.players, *([self.people.moderator] if self.chance(0.3) else [])]
        return self.rng.sample(pool, self.rng.randint(least, most))

    def secret(self, may_know):
        """A marked word, which only those whom `may_know(game, actor, word)` allows may be sent."""
        return self._secrets.mint(lambda actor, word: may_know(self.replay.game, actor, word))

    def from_file(self, smena, author=None, **file):
        if self.chance(0.5):
            starts_at = smena.clock() // 1000 + self.rng.randint(5, 30)
            file["starts_at"] = datetime.fromtimestamp(starts_at, UTC).isoformat()
        return smena.games.create({"kind": self.kind, "title": self.kind} | file, (author or self.organiser).actor)
