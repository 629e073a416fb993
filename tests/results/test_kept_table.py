"""The kept table always equals one that is worked out afresh, and only what has changed is read again."""

import shutil
from contextlib import closing, suppress
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from models import Account, Game, RosterEntry, Shift, ShiftAward, Team
from runtime.database.transactions import transaction
from runtime.erasure.carrying_out import erase_person
from runtime.shifts.divisions import set_divisions
from runtime.shifts.enrolment import move, take_off_roster
from runtime.standings import awards
from runtime.standings.moving import move_game
from runtime.standings.outcomes import Outcomes
from runtime.standings.shift import KeptTable, standings_of
from scenarios.refusals import Refusal
from tests.results import camp, week
from tests.support.site import Site


def plain(standings):
    return (
        [game and (game.id, game.title) for game in standings.columns],
        [(line.place, line.who, line.total, list(line.awards), line.division) for line in standings.teams],
        [(line.place, line.who.login, line.who.name, line.total, list(line.awards)) for line in standings.players],
        standings.team_of,
        standings.given,
    )


class Week:
    """Each step is something that may change the table. It picks what it acts on by a number, and may be refused."""

    def __init__(self, site):
        self.site, self.boss, self.names = site, site.organiser, (f"Name {number}" for number in count())
        self.phones = [site.account(login) for login in ("ann", "cat", "eve")]
        week.enrol(self.boss)
        self.shift = Shift.get()
        marks = dict(zip(week.TEAMS, (4, 3, 2.5, 1), strict=True))
        week.played(self.boss, marks)
        week.count(self.boss, week.mark(self.boss, week.contest(self.boss, settings={"preset": "daily"}), marks))
        mixed = week.contest(self.boss, people=["ann", "cat"], teams=[{"name": "eve"}, {"name": "Guests"}])
        week.mark(self.boss, mixed, {"ann": 1, "cat": 2, "eve": 3, "Guests": 4})
        self.boss.set_status(week.count(self.boss, mixed, running=True), "FINISHED")
        self.games = Game.select().where(Game.kind == "judged")
        with transaction():
            self.other = Shift.create(name="Other", created_at=0, ends_at=1)
            Shift.update(duels_counted=True).execute()

    def pick(self, rows, number):
        listed = list(rows.order_by(rows.model.id))
        if not listed:
            raise LookupError
        return listed[number % len(listed)]

    def team(self, number):
        return self.pick(Team.select().where(Team.shift == self.shift, Team.only_for.is_null()), number)

    def person(self, number):
        return self.pick(Account.select().join(RosterEntry), number)

    def send(self, number, command, **fields):
        self.boss.attempt(self.pick(self.games, number).id, command, **fields)

    def mark(self, n):
        team = (*week.TEAMS, "ann", "eve")[n % 6]
        self.send(n // 6, "mark", station=1, team=team, value=n / 4 if n % 5 else None, reason="Recounted")

    def finish(self, n):
        self.send(n, "set_status", status="FINISHED")

    def reset(self, n):
        self.send(n, "set_status", status="DEVELOP", reset=True)
        for status in ("WAITING_ACTIVE", "ACTIVE"):
            self.send(n, "set_status", status=status)

    def freeze(self, n):
        self.send(n // 2, "freeze" if n % 2 else "reveal")

    def recount(self, n):
        choice = {"counted": n % 4 > 0, "by": "score" if n % 2 else "places", "weight": n / 4, "running": n % 5 > 0}
        self.boss.call("PUT", f"games/{self.pick(self.games, n).id}/counting", choice)

    def duel(self, n):
        winner, loser = self.phones[n % 3], self.phones[(n + 1) % 3]
        if all(phone.call("GET", "me")[0] == 200 for phone in (winner, loser)):
            loser.send(camp.duel(winner, loser), "leave")

    def move_game_away_and_back(self, n):
        game = self.pick(self.games, n).id
        for shift in (self.other, self.shift)[: 2 if n % 4 else 1]:
            move_game(self.site.smena.engine, game, shift)

    def delete_game(self, n):
        self.site.smena.engine.delete(self.pick(self.games, n).id)

    def erase(self, n):
        erase_person(self.site.smena, self.person(n))

    def award(self, n):
        awards.give(self.shift, self.team(n) if n % 2 else self.person(n), n - 10 or 1, "Why", actor=1, now=n)

    def take_back(self, n):
        awards.take_back(self.pick(ShiftAward.select(), n), actor=1, now=n)

    # These write to the tables and tell nobody, as another worker's changes may reach this one.

    def edit_scale(self, n):
        Shift.update(place_points=[n + 5, n, 1], duels_counted=n % 3 > 0).execute()

    def edit_title(self, n):
        Game.update(title=next(self.names)).where(Game.id == self.pick(self.games, n).id).execute()

    def edit_division(self, n):
        set_divisions(self.shift, {self.team(n).id: ("", "A", "B")[n % 3], self.team(n + 1).id: "A"})

    def edit_team_name(self, n):
        Team.update(name=next(self.names) if n % 3 else "Guests").where(Team.id == self.team(n).id).execute()

    def edit_team_away(self, n):
        self.team(n).delete_instance()

    def edit_membership(self, n):
        move(self.shift, [self.person(n).id], self.team(n // 3))

    def edit_roster(self, n):
        take_off_roster(self.shift, [self.person(n).id])

    def edit_name(self, n):
        Account.update(name=next(self.names)).where(Account.id == self.person(n).id).execute()

    def take(self, step, number):
        with suppress(Refusal, LookupError):
            if step.startswith("edit_"):
                with transaction():
                    getattr(self, step)(number)
            else:
                getattr(self, step)(number)
        self.site.now += 1000


HELPERS = ("pick", "team", "person", "send", "take")
STEPS = [name for name in vars(Week) if not name.startswith("_") and name not in HELPERS]


def check(site, steps):
    played = Week(site)
    standings_of(played.shift)
    for step, number in steps:
        played.take(step, number)
        assert plain(standings_of(played.shift)) == plain(KeptTable(played.shift.id).current(played.shift)), step


@pytest.mark.sqlite_only
@settings(max_examples=8)
@given(steps=st.lists(st.tuples(st.sampled_from(STEPS), st.integers(0, 40)), min_size=15, max_size=40))
def test_it_equals_a_fresh_one_whatever_happens(tmp_path_factory, blank_sqlite, steps):
    folder = tmp_path_factory.mktemp("week")
    shutil.copy(blank_sqlite, folder)
    with closing(Site(folder)) as site:
        check(site, steps)


@pytest.mark.storage
def test_it_follows_each_kind_of_change(site):
    harmless_first = sorted(STEPS, key=lambda step: (step in ("reset", "delete_game"), not step.startswith("edit_")))
    check(site, [(step, number) for number in (1, 2) for step in harmless_first])


def test_only_the_game_that_has_changed_is_read_and_not_by_its_command(site, monkeypatch):
    played, read = Week(site), []
    first = standings_of(played.shift)
    for name in ("stored", "running"):
        real = getattr(Outcomes, name)
        monkeypatch.setattr(Outcomes, name, lambda *a, name=name, real=real: read.append(name) or real(*a))
    week.mark(site.organiser, week.contest(site.organiser), {"Совы": 1})
    assert standings_of(played.shift) is first
    week.mark(site.organiser, 2, {"Совы": 9})
    assert read == []
    assert standings_of(played.shift).teams != first.teams
    assert read == ["running"]
