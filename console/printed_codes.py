"""The QR codes of a printed sheet."""

from markupsafe import Markup

from runtime.child_process import run_in_child
from runtime.giving_way import giving_way
from runtime.web.qr_codes import draw, qr_code

DRAWN_IN_PLACE = 4  # more would hold up the games


def qr_codes(links: list[str]) -> list[Markup]:
    return run_in_child(draw, links) if len(links) > DRAWN_IN_PLACE else list(map(qr_code, giving_way(links)))
