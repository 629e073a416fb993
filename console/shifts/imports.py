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
from console.child_process import run_in_child
from console.importing import previews
from console.importing.reading import FILE_MB, Problem, report
from console.importing.source import SourceForm
from console.shifts.overview import shift_url
from console.shifts.records import ShiftForm, end_after
from console.shifts.roster_file import read_people
from models import Shift
from runtime.database.transactions import transaction
from runtime.services import services
from runtime.shifts.enrolment import enrol, enrolled_text
from runtime.shifts.finding import next_name, require_open
from runtime.shifts.people import Person
from runtime.shifts.plan import plan, team_key
from runtime.web.language import explain, language, say
from scenarios.contract import Json
from scenarios.refusals import Refusal

LINES_SHOWN = 300


class RosterImport(Page):
    """With `?shift=ID` the people join that shift; otherwise they begin a new one."""

    section = "shifts"
    upload_mb = 5 * FILE_MB  # a file somewhat over the limit still gets the message that names the limit

    def __init__(self) -> None:
        super().__init__(lazy_gettext("Import a roster"), endpoint="roster_import", url="shifts/import")

    @expose("/", methods=("GET", "POST"))
    def index(self) -> ResponseReturnValue:
        shift, form, found = _target(), SourceForm(submitted_data()), None
        if form.submitted():
            try:
                name, content = form.name_and_content()
                found = _preview(shift, content, pasted=not name)
            except Refusal as refusal:
                form.show(refusal)
        page: str = self.render(
            "console/shifts/import.html", form=form, shift=shift, found=found, details=ShiftForm(name=say(next_name()))
        )
        return page, 400 if form.errors or (found and found["faults"]["count"]) else 200

    @expose("/save", methods=("POST",))
    def save(self) -> ResponseReturnValue:
        smena, target, details = services(), _target(), ShiftForm(request.form)
        token = request.form.get("token", "")
        try:
            people = [Person(*line) for line in json.loads(previews.fetch(token))]
            with transaction():
                shift = target or Shift.create(
                    name=(details.name.data or say(next_name()))[: Shift.name.max_length],
                    ends_at=end_after(details.last_day.data),
                    created_at=smena.clock(),
                )
                enrol(smena, shift, people)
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


def _preview(shift: Shift | None, content: bytes, *, pasted: bool) -> Json:
    reader = partial(read_people, zone=services().settings.timezone, pasted=pasted)
    found = run_in_child(report, reader, content, language())
    places = [item.pop("where") for item in found["items"]]
    people = [Person(**item) for item in found["items"]]
    lines = plan(shift, people)
    problems = found["problems"] + [
        Problem(where, line.fault).in_words(language()) for where, line in zip(places, lines, strict=True) if line.fault
    ]
    lists = {
        "lines": sorted(lines, key=lambda line: not line.needs_a_look),
        "faults": [problem for problem in problems if not problem["skipped"]],
        "skipped": [problem for problem in problems if problem["skipped"]],
    }
    enrolled = Counter(bool(line.known and line.known.enrolled) for line in lines)
    return {name: {"count": len(whole), "shown": whole[:LINES_SHOWN]} for name, whole in lists.items()} | {
        "new": enrolled[False],
        "present": enrolled[True],
        "teams": len({team_key(person.team) for person in people if person.team}),
        "teamless": sum(not (line.person.team or (line.known and line.known.team)) for line in lines),
        "token": previews.keep(json.dumps(people).encode()) if people and not lists["faults"] else None,
    }
