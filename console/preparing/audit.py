from runtime import audit
from runtime.services import services
from runtime.web.identity import require_sign_in
from scenarios.refusals import Text


def record(text: Text, game_id: int) -> None:
    audit.record(services().clock(), require_sign_in().actor.account, text, game=game_id)
