"""What a game declares to the players' side.

Its icon and colours need no line here. They are found by its name: static/icons/NAME.svg, static/css/colours/NAME.css.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field

from flask import Flask

from scenarios.contract import Lens
from scenarios.lifecycle import AnyGame
from scenarios.refusals import Text


@dataclass(frozen=True, kw_only=True)
class Projector:
    """What the hall sees of a game. With nothing set, that is its standings."""

    script: str = "js/projector/standings.js"  # a module that calls `projectGame`
    styles: Sequence[str] = ()  # names in static/css
    # More fields for the scene, given the chosen one of `screens`. Nothing in them may be secret.
    view: Callable[[AnyGame, Lens, str | None], Mapping[str, object]] = lambda _game, _lens, _screen: {}
    # Other pictures that the hall can switch to: the value of `?screen=`, and the words on its button.
    screens: Mapping[str, Text] = field(default_factory=dict)
    # The names of the game's files that the hall may have now. They are served at `media/NAME` under its address.
    media: Callable[[AnyGame], Collection[str]] = lambda _game: ()
    # Where its QR code leads: the endpoint of a page that takes `game_id`.
    join_at: Callable[[AnyGame], str] = lambda _game: "pages.game"
    shows_clock: bool = False  # the next deadline is one that everybody plays against
    shows_running_places: bool = True
    # Whoever may watch the game may open its projector with no link. Only if the running places are no secret.
    open_to_spectators: bool = False


@dataclass(frozen=True, kw_only=True)
class PlayerGame:
    kind: str
    init_game: Callable[[Flask], None] = lambda _app: None  # adds the game's own pages and routes
    projector: Projector = field(default_factory=Projector)
