"""What the preview of a file of questions shows, and what would be stored."""

import json
from collections.abc import Iterable

from console.importing.choices import Choices
from console.importing.reading import read_with
from console.importing.review import LINES_SHOWN, review
from console.questions.formats.common import QuestionReading, sameness
from console.questions.formats.detecting import read_every_type
from runtime.question_bank.stored import StoredQuestion, as_stored, as_written
from scenarios.contract import Json


def preview(content: bytes, present: list[StoredQuestion], language: str, choices: Choices | None = None) -> Json:
    """Runs in a child process, and hands back no more than the page and the store need."""
    reading = read_for_preview(content, language, choices)
    new = not_among(present, reading.items)
    return page_of(reading, new, as_stored(new))


def read_for_preview(content: bytes, language: str, choices: Choices | None) -> QuestionReading:
    return read_with(read_every_type, content, QuestionReading(choices=choices or Choices(), language=language))


def not_among(present: Iterable[StoredQuestion], questions: Iterable[Json]) -> list[Json]:
    known = {sameness(as_written(question)) for question in present}
    return [question for question in questions if sameness(question) not in known]


def page_of(reading: QuestionReading, new: list[Json], to_store: object) -> Json:
    reviewed = review(reading)
    shown = [item | {"spot": reading.spot_of(item)} for item in new[:LINES_SHOWN]]
    return {
        "review": reviewed,
        "questions": {"count": len(new), "shown": shown},
        "faults": reviewed.faults,
        "skipped": reviewed.skipped,
        "notices": reviewed.notices,
        "repeats": len(reading.items) - len(new),
        "to_store": json.dumps(to_store, ensure_ascii=False).encode() if new and reviewed.is_ready else None,
    }
