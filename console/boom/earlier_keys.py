"""Audit keys from when the question bank was this game's alone. Stored entries still have them."""

from scenarios.wording import Action, Phrase

EARLIER_KEYS = (
    Action("boom.questions_imported", "Imported questions into “%(name)s”: %(count)s"),
    Action("boom.set_copied", "Copied the question set “%(name)s”"),
    Phrase("boom.question_set", "question set “%(name)s”"),
)
