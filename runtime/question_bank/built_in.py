"""The question sets that ship with Smena.

A file in `sets` is named `topic.language.txt`. Its first line is the title, and each further line is
`question | right answer | wrong answer | ...`.
"""

from pathlib import Path

from models import QuestionSet
from runtime.database.options import get_option, set_option
from runtime.database.transactions import transaction
from runtime.question_bank.stored import append, as_stored
from scenarios.contract import Json

FOLDER = Path(__file__).parent / "sets"
ADDED = "question_sets_added"


def add_new_sets(now: int) -> None:
    """Each is added once, so that an organiser's edits and deletions last."""
    with transaction():
        added = get_option(ADDED, [])
        new = [path for path in sorted(FOLDER.glob("*.txt")) if path.stem not in added]
        for path in new:
            title, *lines = path.read_text("utf-8").splitlines()
            language = path.stem.rpartition(".")[2]
            row = QuestionSet.create(
                title=title, language=language, built_in=path.stem, open_to_players=True, created_at=now
            )
            append(row.id, as_stored(map(_question, lines)))
        if new:
            set_option(ADDED, added + [path.stem for path in new])


def _question(line: str) -> Json:
    text, *answers = line.split(" | ")
    return {"text": text, "answers": [{"text": answer, "correct": not index} for index, answer in enumerate(answers)]}
