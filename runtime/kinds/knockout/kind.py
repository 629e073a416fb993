"""What ties the game to storage."""

from collections.abc import Sequence

from peewee import ModelSelect

import models
from runtime.kind import NO_SCORE, Kind
from runtime.kinds.knockout.file import KnockoutFile
from scenarios.commands import Body
from scenarios.events import Event, Reset
from scenarios.knockout.commands import JoinKnockout
from scenarios.knockout.events import RoundJudged, Show
from scenarios.knockout.play import Play
from scenarios.knockout.scenario import Knockout
from scenarios.refusals import Conflict, Text
from scenarios.state import Actor, Game


class KnockoutKind(Kind[Play, Show, KnockoutFile]):
    name = "knockout"
    label = Text("Knockout")
    scenario = Knockout()
    file = KnockoutFile

    def own_title(self, *, practice: bool) -> Text | None:
        return Text("Practice with bots") if practice else None

    def why_not_by_score(self, row: models.Game) -> Text | None:
        return NO_SCORE

    def store(self, row: models.Game, file: KnockoutFile, author: Actor) -> None:
        super().store(row, file, author)
        row.settings = row.settings | {"prize": file.prize or ""}
        row.save()

    def content(self, row: models.Game) -> Show:
        return Show.model_validate(row.settings)

    def check_command(self, game: Game[Play], actor: Actor, body: Body) -> None:
        if isinstance(body, JoinKnockout) and game.play.show.require_phone and game.play.phase == "joining":
            account = models.Account
            if account.select().where(account.id == actor.account, account.phone.is_null()).exists():
                text = Text("Give your phone number to take part, so that the prize can find you.")
                raise Conflict("phone_required", text)

    def erasure_warnings(self, people: "ModelSelect[models.Account]") -> Sequence[Text]:
        winner = models.Winner
        owed = winner.select().where(winner.account.in_(people), winner.handed_over_at.is_null()).count()
        text = Text("Prizes not yet handed over: %(count)s. Afterwards you will not know whose they are.", count=owed)
        return [text] if owed else []

    def project(self, game_id: int, game: Game[Play], events: Sequence[Event]) -> None:
        for event in events:
            if isinstance(event, Reset):
                models.Winner.delete().where(models.Winner.game == game_id).execute()
            elif isinstance(event, RoundJudged) and event.champion is not None and not game.practice:
                models.Winner.create(
                    game=game_id,
                    account=models.Account.get_or_none(models.Account.id == event.champion),
                    prize=game.play.show.prize,
                    moves_made=game.play.contestants[event.champion].moves_made,
                    won_at=models.Game.get(models.Game.id == game_id).finished_at,
                )
