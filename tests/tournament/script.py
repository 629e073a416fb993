"""How the simulator sets the game up, what it gets wrong on purpose, and what is secret."""

from typing import get_args
from unittest.mock import patch

from models import Game
from runtime.database.transactions import connection, transaction
from scenarios.state import Status
from scenarios.tournament import keeping_out, ties
from scenarios.tournament.advancing import Advance
from scenarios.tournament.draw_list import draw_list
from scenarios.tournament.events import Position
from scenarios.tournament.formats.progress import Playoff
from scenarios.tournament.formats.registry import FORMATS
from scenarios.tournament.setup import Seeding
from tests.simulator.script import REFEREES, Script, one_of, runs_it, say, seat_of
from tests.tournament import club_script
from tests.tournament.room_script import misplay_in_room, read_rooms, room_settings

NAMES = ("Owls", "Foxes", "Wolves", "Hares")


def takes_part(game, actor, _word):
    seat = seat_of(game, actor)
    return seat not in game.play.queue if seat else runs_it(game, actor, REFEREES)


def referees(game, actor, _word):
    return runs_it(game, actor, REFEREES)


def is_about(name, name_of):
    def may_know(game, actor, word):
        seat = seat_of(game, actor)
        return (seat and name_of(game, seat) == name) or referees(game, actor, word)

    return may_know


def plays_in(match_id):
    def may_know(game, actor, word):
        seat = seat_of(game, actor)
        return seat in game.play.matches[match_id].position.sides if seat else referees(game, actor, word)

    return may_know


