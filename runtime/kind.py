"""What ties a scenario to storage: its game file and its authored tables."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from datetime import datetime
from functools import cached_property
from typing import Annotated, Any, ClassVar, Generic, NamedTuple, TypeVar

from peewee import ModelSelect
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

import models
from runtime import game_teams, zones
from runtime.i18n import translate
from runtime.sides import Placed
from runtime.site_profile import Purpose
from scenarios.commands import COMMON_COMMANDS, Body, Name
from scenarios.contract import Content, Draft, Json, Scenario
from scenarios.events import Announced, Event
from scenarios.refusals import Forbidden, Text
from scenarios.state import Actor, Game, Play, Role, Status


def _from_iso(value: object) -> object:
    try:
        return datetime.fromisoformat(value) if isinstance(value, str) else value
    except ValueError:
        return value


class FilePart(BaseModel):
    """A misspelt field is refused, since ignoring it would silently change the game."""

    model_config = ConfigDict(extra="forbid")


class FileSettings(FilePart):
    auto_start: bool = True


class GameFile(FilePart):
    title: Name
    starts_at: Annotated[datetime, Field(strict=True), BeforeValidator(_from_iso)] | None = None
    timezone: Name | None = None
    settings: FileSettings = FileSettings()


class NamedTeam(FilePart):
    name: Name
    players: list[Name] | None = Field(None, max_length=1000, description="Left out: the console's team of this name")


class MediaSlot(NamedTuple):
    """The column of an authored row that may hold a stored file's name."""

    row: models.Table
    column: str
    sound: bool
    video: bool = False


class Box(NamedTuple):
    """A tick box that a game adds to a shared form."""

    name: str
    label: Text
    description: Text


class Pool(NamedTuple):
    """For games that belong to no shift: all that a shift's players play among themselves count as one game."""

    heading: Text
    switch: Box  # named for the column of Shift that holds it
    combine: Callable[[Sequence[Sequence[Placed]]], list[Placed]]  # takes the games oldest first, each best first


NO_SCORE = Text("This game gives places and no score, so it counts by places.")
WasSilent = Callable[[int], bool]  # whether an instant lies in a silence of the sender's phone that has just ended
File = TypeVar("File", bound=GameFile)


