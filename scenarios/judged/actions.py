"""The audit log's words for staff's commands."""

from scenarios.wording import Action, Phrase

MARKED = Action("judged.marked", "Gave “%(team)s” the mark %(value)s in column %(station)s")
CLEARED = Action("judged.cleared", "Cleared the mark of “%(team)s” in column %(station)s")
CELLS_MARKED = Action("judged.cells_marked", "Entered marks: %(count)s")
WITH_REASON = Phrase("judged.with_reason", "%(step)s. Reason: %(reason)s")
PUBLISHED = Action("judged.published", "Carried the edits into the announced game")
