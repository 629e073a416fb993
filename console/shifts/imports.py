"""Importing a roster: a file or pasted cells, a preview, and then all of it or nothing."""

import json
from collections import Counter
from functools import partial

from flask import flash, redirect, request
from flask.typing import ResponseReturnValue
from flask_admin import expose
from flask_babel import gettext, lazy_gettext

from console.actions import note
from console.base import Page, find_or_404, submitted_data
from console.importing import previews
from console.importing.reading import FILE_MB, Reading, read_with, spot
from console.importing.review import LINES_SHOWN, review
from console.importing.source import Source, SourceForm
from console.shifts.overview import shift_url
from console.shifts.records import ShiftForm, end_after
from console.shifts.roster_file import read_for_preview
from models import Shift
from runtime.child_process import run_in_child
from runtime.database.transactions import transaction
from runtime.services import services
from runtime.shifts.enrolment import Enrolment, enrolled_text
from runtime.shifts.finding import next_name, require_open
from runtime.shifts.people import Person
from runtime.shifts.plan import plan, team_key
from runtime.shifts.renamed_teams import renamed_teams
from runtime.web.language import explain, language, say
from runtime.web.repeats import only_shows
from scenarios.contract import Json
from scenarios.refusals import Refusal, Text


class RosterImport(Page):
    """With `?shift=ID` the people join that shift; otherwise they begin a new one."""

    section = "shifts"
    upload_mb = 5 * FILE_MB  # a file somewhat over the limit still gets the message that names the limit

    def __init__(self) -> None:
        super().__init__(lazy_gettext("Import a roster"), endpoint="roster_import", url="shifts/import")

    @expose("/", methods=("GET", "POST"))
    @only_shows
    def index(self) -> ResponseReturnValue:
        shift, form, found = _target(), SourceForm(submitted_data()), None
        if form.submitted():
            try:
                found = _preview(shift, form.source())
            except Refusal as refusal:
                form.show(refusal)
        page: str = self.render(
            "console/shifts/import.html", form=form, shift=shift, found=found, details=ShiftForm(name=say(next_name()))
        )
        return page, 400 if form.errors or (found and found["review"].faults["count"]) else 200

    @expose("/save", methods=("POST",))
    def save(self) -> ResponseReturnValue:
        smena, target, details = services(), _target(), ShiftForm(request.form)
        token = request.form.get("token", "")
        try:
            people = [Person(*line) for line in previews.fetch_list(token)]
            enrolment = Enrolment(smena, target, people)
            with transaction():
                shift = target or Shift.create(
                    name=(details.name.data or say(next_name()))[: Shift.name.max_length],
                    ends_at=end_after(details.last_day.data),
                    created_at=smena.clock(),
                )
                enrolment.store(shift)
                previews.discard(token)
        except Refusal as refusal:
            flash(explain(refusal), "error")
            return redirect(self.get_url(".index", shift=target and target.id))
        smena.teams.changed()
        note(enrolled_text(shift, len(people)))
        flash(gettext("The roster is saved. Now print the login cards."), "success")
        return redirect(shift_url(shift))


def _target() -> Shift | None:
    if "shift" not in request.args:
        return None
    shift = find_or_404(Shift, request.args.get("shift", type=int))
    require_open(shift, services().clock())
    return shift


def _preview(shift: Shift | None, source: Source) -> Json:
    reader = partial(read_for_preview, services().settings.timezone)
    reading = run_in_child(read_with, reader, source.content, Reading(choices=source.choices, language=language()))
    places = [item.pop("where") for item in reading.items]
    people = [Person(**item) for item in reading.items]
    if shift:
        people = _with_new_team_names(shift, people, places, reading)
    lines = plan(shift, people)
    for where, line in zip(places, lines, strict=True):
        if line.fault:
            reading.fault(where, line.fault)
    found, sharing = review(reading), Counter(map(spot, places))
    # A row that holds several people cannot be left out for one of them.
    spots = [key if sharing[key] == 1 else "" for key in map(spot, places)]
    listed = sorted(zip(lines, spots, strict=True), key=lambda pair: not pair[0].needs_a_look)
    enrolled = Counter(bool(line.known and line.known.enrolled) for line in lines)
    return {
        "source": source,
        "review": found,
        "lines": {"count": len(listed), "shown": listed[:LINES_SHOWN]},
        "new": enrolled[False],
        "present": enrolled[True],
        "teams": len({team_key(line.person.team) for line in lines if line.person.team}),
        "teamless": sum(not (line.person.team or (line.known and line.known.team)) for line in lines),
        "token": source.keep(json.dumps(people).encode()) if found.is_ready else None,
    }


def _with_new_team_names(shift: Shift, people: list[Person], places: list[Text], reading: Reading) -> list[Person]:
    first_places = {person.team: where for person, where in zip(people[::-1], places[::-1], strict=True)}
    kept = {}
    for old, new in renamed_teams(shift, people).items():
        question = Text("The players of “%(old)s” are now the team “%(new)s”.", old=old, new=new)
        options = {
            "stay": Text("They stay in “%(team)s”", team=new),
            "move": Text("Move them to a new team “%(team)s”", team=old),
        }
        if reading.ask(f"renamed {old}", first_places[old], question, options, "stay") == "stay":
            kept[old] = new
    return [person._replace(team=kept.get(person.team, person.team)) for person in people]
