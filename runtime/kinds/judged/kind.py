"""What ties the game to storage."""

from collections.abc import Collection
from contextlib import suppress

from models import Game, Shift
from runtime.engine.engine import Engine
from runtime.kind import Kind
from runtime.kinds.judged import authored
from runtime.kinds.judged.days import day_titles
from runtime.kinds.judged.file import JudgedFile
from runtime.kinds.server_parts import ServerParts
from runtime.web.language import language
from runtime.web.parts import web_parts
from scenarios.contract import Json
from scenarios.judged.commands import PublishContest
from scenarios.judged.contest import Contest
from scenarios.judged.play import Play
from scenarios.judged.scenario import Judged
from scenarios.refusals import Refusal, Text
from scenarios.state import LIVE, SERVER, Actor


class JudgedKind(Kind[Play, Contest, JudgedFile]):
    name = "judged"
    label = Text("Judged event")
    takes_teams = True
    freeze_hides_winner = True
    counts_running = True
    settings_marks = authored.StoredNames
    scenario = Judged()
    file = JudgedFile

    def usual_counting(self, row: Game) -> Json:
        """Daily marks of 5, 4 and 3 stay what they are, and show every evening."""
        return {"by": "score", "running": True} if row.settings.get("preset") == "daily" else {}

    def why_not_by_score(self, row: Game) -> Text | None:
        if row.settings.get("wins") == "lowest":
            return Text("The lowest result wins this game, so it counts by places.")
        return Text("This game is won on time, so it counts by places.") if row.settings.get("unit") == "time" else None

    def attach(self, smena: ServerParts) -> None:
        smena.teams.listeners.append(lambda: _publish_teams(smena.engine))

    def store(self, row: Game, file: JudgedFile, author: Actor) -> None:
        authored.store(row, file)

    def export(self, row: Game) -> Json:
        return super().export(row) | authored.written(row)

    def copy(self, row: Game, shift: Shift | None, ticked: Collection[str]) -> Json:
        """Another shift has other children, and so other acts. It has other counsellors and other days too."""
        file = super().copy(row, shift, ticked)
        if shift is None or shift.id == row.shift_id:
            return file
        stations = [{key: each[key] for key in each if key != "judge"} for each in file["stations"]]
        if stations and authored.preset_of(row) == "daily":
            days = day_titles(shift, web_parts().clock(), row.timezone, language())
            marks = {end: stations[0][end] for end in ("min", "max") if end in stations[0]}
            stations = [{"title": day} | marks for day in days]
        return file | {"stations": stations, "people": [], "acts": []}

    def content(self, row: Game) -> Contest:
        return authored.contest_of(row)


def _publish_teams(engine: Engine) -> None:
    """Daily marks last all shift, so a team's new name or member must reach the running game."""
    for row in list(Game.select().where(Game.kind == JudgedKind.name, Game.status.in_(LIVE))):
        with suppress(Refusal), engine.reading(row.id) as replica:
            if list(authored.contest_of(row).sides) != list(replica.game.play.contest.sides):
                engine.execute(row.id, SERVER, PublishContest())
