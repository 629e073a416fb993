from flask_babel import lazy_gettext
from runtime.kinds.tug.kind import HIGHEST_TARGET
from wtforms import FormField

from console.fields import number_field
from console.games import GameForm, GameRecords
from console.plugin import ConsoleGame
from runtime.web.forms import BaseForm


class RulesForm(BaseForm):
    target = number_field(lazy_gettext("Pulls to win"), 1, HIGHEST_TARGET, default=3)


class TugForm(GameForm):
    settings = FormField(RulesForm)


class TugRecords(GameRecords):
    kind = icon = "tug"
    form = TugForm
    create_label = lazy_gettext("New game")
    empty_text = lazy_gettext("Give it a title, and add the teams.")

    def __init__(self) -> None:
        super().__init__(lazy_gettext("Tug of war"))


GAME = ConsoleGame(kind="tug", views=lambda _app: [TugRecords()])
