"""Judges' cards: each is a pass that the game's rules have given some stations."""

from collections.abc import Collection, Sequence
from typing import NamedTuple, Protocol

from models import Game, GamePass
from runtime import audit
from runtime.accounts import passes
from runtime.engine.engine import Engine
from runtime.kinds.judged.authored import stations_of
from runtime.shifts.cards import CardParts, Cards
from scenarios.judged.commands import AppointJudge, DismissJudge
from scenarios.judged.marking import unknown_station
from scenarios.lifecycle import game_over
from scenarios.refusals import NotFound, Refusal, Text
from scenarios.state import OVER, SERVER
from scenarios.wording import Action

# The log has a judge's number, so that it holds no name to erase.
APPOINTED = Action("judged.card_made", "Made a card for judge no. %(number)s")
CHANGED = Action("judged.judge_changed", "Changed the name or the stations of judge no. %(number)s")
REPLACED = Action("judged.card_replaced", "Replaced the card of judge no. %(number)s")
DISMISSED = Action("judged.card_removed", "Removed the card of judge no. %(number)s")


class PanelParts(CardParts, Protocol):
    engine: Engine


class CardHolder(NamedTuple):
    number: int
    account: int
    name: str
    stations: Sequence[int]
    code: str | None  # None after erasure, or if the card key was replaced


class Panel:
    """One game's judges, as the organiser `by` manages them."""

    def __init__(self, smena: PanelParts, game: Game, by: int) -> None:
        self._smena, self._game, self._by = smena, game, by
        self._cards = Cards(smena)

    def judges(self) -> list[CardHolder]:
        with self._smena.engine.reading(self._game.id) as replica:
            appointed = list(replica.game.play.judges.values())
        cards = {card.account_id: card for card in GamePass.select().where(GamePass.game == self._game)}
        return [
            CardHolder(judge.number, judge.account, judge.name, judge.stations, self._cards.code_of(card))
            for judge in appointed
            if (card := cards.get(judge.account))
        ]

    def judge(self, number: int | None) -> CardHolder:
        if found := [judge for judge in self.judges() if judge.number == number]:
            return found[0]
        raise NotFound("unknown_judge", Text("This game has no such judge. The card may have been removed."))

    def without_judge(self) -> list[int]:
        """The stations that no card opens."""
        covered = {station for judge in self.judges() for station in judge.stations}
        return [number for number in range(1, len(stations_of(self._game)) + 1) if number not in covered]

    def appoint(self, name: str, stations: Collection[int]) -> CardHolder:
        self._check(stations)
        card = self._cards.fresh()
        account = passes.create(self._game, name, self._smena.clock(), **card)
        try:
            self._assign(account.id, name, stations)
        except Refusal:
            passes.discard(account)
            raise
        with self._smena.engine.reading(self._game.id) as replica:
            judge = replica.game.play.judge_with(account.id)
        self._note(APPOINTED, judge.number)
        return CardHolder(judge.number, account.id, judge.name, judge.stations, self._cards.code_of(GamePass(**card)))

    def change(self, judge: CardHolder, name: str, stations: Collection[int]) -> None:
        """The printed card goes on working."""
        self._check(stations)
        self._assign(judge.account, name, stations)
        passes.rename(judge.account, name)
        self._note(CHANGED, judge.number)

    def replace_card(self, judge: CardHolder) -> None:
        """The account stays, so marks that wait on the judge's phone go out once the new card is scanned."""
        self._cards.reissue_pass(judge.account)
        self._note(REPLACED, judge.number)

    def dismiss(self, judge: CardHolder) -> None:
        """Their marks stay."""
        passes.revoke([judge.account])
        self._smena.accounts.on_sign_out()
        self._smena.engine.execute(self._game.id, SERVER, DismissJudge(account=judge.account))
        self._note(DISMISSED, judge.number)

    def _check(self, stations: Collection[int]) -> None:
        if self._game.status in OVER:
            raise game_over()
        written = range(1, len(stations_of(self._game)) + 1)
        if unknown := [number for number in stations if number not in written]:
            raise unknown_station(unknown[0])

    def _assign(self, account: int, name: str, stations: Collection[int]) -> None:
        command = AppointJudge(account=account, name=name, stations=list(stations))
        self._smena.engine.execute(self._game.id, SERVER, command)

    def _note(self, action: Action, number: int) -> None:
        audit.record(self._smena.clock(), self._by, action(number=number), game=self._game.id)
