"""What ties the game to storage."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, ClassVar

from peewee import ModelSelect

import models
from runtime import game_teams
from runtime.engine.engine import Engine
from runtime.engine.replicas import find_row, no_such_game
from runtime.kind import NO_SCORE, Kind
from runtime.kinds.server_parts import ServerParts
from runtime.kinds.tournament import entrants
from runtime.kinds.tournament.clubs import entries, erasing
from runtime.kinds.tournament.file import TEXTS, TournamentFile
from runtime.kinds.tournament.league import recording
from runtime.kinds.tournament.league.seeding import note_ratings
from runtime.kinds.tournament.league.upkeep import RATE_EVERY_MS, RatingJob
from runtime.kinds.tournament.options import read_options
from runtime.site_profile import Purpose
from runtime.web.language import say
from scenarios.commands import Body, SetStatus
from scenarios.contract import Draft, Json
from scenarios.events import Event, Unseated
from scenarios.refusals import Conflict, Forbidden, Invalid, Text
from scenarios.state import LIVE, Actor, Game, Role, Status
from scenarios.tournament import entering, ties
from scenarios.tournament.club_commands import ChooseLineUp, Substitute
from scenarios.tournament.entry_commands import AddEntrant, AddEntrants, Enter
from scenarios.tournament.entry_events import EnteredByStaff, Renamed
from scenarios.tournament.events import RoomSet, TextsSet
from scenarios.tournament.formats.registry import FORMATS, USUAL_FORMAT
from scenarios.tournament.meeting.events import Banned, LineRemoved, MapReported, Said
from scenarios.tournament.play import Play
from scenarios.tournament.reports import holds
from scenarios.tournament.scenario import Tournament
from scenarios.tournament.setup import Room, Setup, checked_room, problems_by_setting
from scenarios.tournament.timetable.state import TimingSet
from scenarios.tournament.timetable.timing import Timing, check_timing
from scenarios.tournament.views import Views

UNLISTED = (Said, LineRemoved, Banned, MapReported)  # frequent, and in no table


class TournamentKind(Kind[Play, Setup, TournamentFile]):
    name = "tournament"
    label = Text("Tournament")
    status_names: ClassVar[Mapping[Status, Text]] = {
        Status.WAITING_ACTIVE: Text("Waiting for entrants"),
        Status.ACTIVE: Text("Started"),
        Status.FINISHED: Text("Completed"),
        Status.CANCELLED: Text("Called off"),
    }
    hosted_by_players = True
    suits = frozenset({Purpose.LEAGUE})
    has_cover = True
    has_own_list = True
    scenario = Tournament()
    file = TournamentFile

    def label_of(self, row: models.Game) -> Text:
        chosen = FORMATS[row.settings.get("format", USUAL_FORMAT)]
        return chosen.name if chosen.is_single_game else self.label

    def summary(self, row: models.Game) -> str:
        return " · ".join(filter(None, (row.settings.get("prize"), row.settings.get("description"))))

    def attach(self, smena: ServerParts) -> None:
        smena.scheduler.every(RATE_EVERY_MS, RatingJob(smena.engine))
        smena.teams.listeners.append(lambda: entrants.seat_team_cards(smena.engine, self.name))

    def before_start(self, game: Game[Play]) -> Sequence[Event]:
        return note_ratings(game) if game.play.setup.seeding == "rating" else ()

    def check_author(self, actor: Actor) -> None:
        if not may_create(actor):
            raise Forbidden("creation_off", Text("On this server only organisers create tournaments."))

    def check_command(self, game: Game[Play], actor: Actor, body: Body) -> None:
        if isinstance(body, SetStatus) and game.role_of(actor) is Role.HOST and actor.account in game.seating.seat_of:
            ends_early = body.status is Status.FINISHED and game.status is Status.ACTIVE
            if ends_early or (body.reset and game.status in (Status.ACTIVE, Status.FINISHED)):
                raise Forbidden(
                    "own_match", Text("You play in this tournament, so only an organiser can end it early or reset it.")
                )

    def look_up(self, game_id: int, game: Game[Play], actor: Actor, body: Body) -> Body:
        if isinstance(body, ChooseLineUp):
            return entries.fielded(game_id, game, actor.account, body)
        if isinstance(body, Substitute) and holds(game, actor, body.access):
            return entries.substituted(game_id, game, actor, body)
        if not isinstance(body, AddEntrant | AddEntrants) or not holds(game, actor, body.access):
            return body
        row = find_row(game_id)
        return Enter(
            entrants=entrants.Directory(row.shift_id, actor).meant_by(body),
            skips_repeats=isinstance(body, AddEntrants),
            drafted=self.content(row).listed if game.status is Status.DEVELOP else [],
        )

    def why_not_by_score(self, row: models.Game) -> Text | None:
        return NO_SCORE

    def store(self, row: models.Game, file: TournamentFile, author: Actor) -> None:
        room = checked_room(file.room_link, file.room_id, file.room_password)
        chosen = file.settings.filled_in(say)
        usual = {"auto_confirm": author.role is not Role.ORGANISER} | file.model_dump(include=set(TEXTS))
        directory = entrants.Directory(row.shift_id, author)
        listed = [directory.entry(each.name, each.players) for each in file.entrants]
        entrants.require_distinct([each.name for each in file.entrants], listed)
        setup = Setup.model_validate(usual | chosen | room.model_dump() | {"listed": listed})
        if problem := next(problems_by_setting(setup), None):
            raise Invalid("invalid", problem.text, field=problem.setting)
        check_timing(setup)
        check_chat(setup, row.shift_id, author)
        row.settings = setup.model_dump()
        row.save()

    def content(self, row: models.Game) -> Setup:
        listed = entrants.drafted(row)
        if listed:
            host = Actor(row.host.id, Role(row.host.role)) if row.host else None
            listed = entrants.Directory(row.shift_id, host).filled_in(listed)
        return Setup.model_validate(row.settings | {"listed": listed})

    def export(self, row: models.Game) -> Json:
        listed = entrants.written(entrants.drafted(row))
        return super().export(row) | ({"entrants": listed} if listed else {})

    def copy(self, row: models.Game, shift: models.Shift | None, ticked: Collection[str]) -> Json:
        """Another shift gets none of this one's entrants, but its own teams if teams played."""
        file = self.export(row)
        if row.shift_id in (None, shift and shift.id):
            return file
        of_teams = any(entry.team for entry in self.content(row).listed)
        names = game_teams.names_in(shift) if shift and of_teams else []
        return file | {"entrants": [{"name": name} for name in names]}

    def draft(self, row: models.Game) -> Draft[Setup]:
        """Every announcement comes here, so a host cannot pass the limit by resetting old games."""
        if row.host and row.host.role != Role.ORGANISER:
            game, limit = models.Game, read_options()["open_games"]
            hosted = game.select().where(game.kind == self.name, game.host == row.host_id, game.id != row.id)
            if hosted.where(game.status.in_(LIVE)).count() >= limit:
                text = Text("The most open games for one player is %(limit)s. Finish or cancel one first.", limit=limit)
                raise Conflict("too_many_open_games", text)
        draft = super().draft(row)
        entrants.require_no_namesake(row, draft.content.listed)
        return draft

    def erase(self, people: "ModelSelect[models.Account]") -> None:
        erasing.erase(people)

    def finish_erasing(self, people: "ModelSelect[models.Account]", smena: Any) -> None:
        erasing.finish(people, smena.engine, smena.media)

    def erasure_warnings(self, people: "ModelSelect[models.Account]") -> Sequence[Text]:
        return erasing.warnings(people)

    def project(self, game_id: int, game: Game[Play], events: Sequence[Event]) -> None:
        if events and all(isinstance(event, UNLISTED) for event in events):
            return
        play, listing = game.play, models.TournamentListing
        waiting = play.queued() if game.status in (Status.ACTIVE, Status.FINISHED) else []
        disputed = sum(match.disputed for match in waiting)
        columns = {
            "format": play.setup.format,
            "entrants": play.entrant_count,
            "capacity": play.setup.capacity,
            "reported": len(waiting) - disputed + len(ties.waiting(game)),
            "disputed": disputed,
        }
        listing.insert(game=game_id, **columns).on_conflict(conflict_target=[listing.game], update=columns).execute()
        entries.project(game_id, game, events)
        recording.follow(game_id, game, events)
        if changed := _changed_settings(game, events):
            settings = find_row(game_id).settings | changed
            models.Game.update(settings=settings).where(models.Game.id == game_id).execute()


