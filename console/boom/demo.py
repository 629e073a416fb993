from flask_babel import gettext

from models import Account, QuestionSet
from runtime.kinds.boom.question_sets import playable
from runtime.question_bank.stored import shared_sets
from runtime.services import services
from runtime.web.language import language
from scenarios.state import SERVER, Status


def add_demo(players: list[Account]) -> None:
    """Every seat is free: the table would wait for a player who is seated and away until their clock ran out."""
    sets = playable(shared_sets().where(QuestionSet.built_in.is_null(False)), language())
    if not sets:
        return
    file = {"kind": "boom", "title": gettext("Race the fuse (demo)"), "question_set": sets[0].id}
    services().games.create(file, SERVER, [Status.WAITING_ACTIVE], is_demo=True)