class Kind(ABC, Generic[Play, Content, File]):
    name: ClassVar[str]
    label: ClassVar[Text]
    # A player's game is announced at once, with the player as its host.
    hosted_by_players: ClassVar[bool] = False
    # Where a kind has its own words for a status.
    status_names: ClassVar[Mapping[Status, Text]] = {}
    takes_teams: ClassVar[bool] = False  # the organiser gives it its teams, through runtime/game_teams.py
    freeze_hides_winner: ClassVar[bool] = False  # players cannot tell from their own pages who has won
    suits: ClassVar[frozenset[Purpose]] = frozenset()  # the sites that start with it on. A camp's has every game
    has_cover: ClassVar[bool] = False
    has_own_list: ClassVar[bool] = False  # its part of the home page lists its past games
    pool: ClassVar[Pool | None] = None
    counts_running: ClassVar[bool] = False  # a shift's standings may take its places as they stand, before the finish
    # The marks of personal texts in `Game.settings`, where that has not the shape of the content.
    settings_marks: ClassVar[type[BaseModel] | None] = None
    copy_choices: ClassVar[Sequence[Box]] = ()  # they reach `copy` by name

    scenario: Scenario[Play, Content]
    file: type[File] | None = None  # None: only the server creates games of this kind

    @cached_property
    def commands(self) -> dict[str, type[Body]]:
        """What clients may send, by `type`."""
        return {body.model_fields["type"].default: body for body in (*COMMON_COMMANDS, *self.scenario.commands)}

    def label_of(self, row: models.Game) -> Text:
        """What lists call this one game."""
        return self.label

    def own_title(self, *, practice: bool) -> Text | None:
        """The title of a game that no person has named. Each reader gets it in their own language."""
        return None

    def title_in(self, language: str, game: models.Game | Game[Play]) -> str:
        own = self.own_title(practice=game.practice)
        return translate(own, language) if own else game.title

    def summary(self, row: models.Game) -> str:
        """Plain words about this one game, for the preview of its link."""
        return ""

    def site_warnings(self, row: models.Game, site_url: str | None) -> Sequence[Text]:
        """What of this game will not work at the address that phones open. It does not stop the announcement."""
        return ()

    def usual_counting(self, row: models.Game) -> Json:
        """How it counts in a shift's standings until the organiser chooses: the fields of a `Counting`."""
        return {}

    def why_not_by_score(self, row: models.Game) -> Text | None:
        """For a game whose scores cannot serve as a shift's points: it has none, or the highest does not win."""
        return None

    def attach(self, smena: Any) -> None:
        """Called once at start. `smena` is a `ServerParts`, which holds the engine and so cannot be named here."""

    def check_author(self, actor: Actor) -> None:
        if actor.role is not Role.ORGANISER and not self.hosted_by_players:
            raise Forbidden("forbidden", Text("Only an organiser can create this game."))

    def check_command(self, game: Game[Play], actor: Actor, body: Body) -> None:
        """Refuses for reasons that the rules cannot see, such as what the sender's account holds."""

    def vouch(self, body: Body, was_silent: WasSilent) -> Body:
        """For a command that says when it was made. Called before the command waits for its game, and may be slow."""
        return body

    def look_up(self, game_id: int, game: Game[Play], actor: Actor, body: Body) -> Body:
        """The command as the rules get it, with what its names stand for in the tables. It may refuse."""
        return body

    def before_start(self, game: Game[Play]) -> Sequence[Event]:
        """What the rules need from the tables at the start, by hand or by the clock. It may yet be refused."""
        return ()

    def store(self, row: models.Game, file: File, author: Actor) -> None:
        """Saves what a game file holds beyond its heading. A refusal undoes the whole creation."""
        row.settings = file.settings.model_dump(mode="json", exclude={"auto_start"})
        row.save()

    def export(self, row: models.Game) -> Json:
        """The game file that `store` would turn into this game again."""
        assert self.file is not None
        settings = type(self.file.model_fields["settings"].default).model_fields
        start = row.starts_at and zones.to_local(row.starts_at, row.timezone).isoformat()
        return {
            "kind": self.name,
            "title": row.title,
            **({"starts_at": start} if start else {}),
            "timezone": row.timezone,
            "settings": {"auto_start": row.auto_start} | {k: v for k, v in row.settings.items() if k in settings},
            **{k: v for k, v in row.settings.items() if k in self.file.model_fields and v},
        }

    def standalone_export(self, row: models.Game) -> Json:
        """For another server: it also holds what this game shares with others here."""
        return self.export(row)

    def copy_offers(self, row: models.Game) -> Mapping[Box, bool]:
        """Those of `copy_choices` that suit this game, and whether each starts ticked."""
        return dict.fromkeys(self.copy_choices, True)

    def copy(self, row: models.Game, shift: models.Shift | None, ticked: Collection[str]) -> Json:
        """The game file of a copy that is to be played in `shift`."""
        file = self.export(row)
        if self.takes_teams and shift and shift.id != row.shift_id:
            return file | {"teams": [{"name": name} for name in game_teams.names_in(shift)]}
        return file

    def media_slots(self, row: models.Game) -> Mapping[str, MediaSlot]:
        """Where the game may have a picture, a sound or a video, by names that follow from its game file alone."""
        return {}

    @abstractmethod
    def content(self, row: models.Game) -> Content:
        """Reads the authored tables."""

    def project(self, game_id: int, game: Game[Play], events: Sequence[Event]) -> None:
        """Brings the kind's own tables up to date, in the transaction that stores `events`."""

    def erase(self, people: "ModelSelect[models.Account]") -> None:
        """Clears the kind's own tables of these accounts, in a transaction. The journal needs no help.

        After an erasure that was cut short, this and `finish_erasing` are called again.
        """

    def finish_erasing(self, people: "ModelSelect[models.Account]", smena: Any) -> None:
        """Once the accounts are nameless: for files, and for commands to games. `smena` is an `ErasureParts`."""

    def erasure_warnings(self, people: "ModelSelect[models.Account]") -> Sequence[Text]:
        """What the organiser should know before these accounts are erased."""
        return ()

    def draft(self, row: models.Game) -> Draft[Content]:
        heading = Announced(
            title=row.title,
            timezone=row.timezone,
            host=row.host_id,
            practice=row.practice,
            starts_at=row.starts_at,
            auto_start=row.auto_start,
        )
        return Draft(heading, self.content(row))


AnyKind = Kind[Any, Any, Any]
