"""The organisers' list of judged events, and the form for one."""

from contextlib import suppress
from typing import Any

from flask import flash, request, url_for
from flask.typing import ResponseReturnValue
from flask_admin import expose
from flask_babel import gettext, lazy_gettext

from console import actions
from console.games import GameRecords, game_url, read_start
from console.judged.amending import amending, require_editable, require_not_begun
from console.judged.appointing import USUAL_JURY, follow_stations, make_missing_cards
from console.judged.form import HEADING, JudgedForm
from console.judged.judge_cards import panel_of
from console.judged.leaves import printouts_of
from console.judged.lines import ActLine, StationLine, filled
from console.judged.presets import RANGES, WORDS, first_stations
from console.judged.printing import everything_url
from console.judged.timetable import Timetable, timetable_of
from models import Game
from runtime.engine.replicas import find_row
from runtime.kinds.judged import authored
from runtime.kinds.judged.file import PRESETS, JudgedSettings
from runtime.services import services
from runtime.web.identity import require_sign_in
from runtime.web.repeats import only_shows
from scenarios.commands import SetStatus
from scenarios.judged import rotation
from scenarios.judged.contest import (
    MOST_SIDES,
    MOST_STATIONS,
    TEAM_SEATS,
    Contest,
    Contestant,
    Preset,
    Settings,
    Station,
)
from scenarios.refusals import Refusal
from scenarios.state import Status


class JudgedRecords(GameRecords):
    kind = "judged"
    icon = "judged"
    form = JudgedForm
    edit_template = "console/judged/form.html"
    create_label = lazy_gettext("New judged event")
    empty_text = lazy_gettext("A station race, a concert with a jury, or daily marks. No child needs a phone.")

    def __init__(self) -> None:
        super().__init__(lazy_gettext("Judged events"))

    def new_row(self) -> Game:
        row = super().new_row()
        preset: Preset = next((name for name in PRESETS if name == request.args.get("preset")), "stations")
        settings = JudgedSettings(preset=preset, routes="rotated" if preset == "stations" else "free")
        row.title, row.counted = str(WORDS[preset].title), True
        row.settings = settings.model_dump(mode="json", exclude={"auto_start"})
        authored.set_stations(row, first_stations(preset, row))
        return row

    def form_for(self, row: Game) -> JudgedForm:
        form: Any = super().form_for(row)
        preset = authored.preset_of(row)
        form.stations.label.text = WORDS[preset].stations
        if row.id or preset != "jury":
            del form.jury
        form.fill_from(row)
        if row.status != Status.DEVELOP:  # players have these already
            for name in filter(form.__contains__, HEADING):
                delattr(form, name)
        return form  # type: ignore[no-any-return]

    def page_context(self, row: Game) -> dict[str, Any]:
        preset = authored.preset_of(row)
        return {
            "preset": preset,
            "presets": WORDS,
            "new_station": StationLine(prefix="stations-NEW-", data=RANGES[preset]),
            "new_act": ActLine(prefix="acts-NEW-"),
        }

    def overview(self, row: Game) -> dict[str, Any]:
        timetable = timetable_of(row)
        words = WORDS[timetable.contest.settings.preset]
        alone = {side.seat for side in timetable.contest.sides if not side.name}
        return {
            "timetable": timetable,
            "words": words,
            "printouts": printouts_of(timetable.contest),
            "people": {side.seat: [side.name, side.note] for side in timetable.sides if side.seat in alone},
        }

    def check_editable(self, row: Game) -> None:
        if row.id:
            require_editable(row.id)

    def save(self, form: Any, row: Game) -> None:
        if row.id:
            self._amend(form, row.id)
        else:
            super().save(form, row)
        actions.note_save(row, form, created=form.version is None)  # before the cards write lines of their own
        if form.jury or request.form.get("then") == "print":
            make_missing_cards(find_row(row.id), form.data.get("jury", USUAL_JURY))
        if request.form.get("then") == "start":
            _start(find_row(row.id))

    def _amend(self, form: Any, game_id: int) -> None:
        turns_before = len(timetable_of(find_row(game_id)).starts)
        with amending(game_id) as game:
            form.version.require_current()  # again, now that nobody else can write
            before = authored.stations_of(game)
            numbers = list(range(1, len(before) + 1))
            origins = [line.id.data if line.id.data in numbers else None for line in filled(form.stations)]
            if origins[: len(numbers)] != numbers:
                require_not_begun(game)
            self.write(form, game)
        follow_stations(game, before, origins)
        if game.status == Status.ACTIVE:
            _say_what_to_print(game, turns_before, has_new_stations=len(origins) > len(before))
        if "title" in request.form and game.status != Status.DEVELOP:
            flash(
                gettext("The game was announced meanwhile, so its title, time and shift stay as they were."), "message"
            )

    def write(self, form: Any, row: Game) -> None:
        if form.title and row.status == Status.DEVELOP:
            super().write(form, row)
            row.counted = form.counted.data and row.shift_id is not None
        row.settings = row.settings | form.settings.data
        form.write_lists(row)

    def url_after_save(self, row: Game) -> str:
        match request.form.get("then"):
            case "print":
                return everything_url(row.id)
            case "import":
                return url_for("judged_sheet.index", id=row.id)
        return game_url(row.id)

    @expose("/timetable/", methods=("POST",))
    @only_shows
    def timetable(self) -> ResponseReturnValue:
        """The rotation that the form would give as it stands. A running game keeps the one that it has."""
        row = self.requested_row() if "id" in request.args else self.new_row()
        if has_begun := row.status == Status.ACTIVE:
            timetable = timetable_of(row)
        else:
            contest = _typed_contest(form := self.form_for(row))
            timetable = Timetable(contest, rotation.planned(contest), _typed_start(form, row), row.timezone)
        page: str = self.render("console/judged/timetable.html", timetable=timetable, has_begun=has_begun)
        return page


