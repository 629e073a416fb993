"""The draw: which matches there are, and where each gets its sides from."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from pydantic import BaseModel, ConfigDict

from scenarios.tournament.setup import Setup

Bracket = Literal["winners", "losers", "final", "third_place", "group"]
Stage = Literal[
    "round",
    "quarterfinal",
    "semifinal",
    "final",
    "third_place",
    "winners_final",
    "losers_round",
    "losers_final",
    "grand_final",
    "reset",
    "game",
]

BYE = 0  # a side that nobody will ever fill, unlike None, which is not decided yet


class Feed(NamedTuple):
    match: int
    take: Literal["winner", "loser"]


Source = Feed | int  # an earlier match, or else a seat or BYE


class Fixture(BaseModel):
    """A match is fed only by lower ids. One with a bye in the draw has no `number`, and `origins` look through it."""

    model_config = ConfigDict(frozen=True)

    id: int
    number: int | None
    bracket: Bracket
    round: int
    stage: Stage
    sources: list[Source]
    origins: list[Source]


class _Draw:
    def __init__(self) -> None:
        self.fixtures: list[Fixture] = []
        self._numbered = 0

    def add(self, bracket: Bracket, round_: int, stage: Stage, sources: Sequence[Source]) -> int:
        origins = [self._origin(source) for source in sources]
        self._numbered += BYE not in origins
        fixture = Fixture(
            id=len(self.fixtures) + 1,
            number=None if BYE in origins else self._numbered,
            bracket=bracket,
            round=round_,
            stage=stage,
            sources=list(sources),
            origins=origins,
        )
        self.fixtures.append(fixture)
        return fixture.id

    def pair_off(self, bracket: Bracket, round_: int, stage: Stage, sources: Sequence[Source]) -> list[int]:
        return [self.add(bracket, round_, stage, sources[at : at + 2]) for at in range(0, len(sources), 2)]

    def _origin(self, source: Source) -> Source:
        if isinstance(source, int) or (earlier := self.fixtures[source.match - 1]).number is not None:
            return source
        return BYE if source.take == "loser" else next((each for each in earlier.origins if each != BYE), BYE)


def draw(setup: Setup, seeds: Sequence[int]) -> list[Fixture]:
    """`seeds` holds the seats, best first."""
    sheet = _Draw()
    match setup.format:
        case "single":
            _single_elimination(sheet, seeds, setup.third_place)
        case "double":
            _double_elimination(sheet, seeds)
        case "round_robin":
            _round_robin(sheet, seeds)
        case "one_game":
            sheet.add("final", 1, "game", seeds)
    return sheet.fixtures


def _winners(matches: Sequence[int]) -> list[Source]:
    return [Feed(match, "winner") for match in matches]


def _losers(matches: Sequence[int]) -> list[Source]:
    return [Feed(match, "loser") for match in matches]


def _knock_out(sheet: _Draw, seeds: Sequence[int], last_stages: Sequence[Stage]) -> list[list[int]]:
    """The matches of each round. `last_stages` names the rounds from the last one back."""
    order = [0]
    while len(order) < len(seeds):
        order = [each for seed in order for each in (seed, 2 * len(order) - 1 - seed)]
    sources: list[Source] = [seeds[seed] if seed < len(seeds) else BYE for seed in order]
    rounds: list[list[int]] = []
    for rounds_left in reversed(range(len(order).bit_length() - 1)):
        stage = last_stages[rounds_left] if rounds_left < len(last_stages) else "round"
        rounds.append(sheet.pair_off("winners", len(rounds) + 1, stage, sources))
        sources = _winners(rounds[-1])
    return rounds


def _single_elimination(sheet: _Draw, seeds: Sequence[int], third_place: bool) -> None:
    rounds = _knock_out(sheet, seeds, ("final", "semifinal", "quarterfinal"))
    if third_place and len(rounds) > 1:
        sheet.add("third_place", 1, "third_place", _losers(rounds[-2]))


def _double_elimination(sheet: _Draw, seeds: Sequence[int]) -> None:
    first, *later = rounds = _knock_out(sheet, seeds, ("winners_final",))
    survivors = _losers(first)
    for step, matches in enumerate(later):
        survivors = _winners(sheet.pair_off("losers", 2 * step + 1, "losers_round", survivors))
        pairs = zip(_crossed(_losers(matches), step), survivors, strict=True)
        stage: Stage = "losers_final" if len(matches) == 1 else "losers_round"
        survivors = _winners([sheet.add("losers", 2 * step + 2, stage, pair) for pair in pairs])
    final = sheet.add("final", 1, "grand_final", [*_winners(rounds[-1]), *survivors])
    sheet.add("final", 2, "reset", [Feed(final, "loser"), Feed(final, "winner")])


def _crossed(dropping: list[Source], step: int) -> list[Source]:
    """Each round's losers drop into another part of the lower bracket, which puts rematches off."""
    half = len(dropping) // 2
    if step % 4 in (1, 2):
        dropping = dropping[half:] + dropping[:half]
    return dropping[::-1] if step % 4 in (0, 1) else dropping


def _round_robin(sheet: _Draw, seeds: Sequence[int]) -> None:
    """The circle method: the first seat stays, and the others move round it."""
    circle = [*seeds, BYE] if len(seeds) % 2 else list(seeds)
    for round_ in range(1, len(circle)):
        for at in range(len(circle) // 2):
            if BYE not in (pair := (circle[at], circle[-1 - at])):
                sheet.add("group", round_, "round", sorted(pair, key=seeds.index))
        circle.insert(1, circle.pop())
