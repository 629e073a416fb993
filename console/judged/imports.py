"""Importing stations: a file or pasted cells, a preview, and then all of it or nothing."""

import json

from flask import flash, redirect, request
from flask.typing import ResponseReturnValue
from flask_admin import expose
from flask_babel import gettext, lazy_gettext

from console.actions import note
from console.base import Page, submitted_data
from console.games import game_url
from console.importing import previews
from console.importing.reading import FILE_MB, Reading, read_with, report, spot
from console.importing.review import review
from console.importing.source import Source, SourceForm
from console.judged.amending import amending, require_editable, require_not_begun
from console.judged.appointing import follow_stations
from console.judged.judge_cards import titles_of
from console.judged.presets import RANGES, WORDS
from console.judged.requested import requested_contest
from console.judged.station_sheet import read_for_preview, read_stations, too_many_stations
from models import Game
from runtime.child_process import run_in_child
from runtime.kinds.judged import authored
from runtime.kinds.judged.file import StationFile
from runtime.validation import parse
from runtime.web.language import explain, language
from runtime.web.questions import require_as_asked
from runtime.web.repeats import only_shows
from runtime.web.versions import note_save, subject_of
from scenarios.contract import Json
from scenarios.judged.contest import MOST_STATIONS
from scenarios.refusals import Conflict, Refusal, Text
from scenarios.state import Status
from scenarios.wording import Action

STATIONS_REPLACED = Action("judged.stations_replaced", "Replaced the stations from a spreadsheet: %(count)s")
STATIONS_ADDED = Action("judged.stations_added", "Added stations from a spreadsheet: %(count)s")


class StationImport(Page):
    section = "judged"
    upload_mb = 5 * FILE_MB  # a file somewhat over the limit still gets the message that names the limit

    def __init__(self) -> None:
        super().__init__(lazy_gettext("Import from a spreadsheet"), endpoint="judged_sheet", url="judged/sheet")

    @expose("/", methods=("GET", "POST"))
    @only_shows
    def index(self) -> ResponseReturnValue:
        game, form, found = requested_contest(), SourceForm(submitted_data()), None
        require_editable(game.id)
        if form.submitted():
            try:
                found = _preview(game, form.source())
            except Refusal as refusal:
                form.show(refusal)
        words = WORDS[authored.preset_of(game)]
        page: str = self.render("console/judged/import.html", game=game, form=form, found=found, words=words)
        return page, 400 if form.errors or (found and found["review"].faults["count"]) else 200

    @expose("/save", methods=("POST",))
    def save(self) -> ResponseReturnValue:
        game_id, token, replaces = requested_contest().id, request.form.get("token", ""), "replace" in request.form
        try:
            stations = [parse(StationFile, each) for each in json.loads(previews.fetch(token))]
            with amending(game_id) as game:
                before = authored.stations_of(game)
                origins = _replace(game, stations) if replaces else _add(game, stations)
                game.save()
                note_save(subject_of(game))
                note((STATIONS_REPLACED if replaces else STATIONS_ADDED)(count=len(stations)), game=game_id)
                previews.discard(token)
            follow_stations(game, before, origins)
        except Refusal as refusal:
            flash(explain(refusal), "error")
        else:
            flash(gettext("Rows imported: %(count)s.", count=len(stations)), "success")
        return redirect(game_url(game_id))

    @expose("/cells", methods=("POST",))
    @only_shows
    def cells(self) -> ResponseReturnValue:
        """For a table that is pasted straight into the editor, whose lines are then its preview."""
        content = request.form.get("text", "").encode(errors="replace")
        found: Json = run_in_child(report, read_stations, content, language())
        return found


def _preview(game: Game, source: Source) -> Json:
    reading = run_in_child(
        read_with, read_for_preview, source.content, Reading(choices=source.choices, language=language())
    )
    usual, stations = RANGES[authored.preset_of(game)], []
    for item in reading.items:
        where = item.pop("where")
        try:
            stations.append((parse(StationFile, usual | item), where))
        except Refusal as refusal:
            reading.fault(where, refusal.text)
    found = review(reading)
    to_store = json.dumps([station.model_dump() for station, _ in stations]).encode()
    return {
        "source": source,
        "review": found,
        "stations": [(station, spot(where)) for station, where in stations],
        "replacing": _replacing(game) if game.status != Status.ACTIVE else [],
        "token": source.keep(to_store) if found.is_ready else None,
    }


def _replacing(game: Game) -> list[Text]:
    """The question before the present stations go. Empty if there are none."""
    titles = ", ".join(titles_of(game).values())
    return [Text("These will go, with their tasks: %(titles)s.", titles=titles)] if titles else []


def _replace(game: Game, stations: list[StationFile]) -> list[int | None]:
    """Both of these give the number that each station had before. Here a title tells which station it was."""
    require_not_begun(game)
    require_as_asked(_replacing(game))
    numbers = {title.casefold(): number for number, title in titles_of(game).items()}
    authored.set_stations(game, stations)
    return [numbers.pop(station.title.casefold(), None) for station in stations]


def _add(game: Game, stations: list[StationFile]) -> list[int | None]:
    present = authored.stations_of(game)
    if len(present) + len(stations) > MOST_STATIONS:
        raise Conflict("invalid", too_many_stations())
    authored.set_stations(game, [*present, *stations])
    return [*range(1, len(present) + 1), *(None for _ in stations)]