def _changed_settings(game: Game[Play], events: Sequence[Event]) -> Json:
    """Otherwise a copy, or going back to a draft, would bring back the old texts, room, timing and list."""
    changed: Json = {}
    if any(isinstance(event, TextsSet) for event in events):
        changed |= game.play.setup.model_dump(include=set(TEXTS))
    if any(isinstance(event, RoomSet) and event.match is None for event in events):
        changed |= game.play.setup.model_dump(include=set(Room.model_fields))
    if any(isinstance(event, TimingSet) for event in events):
        changed |= game.play.setup.model_dump(include=set(Timing.model_fields))
    if any(isinstance(event, EnteredByStaff | Renamed | Unseated) for event in events):
        changed["listed"] = entrants.as_drafted(entering.listed(game).values())
    return changed


def check_chat(setup: Setup, shift: int | None, author: Actor) -> None:
    """A shift's players are children."""
    if setup.chat and shift is not None and author.role is Role.PLAYER:
        raise Forbidden("chat_in_shift", Text("In a shift, only staff can turn the chat on."), field="chat")


def may_create(actor: Actor | None) -> bool:
    return (actor is not None and actor.role is Role.ORGANISER) or read_options()["players_may_create"]


def announced_setup(engine: Engine, game_id: int, actor: Actor | None) -> tuple[models.Game, Setup]:
    """For those who may see the tournament. What is written in a draft is for organisers alone."""
    with looking_at(engine, game_id, actor):
        row = find_row(game_id)
    if row.status == Status.DEVELOP and not (actor and actor.role is Role.ORGANISER):
        raise no_such_game()
    return row, Setup.model_validate(row.settings | {"listed": []})


@contextmanager
def looking_at(engine: Engine, game_id: int, actor: Actor | None) -> Iterator[Views]:
    """A tournament that this person may see, which nobody changes meanwhile."""
    if find_row(game_id).kind != TournamentKind.name:
        raise no_such_game()
    with engine.watching(game_id, actor) as replica:
        yield Views(replica.game, engine.lens(replica, engine.clock()))