class TournamentScript(Script):
    kind = "tournament"
    misplays = 0.55
    attention = 3

    def create(self, smena):
        rng, self.players = self.rng, self.cast(3, 8)
        self._host = rng.choice((self.organiser, self.people.players[0]))
        self._waits_for_clock = self.chance(0.1)  # an unopposed report takes 15 minutes of ticks
        settings = {
            "format": rng.choice(list(FORMATS)),
            "matches": 2,
            "seeding": rng.choice(get_args(Seeding)),
            "legs": rng.choice((1, 1, 2)) if len(self.players) < 6 else 1,
            "best_of": rng.choice((1, 1, 3)),
            "rounds": rng.choice((None, None, 2)),
            "third_place": self.chance(0.5),
            "auto_confirm": self.chance(0.5),
            "team_size": rng.choice((1, 2)),
            "check_in": self.chance(0.3),
            "match_minutes": 20 if len(self.players) % 2 else None,
            "venues": ["Pitch", "Hall"][: len(self.players) % 3],
            "draws": self.chance(0.6),
            "playoff": rng.choice(get_args(Playoff)),
            "tiebreaks": rng.sample(("head_to_head", "difference", "scored"), rng.choice((0, 0, 1, 3))),
        }
        settings |= room_settings(rng) if self.chance(0.5) else {}
        settings |= club_script.entry_settings(rng, settings["team_size"])
        self._clubs = club_script.found_clubs(smena, self.players) if settings["team_size"] > 1 else {}
        self._club_has_changed = False
        entrants = [{"name": name} for name in NAMES[: rng.choice((0, 0, 2))]]
        return self.from_file(smena, self._host, entrants=entrants, room_id=self.secret(takes_part), settings=settings)

    def modes(self, game):
        play, setup = game.play, game.play.setup
        return {
            **one_of("format", FORMATS, setup.format),
            **one_of("seeding", get_args(Seeding), setup.seeding),
            "a player hosts": self._host is not self.organiser,
            "check-in": setup.check_in,
            "a timetable": setup.match_minutes,
            "online rooms": play.meetings.by_match and setup.has_match_room,
            "lasting teams": any(entrant.club for entrant in play.entrants.values()),
            "a lasting team changed": self._club_has_changed,
        }

    def errand(self, game, smena):
        if self._clubs:
            entered = {entrant.club for entrant in game.play.entrants.values()}
            self._club_has_changed |= club_script.change_club(self, smena, self._clubs) in entered

    def next_move(self, game):
        """Lasting teams enter first, or their members would all have joined alone."""
        is_early = game.status is Status.WAITING_ACTIVE and len(game.seating.seat_of) < 2
        if self._clubs and is_early and self.chance(0.7):
            return club_script.choose_line_up(self.rng, self._clubs)
        return super().next_move(game)

    def is_ready(self, game):
        present = len(game.play.entrants) - len(draw_list(game).dropped)
        return present >= 2 and len(game.seating.seat_of) >= len(self.players) - 2

    def misplay_before_start(self, game):
        rng, play, player = self.rng, game.play, self.rng.choice(self.players)
        if self.chance(0.15):
            return self._edit_list(game)
        if self.chance(0.04):
            return self._rewrite()
        if play.kept_out and self.chance(0.5):
            return say(self._host, "let_back", entrant=rng.choice(keeping_out.names(play, self.people.login)))
        if self._clubs and self.chance(0.4):
            return club_script.choose_line_up(rng, self._clubs)
        if not seat_of(game, player.actor):
            if (
                play.setup.team_size > 1
                and any(each.invitation for each in play.entrants.values())
                and self.chance(0.7)
            ):
                return say(
                    player,
                    "join",
                    invitation=rng.choice([each.invitation for each in play.entrants.values() if each.invitation]),
                )
            return say(player, "join", team=rng.choice((None, f"Team of {player.login}")))
        entrant = self._name(game, seat_of(game, player.actor))
        if play.setup.check_in and self.chance(0.3):
            present = (say(player, "check_in"), say(self._host, "mark_present", entrant=entrant))
            return rng.choice(present) if play.check_in_open else say(self._host, "open_check_in")
        if self.chance(0.3):
            leaving = (
                say(player, "withdraw"),
                say(self._host, "remove_entrant", entrant=entrant, keep_out=self.chance(0.6)),
            )
            captain = self.people.by_account[play.entrants[seat_of(game, player.actor)].leader]
            return rng.choice((*leaving, say(captain, "withdraw", player=player.login)))
        seeding = say(self._host, "seed", entrant=entrant, seed=rng.randint(1, 4))
        return rng.choice((seeding, say(self._host, "set_room", room_id=self.secret(takes_part))))

    def misplay(self, game):
        read_rooms(self, game, self._secrets)
        if (tied := ties.waiting(game)) and self.chance(0.5):
            return self._settle(game, tied[0])
        if self.chance(0.6 if game.play.setup.has_match_room else 0.03):
            return misplay_in_room(self, game, self.rng.choice((self.organiser, self.people.moderator, self._host)))
        if self._clubs and self.chance(0.15):
            return club_script.substitute(self, game, self.rng.choice((self.people.moderator, self._host)))
        return self._misplay_result(game)

    def _misplay_result(self, game):
        """A report that may be disputed, a room, or a ruling."""
        rng, matches = self.rng, game.play.matches.values()
        referee = rng.choice((self.organiser, self.people.moderator, self._host))
        ready = [match for match in matches if match.position.state == "ready"]
        if (ruled := [match for match in matches if match.position.ruled]) and self.chance(0.15 if ready else 0.3):
            return self._correct(game, referee, rng.choice(ruled))
        if game.play.disqualified and self.chance(0.2):
            return self._reinstate(game, referee, min(game.play.disqualified))
        if game.play.referrals and self.chance(0.4):
            return say(referee, "decline_referral", match=min(game.play.referrals))
        if self.chance(0.1):
            return self._edit_list(game) if self.chance(0.7) else self._rewrite()
        if self.chance(0.25 if game.play.setup.match_minutes else 0.08):
            return self._retime(referee)
        if game.play.format.pairs_by_round and self.chance(0.15):
            player = rng.choice(self.players)
            return rng.choice((say(player, "withdraw"), say(player, "join"), say(player, "join", team=player.login)))
        if not ready:
            return None
        match = rng.choice(ready)
        sides = match.position.sides
        player = self.people.by_account[
            rng.choice(game.seating.accounts_at.get(rng.choice(sides), [self._host.actor.account]))
        ]
        result = {"match": match.id, "winner": self._name(game, sides[0] if self.chance(0.6) else rng.choice(sides))}
        about_winner = is_about(result["winner"], self._name)
        played = result | self._level(game, match, result["winner"]) if len(sides) == 2 and self.chance(0.4) else result
        dropout = {"entrant": result["winner"], "strike_out": game.play.layout == "table" and self.chance(0.5)}
        moves = {
            "report": (player, played),
            "confirm": (referee, played),
            "set_room": (player, {"match": match.id, "room_id": self.secret(plays_in(match.id))}),
            "no_show": (referee, result | rng.choice(({}, {"winner": None}))),
            "disqualify": (referee, dropout | {"reason": self.secret(about_winner)}),
            "refer": (referee, played),
        }
        if match.is_battle or (game.play.layout == "crowd" and self.chance(0.5)):
            moves["confirm"] = referee, {"match": match.id, "results": self._finishes(game, match)}
        if match.is_battle:
            moves["report"] = (
                player,
                {"match": match.id, "place": rng.randint(1, len(sides)), "kills": rng.randint(0, 3)},
            )
        [command] = rng.choices(list(moves), (4, 4, 2, 1, 1, 2))
        return say(moves[command][0], command, **moves[command][1])

    def _level(self, game, match, winner):
        if game.play.may_draw(match):
            return {"winner": None, "draw": True, "score": [1, 1]}
        return {"score": [1, 1], "shootout": [3 + (self._name(game, seat) == winner) for seat in match.position.sides]}

    def _finishes(self, game, match):
        """Some may be absent."""
        sides = match.position.sides
        present = self.rng.sample(sides, self.rng.randint(1, len(sides)))
        return [
            {"entrant": self._name(game, seat), "place": place, "kills": self.rng.randint(0, 3) * match.is_battle}
            for place, seat in enumerate(present, start=1)
        ]

    def _rewrite(self):
        field = self.rng.choice(("description", "prize", "rules"))
        return say(self.organiser, "set_texts", **{field: self.rng.choice(("", "Be on time"))})

    def _retime(self, referee):
        rng = self.rng
        move = {"number": rng.randint(1, 6), "time": f"{rng.randint(10, 23)}:10", "make_room": self.chance(0.7)}
        afresh = say(self._host, "set_timetable", match_minutes=rng.choice((None, 5, 5)), venues=["Table 1-2"])
        return rng.choice((say(referee, "move_match", **move), say(referee, "delay", minutes=10), afresh))

    def _edit_list(self, game):
        """After the start, an added name is a latecomer."""
        name, named = self.rng.choice(NAMES), [each.team for each in game.play.entrants.values() if each.by_staff]
        moves = [say(self._host, "add_entrant", name=name), say(self._host, "add_entrants", pasted=f"1. {name}")]
        if named:
            entrant = self.rng.choice(named)
            moves += [say(self._host, "rename_entrant", entrant=entrant, name=name)]
            moves += [say(self._host, each, entrant=entrant) for each in ("remove_entrant", "mark_present")]
        return self.rng.choice(moves)

    def _correct(self, game, referee, match):
        if match.is_battle:
            return say(referee, "correct", match=match.id, results=self._finishes(game, match), reason="Misread")
        winner = self.rng.choice(match.position.sides)
        position = Position(sides=match.position.sides, state="confirmed", winner=winner)
        void = Advance(game.play).settle(match.id, position).voided
        return say(referee, "correct", match=match.id, winner=self._name(game, winner), reason="Misread", void=void)

    def _settle(self, game, tie):
        return say(self.organiser, "settle_tie", entrants=[self._name(game, seat) for seat in tie.seats[::-1]])

    def _reinstate(self, game, referee, seat):
        return say(referee, "reinstate", entrant=self._name(game, seat), reason="Forgiven")

    def _name(self, game, seat):
        return game.play.name(seat, self.people.login)

    def chores(self, game):
        yield from super().chores(game)
        if game.status is Status.DEVELOP:  # refused: names that were added to the draft leave too little room
            self._raise_limit()
        for tie in ties.waiting(game):
            yield self._settle(game, tie)
        for match_id in list(game.play.meetings.taken):
            yield say(self.organiser, "take_match", match=match_id, take_over=True)
        for match in list(game.play.matches.values()):
            needs_referee = match.confirms_at is None or not self._waits_for_clock
            if game.status is Status.ACTIVE and match.position.state == "ready" and needs_referee:
                winner = next(seat for seat in match.position.sides if seat not in game.play.disqualified)
                name = self._name(game, winner)
                result = {"results": [{"entrant": name, "place": 1}]} if match.is_battle else {"winner": name}
                yield say(self.organiser, "confirm", match=match.id, **result)

    def _raise_limit(self):
        """As the organiser would, in the draft's form."""
        with connection(), transaction():
            row = Game.get_by_id(self.replay.id)
            Game.update(settings=row.settings | {"max_entrants": 16}).where(Game.id == row.id).execute()

    def own_tables(self, game):
        return [club_script.entries_table(self.replay.id, game)]

    def swaps(self, game):
        for seat, entrant in game.play.entrants.items():
            if entrant.invitation:
                yield patch.object(entrant, "invitation", "swapped"), game.seating.accounts_at[seat]


SCRIPT = TournamentScript
