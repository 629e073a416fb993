"""What is allowed in a quest, but is more often a slip than a plan."""

import re
from collections.abc import Iterator

from scenarios.dozor.matching import fold
from scenarios.dozor.quest import Point, Quest, at_point
from scenarios.refusals import Text

SHORTEST_ROUND_S = 60
LONGEST_ROUND_S = 3 * 3600
SHORTEST_TELLING_CODE = 3  # a shorter one turns up in any text


def cautions(quest: Quest) -> Iterator[Text]:
    for point in quest.points:
        yield from (at_point(point.title, caution) for caution in _point_cautions(quest, point))


def _point_cautions(quest: Quest, point: Point) -> Iterator[Text]:
    if not any(point.point_hint.model_dump().values()):
        yield Text("There is no hint for the round.")
    if point.transit_s and not any(point.transit_hint.model_dump().values()):
        yield Text("No hint says where to go.")
    if point.round_s < SHORTEST_ROUND_S:
        yield Text("The round lasts under a minute. Were seconds typed for minutes?")
    if point.round_s > LONGEST_ROUND_S:
        yield Text("The round lasts over three hours. Were minutes typed for seconds?")
    # Further hints are left out: the last one often gives the answer on purpose.
    words = set(map(fold, re.findall(r"\S+", f"{point.title} {point.transit_hint.text} {point.point_hint.text}")))
    for code in point.codes:
        folded = fold(code.value)
        if code.kind != "trap" and len(folded) >= SHORTEST_TELLING_CODE and folded in words:
            yield Text("Its name or a hint gives the code “%(code)s” away.", code=code.value)
        if len(sharing := quest.points_with(code.value)) > 1 and point.id == sharing[-1].id:
            yield Text("The code “%(code)s” also counts at “%(other)s”.", code=code.value, other=sharing[0].title)
    if quest.settings.advance == "when_solved" and any(code.kind == "bonus" for code in point.codes):
        yield Text("A team moves on as soon as it has the needed codes, so tell players to send bonuses first.")
