"""What ties the game to storage."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress

from models import Game, Shift
from runtime.engine.engine import Engine
from runtime.kind import Box, Kind, MediaSlot, WasSilent
from runtime.kinds.dozor import admitting, export, phones, places, solo, tables
from runtime.kinds.dozor.accepted import write_accepted
from runtime.kinds.dozor.copying import FRESH_CODES, NO_TEAMS, with_fresh_codes, with_teams_of
from runtime.kinds.dozor.file import DozorFile, kept_settings
from runtime.kinds.server_parts import ServerParts
from runtime.site_profile import Purpose
from scenarios import markdown, state
from scenarios.commands import Body
from scenarios.contract import Json
from scenarios.dozor.commands import AcceptApplication, PublishTeams
from scenarios.dozor.events import CodeAccepted
from scenarios.dozor.play import Play
from scenarios.dozor.quest import Quest, Settings
from scenarios.dozor.rules import publish_teams
from scenarios.dozor.scenario import Dozor
from scenarios.events import Event
from scenarios.refusals import Refusal, Text
from scenarios.state import LIVE, SERVER, Actor


class DozorKind(Kind[Play, Quest, DozorFile]):
    name = "dozor"
    label = Text("Dozor")
    takes_teams = True
    suits = frozenset({Purpose.CITY})
    has_cover = True
    freeze_hides_winner = True
    copy_choices = (FRESH_CODES, NO_TEAMS)
    scenario = Dozor()
    file = DozorFile

    def vouch(self, body: Body, was_silent: WasSilent) -> Body:
        return phones.vouch(body, was_silent)

    def look_up(self, game_id: int, game: state.Game[Play], actor: Actor, body: Body) -> Body:
        if isinstance(body, AcceptApplication) and actor.role in body.access.value:
            return admitting.admitted(game_id, game, body)
        return body

    def summary(self, row: Game) -> str:
        return markdown.plain(row.settings.get("description", ""))

    def site_warnings(self, row: Game, site_url: str | None) -> Sequence[Text]:
        return places.https_warnings(tables.read_points(row), site_url)

    def why_not_by_score(self, row: Game) -> Text | None:
        by_time = row.settings.get("ranking") == "time"
        return Text("This game is won on time, so it counts by places.") if by_time else None

    def attach(self, smena: ServerParts) -> None:
        phones.attach(smena, self.name)
        smena.teams.listeners.append(lambda: publish_rosters(smena.engine))

    def store(self, row: Game, file: DozorFile, author: Actor) -> None:
        row.settings = kept_settings(
            file.settings.model_dump(exclude={"auto_start"}) | {"description": file.description}
        )
        row.save()
        tables.write_file(row, file)

    def content(self, row: Game) -> Quest:
        if row.practice:
            return solo.quest_of(row)
        return Quest(
            settings=Settings.model_validate(row.settings),
            points=tables.read_points(row),
            teams=tables.read_teams(row),
        )

    def export(self, row: Game) -> Json:
        return super().export(row) | export.points_and_teams(row)

    def copy_offers(self, row: Game) -> Mapping[Box, bool]:
        """A timed quest's codes are mostly answers to its riddles, which fresh ones would spoil."""
        settings = Settings.model_validate(row.settings)
        return {FRESH_CODES: settings.ranking == "score"} | ({NO_TEAMS: True} if settings.applications else {})

    def copy(self, row: Game, shift: Shift | None, ticked: Collection[str]) -> Json:
        file = with_fresh_codes(self.export(row)) if FRESH_CODES.name in ticked else self.export(row)
        if NO_TEAMS.name in ticked:
            return file | {"teams": []}
        return with_teams_of(shift, file) if shift and shift.id != row.shift_id else file

    def media_slots(self, row: Game) -> dict[str, MediaSlot]:
        return export.media_slots(row)

    def project(self, game_id: int, game: state.Game[Play], events: Sequence[Event]) -> None:
        for event in events:
            if isinstance(event, CodeAccepted) and not game.practice:
                write_accepted(event)


def publish_rosters(engine: Engine) -> None:
    """Carries edits of teams into the announced and running quests, so that a latecomer can play at once."""
    for row in list(Game.select().where(Game.kind == DozorKind.name, Game.status.in_(LIVE), ~Game.practice)):
        with suppress(Refusal), engine.reading(row.id) as replica:
            teams = tables.read_teams(row)
            if publish_teams(replica.game, teams):
                engine.execute(row.id, SERVER, PublishTeams(teams=teams))
