"""The server-wide choices about tournaments: who may create them, and the home page's banner."""

from typing import TypedDict

from runtime.database.options import get_option, set_option

BANNER_MEDIA = "banner"
USUAL_OPEN_GAMES = 5


class Options(TypedDict):
    players_may_create: bool
    open_games: int  # for one player
    banner_image: str | None
    banner_text: str
    banner_link: str


def read_options() -> Options:
    options = Options(
        players_may_create=True, open_games=USUAL_OPEN_GAMES, banner_image=None, banner_text="", banner_link=""
    )
    options.update(get_option("tournaments", {}))
    return options


def write_options(options: Options) -> None:
    set_option("tournaments", options)