def _start(game: Game) -> None:
    """A contest that was held elsewhere has nothing to wait for. If it cannot start, its page says why."""
    with suppress(Refusal):
        for status in (Status.WAITING_ACTIVE, Status.ACTIVE) if game.status == Status.DEVELOP else ():
            services().engine.execute(game.id, require_sign_in().actor, SetStatus(status=status))


def _say_what_to_print(game: Game, turns_before: int, has_new_stations: bool) -> None:
    """One more station can add several turns, since the routes that were given out stay true."""
    timetable = timetable_of(game)
    if len(timetable.starts) > turns_before:
        advice = gettext("The timetable has grown, so print the route sheets again.")
        flash(f"{advice} {timetable.summary}", "message")
    if has_new_stations and (panel := panel_of(game)).judges() and panel.without_judge():
        flash(gettext("A station has no judge’s card yet. Make one under “Judges’ cards”."), "message")


def _typed_contest(form: Any) -> Contest:
    """Enough of it for a plan. What is typed wrongly is refused only on saving."""
    teams = [form.offered[team].name for team in form.teams.data or () if team in form.offered]
    typed = [name for line in (form.paper_teams.data or "").splitlines() if (name := line.strip())]
    people = [choice.label.text for choice in form.people if choice.checked]
    names = [line.title.data for line in filled(form.acts)] or [*dict.fromkeys([*teams, *typed]), *people]
    rules = form.settings
    settings = Settings(
        routes="rotated",
        crowding="rest" if rules.crowding.data == "rest" else "share",
        station_s=rules.station_s.data or 0,
        walk_s=rules.walk_s.data or 0,
    )
    return Contest(
        settings=settings,
        stations=[Station(title=line.title.data) for line in filled(form.stations)[:MOST_STATIONS]],
        sides=[Contestant(seat=TEAM_SEATS + index, title=name) for index, name in enumerate(names[:MOST_SIDES])],
    )


def _typed_start(form: Any, game: Game) -> int | None:
    if not form.start:
        return game.starts_at
    with suppress(Refusal):
        return read_start(form.start.data, game.timezone)
    return None
