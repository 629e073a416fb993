"""Hall quizzes: their list, their own form, and what their page shows an organiser."""

from contextlib import nullcontext
from typing import Any

from flask_babel import lazy_gettext

from console.base import submitted_data
from console.games import GameRecords, require_draft
from console.quiz.mending import mending, require_mendable, shown_questions
from console.quiz.quiz_form import PRESETS, QuizForm, first_preset
from console.quiz.rounds import round_name
from console.team_choice import chosen_teams, offered_teams, real_teams
from models import Game
from runtime.kinds.quiz.tables import round_rows
from runtime.kinds.registry import KINDS
from runtime.web.forms import BaseForm
from scenarios.questions import right_answers
from scenarios.quiz.content import USUAL_POINTS, Settings
from scenarios.refusals import Conflict, Text
from scenarios.state import Status


def _kept_for_drafts(row: Game) -> tuple[object, ...]:
    """What the form holds that cannot reach players once they have the quiz."""
    return row.title, row.starts_at, row.timezone, row.auto_start, row.shift_id, row.roster_only


class QuizRecords(GameRecords):
    kind = "quiz"
    icon = "quiz"
    form = QuizForm
    edit_template = "console/quiz/quiz_form.html"
    create_label = lazy_gettext("New hall quiz")
    empty_text = lazy_gettext("You host at the projector, and the whole hall answers at once: on phones or on paper.")

    def __init__(self) -> None:
        super().__init__(lazy_gettext("Hall quiz"))

    def overview(self, row: Game) -> dict[str, Any]:
        content = KINDS[self.kind].content(row)
        return {
            "quiz": content,
            "rounds": list(zip(round_rows(row), content.rounds, strict=True)),
            "shown": shown_questions(row),
            "usual_points": USUAL_POINTS[content.settings.scoring],
            "round_name": round_name,
            "right_answers": right_answers,
        }

    def new_row(self) -> Game:
        row = super().new_row()
        row.settings = {name: value for name, value in PRESETS[first_preset()].items() if name != "all_teams"}
        return row

    def form_for(self, row: Game) -> BaseForm:
        form: Any = super().form_for(row)
        if submitted_data() is None:
            settings = Settings.model_validate(row.settings)
            form.settings.process(None, settings.model_dump() | {"table": settings.table_after})
        at_first = real_teams(offered_teams(row)) if PRESETS[first_preset()]["all_teams"] else []
        form.offer_teams(row, chosen_teams(row) if row.id else at_first)
        return form  # type: ignore[no-any-return]

    def page_context(self, row: Game) -> dict[str, Any]:
        return {"presets": PRESETS, "preset": first_preset()}

    def check_editable(self, row: Game) -> None:
        if row.id:
            require_mendable(row.id)

    def save(self, form: Any, row: Game) -> None:
        with mending(row) if row.id else nullcontext():
            super().save(form, row)

    def write(self, form: Any, row: Game) -> None:
        before, teams = _kept_for_drafts(row), chosen_teams(row) if row.id else []
        super().write(form, row)
        form.write_teams(row)
        if _kept_for_drafts(row) != before:
            require_draft(row.id)
        if row.status == Status.ACTIVE and set(teams) - set(chosen_teams(row)):
            text = Text("A team cannot be taken out of a running game: its answers would go with it.")
            raise Conflict("team_is_playing", text, field="teams")
