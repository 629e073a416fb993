"""The organisers' list of judged events, and the form for one."""

from contextlib import suppress
from typing import Any

from flask import request, url_for
from flask.typing import ResponseReturnValue
from flask_admin import expose
from flask_babel import lazy_gettext

from console.games import GameRecords, game_url, read_start
from console.judged.amending import amending, require_editable
from console.judged.form import HEADING, JudgedForm
from console.judged.lines import ActLine, StationLine, filled
from console.judged.presets import RANGES, WORDS, first_stations
from console.judged.printing import sheets_of
from console.judged.timetable import Timetable, timetable_of
from models import Game
from runtime.kinds.judged import authored
from runtime.kinds.judged.file import PRESETS, JudgedSettings
from runtime.web.repeats import only_shows
from scenarios.judged import rotation
from scenarios.judged.contest import MOST_SIDES, MOST_STATIONS, TEAM_SEATS, Contest, Contestant, Settings, Station
from scenarios.refusals import Conflict, Refusal, Text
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
        preset = next((name for name in PRESETS if name == request.args.get("preset")), "stations")
        settings = JudgedSettings(preset=preset, routes="rotated" if preset == "stations" else "free")
        row.title, row.counted = str(WORDS[preset].title), True
        row.settings = settings.model_dump(mode="json", exclude={"auto_start"})
        authored.set_stations(row, first_stations(preset, row))
        return row

    def form_for(self, row: Game) -> JudgedForm:
        form: Any = super().form_for(row)
        form.stations.label.text = WORDS[Settings.model_validate(row.settings).preset].stations
        form.fill_from(row)
        if row.status != Status.DEVELOP:  # players have these already
            for name in filter(form.__contains__, HEADING):
                delattr(form, name)
        return form  # type: ignore[no-any-return]

    def page_context(self, row: Game) -> dict[str, Any]:
        preset = Settings.model_validate(row.settings).preset
        return {
            "preset": preset,
            "presets": WORDS,
            "new_station": StationLine(prefix="stations-NEW-", data=RANGES[preset]),
            "new_act": ActLine(prefix="acts-NEW-"),
        }

    def overview(self, row: Game) -> dict[str, Any]:
        timetable = timetable_of(row)
        words = WORDS[timetable.contest.settings.preset]
        return {"timetable": timetable, "words": words, "printouts": sheets_of(timetable.contest)}

    def check_editable(self, row: Game) -> None:
        if row.id:
            require_editable(row.id)

    def save(self, form: Any, row: Game) -> None:
        if not row.id:
            super().save(form, row)
            return
        with amending(row.id) as present:
            form.version.require_current()  # again, now that nobody else can write
            self.write(form, present)

    def write(self, form: Any, row: Game) -> None:
        if row.status == Status.ACTIVE:
            _require_same_stations(form, row)
        if form.title and row.status == Status.DEVELOP:
            super().write(form, row)
            row.counted = form.counted.data and row.shift_id is not None
        row.settings = row.settings | form.settings.data
        form.write_lists(row)

    def url_after_save(self, row: Game) -> str:
        match request.form.get("then"):
            case "print":
                return url_for("judged_print.show", sheet="all", id=row.id)
            case "import":
                return url_for("judged_sheet.index", id=row.id)
        return game_url(row.id)

    @expose("/timetable/", methods=("POST",))
    @only_shows
    def timetable(self) -> ResponseReturnValue:
        """The rotation that the form would give as it stands."""
        row = self.requested_row() if "id" in request.args else self.new_row()
        form = self.form_for(row)
        contest = _typed_contest(form)
        timetable = Timetable(contest, rotation.planned(contest), _typed_start(form, row), row.timezone)
        page: str = self.render("console/judged/timetable.html", timetable=timetable)
        return page


def _require_same_stations(form: JudgedForm, game: Game) -> None:
    """The rules see only titles, and so could take a removal for a renaming."""
    numbers = list(range(1, len(authored.stations_of(game)) + 1))
    if [line.id.data for line in filled(form.stations)][: len(numbers)] != numbers:
        raise Conflict(
            "not_ready", Text("The game has begun, so none of these can be moved or removed. Open this page afresh.")
        )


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
