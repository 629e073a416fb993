from typing import Literal

from pydantic import Field
from scenarios.tug.events import Rope
from scenarios.tug.scenario import Play, Tug

from models import Game
from runtime import game_teams
from runtime.kind import FileSettings, GameFile, Kind, NamedTeam
from scenarios.contract import Json
from scenarios.refusals import Text
from scenarios.state import MOST_TEAMS, Actor

HIGHEST_TARGET = 100


class TugSettings(FileSettings):
    target: int = Field(3, ge=1, le=HIGHEST_TARGET)


class TugFile(GameFile):
    kind: Literal["tug"]
    settings: TugSettings = TugSettings()
    teams: list[NamedTeam] = Field([], max_length=MOST_TEAMS)


class TugKind(Kind[Play, Rope, TugFile]):
    name = "tug"
    label = Text("Tug of war")
    takes_teams = True
    scenario = Tug()
    file = TugFile

    def store(self, row: Game, file: TugFile, author: Actor) -> None:
        super().store(row, file, author)
        for team in file.teams:
            game_teams.add_named(row, team.name, team.players)

    def export(self, row: Game) -> Json:
        return super().export(row) | {"teams": game_teams.written(row)}

    def content(self, row: Game) -> Rope:
        sides = game_teams.sides_of(row)
        names, players = {s.seat: s.name or "" for s in sides}, {s.seat: list(s.accounts) for s in sides}
        return Rope(target=row.settings["target"], teams=names, players=players)
