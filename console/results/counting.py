"""The form that chooses which games count in a shift's standings, and how."""

import re
from typing import Any

from flask_babel import gettext, lazy_gettext
from wtforms import (
    BooleanField,
    Field,
    FieldList,
    FormField,
    IntegerField,
    SelectChoice,
    SelectField,
    SelectMultipleField,
    StringField,
    ValidationError,
)
from wtforms.widgets import HiddenInput

from console.actions import note
from console.base import submitted_data
from console.boxes import add_boxes
from console.paging import Paged, paged
from models import Game, Shift
from runtime.database.transactions import transaction
from runtime.kinds.registry import KINDS
from runtime.services import services
from runtime.standings.counting import (
    MOST_PLACES,
    MOST_POINTS,
    Counting,
    chosen_counting,
    counting_of,
    read_weight,
    set_counting,
)
from runtime.standings.shift import games_in, points_of
from runtime.web.forms import BaseForm, as_field_error, clean
from runtime.web.identity import require_sign_in
from runtime.web.language import say
from runtime.web.numbers import points
from scenarios.wording import Action

MOST_FOLDS = 1000
GAMES_ON_A_PAGE = 100
SWITCHES = [kind.pool.switch for kind in KINDS.values() if kind.pool]

STANDINGS_SAVED = Action("shift.standings_saved", "Saved the standings of “%(shift)s”, with the points %(points)s")


def _numbers(typed: str) -> list[int]:
    # "7,5" between spaces is a fraction, not two places.
    has_fraction = re.search(r"\s", typed) and re.search(r"\d,\d", typed) and not re.search(r",\s", typed)
    pieces = re.findall(r"[^\s,;]+", typed)
    if has_fraction or not pieces or not all(re.fullmatch(r"[0-9]{1,6}", piece) for piece in pieces):
        raise ValidationError(gettext("Type whole numbers, such as 10, 8, 6."))
    return [int(piece) for piece in pieces]


def _scale(typed: str) -> list[int]:
    scale = _numbers(typed)
    if len(scale) > MOST_PLACES or max(scale) > MOST_POINTS:
        text = gettext("Give up to %(places)s places and %(most)s points.", places=MOST_PLACES, most=MOST_POINTS)
        raise ValidationError(text)
    if scale != sorted(scale, reverse=True):
        raise ValidationError(gettext("A lower place cannot get more points than a higher one."))
    return scale


class PlacePointsForm(BaseForm):
    points = StringField(
        lazy_gettext("Points for places"),
        filters=[clean],
        description=lazy_gettext("For the first place, the second, and so on. Lower places get nothing."),
    )

    def validate_points(self, field: Field) -> None:
        _scale(field.data)

    @property
    def place_points(self) -> list[int]:
        return _numbers(self.points.data or "")


class GameRule(BaseForm):
    """The fold under one game's tick."""

    line_key = "game"

    game = IntegerField(widget=HiddenInput())
    by = SelectField(
        lazy_gettext("It gives"),
        choices=[
            SelectChoice("places", lazy_gettext("Points for places")),
            SelectChoice("score", lazy_gettext("Its score as it is")),
        ],
    )
    weight = StringField(lazy_gettext("Multiplied by"), filters=[clean])
    scale = StringField(lazy_gettext("Its own points for places"), filters=[clean])
    running = BooleanField(lazy_gettext("Count it while it runs, as it stands"))

    def validate_weight(self, field: Field) -> None:
        with as_field_error():
            read_weight(field.data)

    def validate_scale(self, field: Field) -> None:
        if field.data:
            _scale(field.data)

    @property
    def counting(self) -> Counting:
        own = _numbers(self.scale.data) if self.scale.data else None
        return Counting(by=self.by.data, weight=read_weight(self.weight.data), points=own, running=self.running.data)

    def summary(self) -> str:
        game = Game.get_or_none(Game.id == self.game.data)
        return f"{game.title if game else '—'}: {say(self.counting.basis)}, ×{self.weight.data}"


class CountingForm(PlacePointsForm):
    counted = SelectMultipleField(lazy_gettext("Games that count"), coerce=int, validate_choice=False)
    # The games that the form offered. One that was added since must not be unmarked by a save.
    seen = SelectMultipleField(coerce=int, validate_choice=False)
    rules = FieldList(FormField(GameRule), lazy_gettext("How a game counts"), max_entries=MOST_FOLDS)
    unversioned = ("seen",)

    @property
    def rule_of(self) -> dict[int, Any]:
        return {line.game.data: line.form for line in self.rules}


add_boxes(CountingForm, SWITCHES)


def games_offered(shift: Shift) -> Paged[Game]:
    """The latest page comes first. They are counted from the oldest, so that a new game moves none under a form."""
    return paged(games_in(shift), GAMES_ON_A_PAGE, "games", from_the_end=True)


def form_for(shift: Shift) -> CountingForm:
    games = games_offered(shift).items
    form = CountingForm(
        submitted_data(),
        counted=[game.id for game in games if game.counted],
        points=", ".join(map(str, points_of(shift))),
        rules=[_as_typed(game) for game in games],
        **{box.name: getattr(shift, box.name) for box in SWITCHES},
    )
    form.counted.choices = [SelectChoice(str(game.id), game.title) for game in games]
    return form


def _as_typed(game: Game) -> dict[str, object]:
    counting = counting_of(game)
    scale = ", ".join(map(str, counting.points or ()))
    return counting.model_dump() | {"game": game.id, "weight": points(counting.weight), "scale": scale}


def save(form: Any, shift: Shift) -> None:
    """All of it, or nothing."""
    actor, now, rules = require_sign_in().account.id, services().clock(), form.rule_of
    with transaction():
        shift.place_points = form.place_points
        for box in SWITCHES:
            setattr(shift, box.name, form[box.name].data)
        shift.save()
        for game in list(games_in(shift)):
            counted = game.id in form.counted.data or (game.counted and game.id not in form.seen.data)
            counting = rules[game.id].counting if game.id in rules else chosen_counting(game)
            if (counted, counting) != (game.counted, chosen_counting(game)):
                set_counting(game.id, counted, counting, actor=actor, now=now)
        note(STANDINGS_SAVED(shift=shift.name, points=", ".join(map(str, shift.place_points))))
