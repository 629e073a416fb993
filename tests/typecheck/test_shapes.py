"""Real views are exactly what their shapes and the OpenAPI schema say."""

from itertools import product
from typing import get_args, get_type_hints

import pytest
from pydantic import ValidationError

from models import Game
from player.api.games import ANY_VIEW, View
from player.api.view_shapes import parts_shape
from runtime.accounts.names import find_account
from runtime.kinds.registry import KINDS
from scenarios.commands import FreezeStandings, Pause, Resume, ReturnTime, SendMessage
from scenarios.contract import Bot, Json
from scenarios.duel.events import Pairing
from scenarios.duel.scenario import Duel
from scenarios.lifecycle import next_deadline
from scenarios.state import LIVE, Status
from tests.boom.quizzes import quiz_file
from tests.dozor.quests import quest_file
from tests.limits.world import World
from tests.support.shapes import check_shape, checked_parts
from tests.support.table import MODERATOR, ORGANISER, T0, Table, login

pytestmark = pytest.mark.sqlite_only

PARTS = ("role", "public", "me", "staff", "notices")
LEAD_S = 600
NEVER_SHOWN = {"judged"}  # a phase of Tik-Tak-Boom that is over as soon as it begins
NEVER_WHILE_FROZEN = {"table"}


def test_the_api_gives_each_role_the_declared_view_in_every_status(site):
    world, seen = World(site), set()

    def look():
        for game in world.games:
            for caller in world.callers.values() if game not in world.drafts.values() else [site.organiser]:
                view = caller.ok("GET", f"games/{game}")
                check_shape(ANY_VIEW, view)
                check_shape(View, view)
                seen.add((view["kind"], view["status"]))

    look()
    for game in world.running.values():
        site.organiser.set_status(game, "CANCELLED")
    look()
    assert seen >= {(kind, status) for kind in world.drafts for status in Status}
    assert {kind for kind, _ in seen} == set(KINDS)


class Watched(Table):
    """After every step, checks what each audience sees."""

    def __init__(self, scenario, content, players):
        self.players, self.phases = players, set()
        super().__init__(scenario, content, announce=False, starts_at=T0 + LEAD_S * 1000)
        self.look()

    def look(self):
        for who in (None, ORGANISER, MODERATOR, *self.players):
            view = self.view(who)
            checked_parts(self.scenario, {part: view[part] for part in PARTS})
            self.phases |= {part["phase"] for part in (view["public"], view["me"]) if part and "phase" in part}

    def send(self, who, body):
        super().send(who, body)
        self.look()

    def play_while(self, *statuses):
        """Players move first, then the clock, and the host only when nothing else can happen."""
        while self.game.status in statuses:
            if any(self.move(account) for account in self.players):
                continue
            if (due_at := next_deadline(self.scenario, self.game)) is None:
                assert self.move(None), "the game is stuck"
            else:
                self.wait((due_at - self.now) / 1000)
                self.look()

    def move(self, account):
        if body := self.scenario.choose_move(self.game, Bot(account, login, skill=0.8), self.now, self.rng):
            self.send(account or ORGANISER, body)
        return body


def declared_phases(scenario):
    shapes = [get_type_hints(view)["return"] for view in (scenario.public_view, scenario.seat_view)]
    return {phase for shape in shapes for phase in get_args(get_type_hints(shape).get("phase"))} - NEVER_SHOWN


def test_every_phase_of_every_game_has_the_declared_view(site):
    world = World(site)
    players = [find_account(player.login).id for player in world.players]
    with_every_phase = {"dozor": quest_file(transit_s=30), "boom": quiz_file(prepare_s=3)}
    games = world.running | {name: site.organiser.create(file) for name, file in with_every_phase.items()}
    for (name, kind), frozen in product(KINDS.items(), (False, True)):
        table = Watched(kind.scenario, kind.content(Game.get_by_id(games[name])), players)
        table.set_status(Status.WAITING_ACTIVE).play_while(Status.WAITING_ACTIVE)
        table.wait(0.5)
        for body in (SendMessage(text="Hello"), ReturnTime(since=table.now - 500), Pause(), Resume()):
            table.send(ORGANISER, body)
        if frozen:
            table.send(ORGANISER, FreezeStandings())
        table.play_while(*LIVE)
        assert table.game.status is Status.FINISHED, name
        assert table.phases == declared_phases(kind.scenario) - (NEVER_WHILE_FROZEN if frozen else set()), name


@pytest.mark.parametrize(
    "spoil",
    [
        lambda public: public.pop("turns"),
        lambda public: public.update(secret=7),
        lambda public: public.update(turn="1"),
        lambda public: public["players"][0].update(secret=7),
        lambda public: public.pop("messages"),
    ],
    ids=["missing", "undeclared", "mistyped", "undeclared inside", "missing common"],
)
def test_the_checker_finds_a_field_that_is(spoil):
    table = Table(Duel(), Pairing(players=(1, 2), turn_s=30))
    parts = checked_parts(table.scenario, {part: table.view(1)[part] for part in PARTS})
    spoil(parts["public"])
    with pytest.raises(ValidationError):
        checked_parts(table.scenario, parts)


def test_a_view_with_no_declared_shape_may_hold_anything():
    class Loose(Duel):
        def public_view(self, game, lens) -> Json: ...

        def seat_view(self, game, seat, lens): ...

    parts = get_type_hints(parts_shape(Loose))
    assert Json in get_args(parts["public"])
    assert Json in get_args(parts["me"])


def test_the_schema_describes_a_view_for_each_kind_and_keeps_the_released_one(site):
    schema = site.anonymous.ok("GET", "openapi.json")
    components = schema["components"]["schemas"]
    reply = schema["paths"]["/games/{game}"]["get"]["responses"]["200"]["content"]["application/json"]["schema"]
    assert reply["discriminator"]["propertyName"] == "kind"
    views = {kind: components[ref.rpartition("/")[2]] for kind, ref in reply["discriminator"]["mapping"].items()}
    assert views.keys() == KINDS.keys()
    for view in views.values():
        assert set(view["required"]) == components["View"]["properties"].keys()
    # Pydantic puts the modules' paths into the names of two shapes that share one.
    assert [name for name in components if "__" in name] == []
