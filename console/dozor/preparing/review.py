"""What is allowed in a quest, but is more often a slip than a plan."""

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


def codes_given_away(point: Point) -> Iterator[Text]:
    """Further hints are left out: the last one often gives the answer on purpose."""
    shown = [point.title, point.transit_hint.text, point.point_hint.text]
    shown += [f"{code.label} {code.task.text if code.task else ''}" for code in point.codes]
    words = set(map(fold, " ".join(shown).split()))
    for code in point.codes:
        folded = fold(code.value)
        if code.kind != "trap" and len(folded) >= SHORTEST_TELLING_CODE and folded in words:
            yield Text("Its name or a hint gives the code “%(code)s” away.", code=code.value)


def _point_cautions(quest: Quest, point: Point) -> Iterator[Text]:
    if point.point_hint.is_empty:
        yield Text("There is no hint for the round.")
    on_route = quest.settings.order == "route"
    if on_route and (point.transit_s or point.place) and point.transit_hint.is_empty:
        yield Text("No hint says where to go.")
    if on_route and point.round_s and point.round_s < SHORTEST_ROUND_S:
        yield Text("The round lasts under a minute. Were seconds typed for minutes?")
    if on_route and point.round_s and point.round_s > LONGEST_ROUND_S:
        yield Text("The round lasts over three hours. Were minutes typed for seconds?")
    yield from codes_given_away(point)
    for code in point.codes:
        if len(sharing := quest.points_with(code.value)) > 1 and point.id == sharing[-1].id:
            yield Text("The code “%(code)s” also counts at “%(other)s”.", code=code.value, other=sharing[0].title)
    closing = any(code.kind == "bonus" and code.open_for == 1 for code in point.codes)
    if on_route and quest.settings.advance == "when_solved" and closing:
        yield Text("A team moves on as soon as it has the needed codes, so tell players to send bonuses first.")
