"""Its part of the organiser's guide, and the screens whose “?” opens it."""

from pathlib import Path

from console.guide.topic import Topic

FOLDER = Path(__file__).parent / "guide"
WRITING = {
    "quiz": "",
    "control.show:quiz": "",
    "quiz_questions": "questions",
    "quiz_rounds": "questions",
    "quiz_import": "files",
    "quiz_bank": "files",
    "quiz_print": "print",
}
HOSTING = {
    "control.show:quiz:ACTIVE": "",
    "quiz_hosting": "",
    "quiz_hosting.judging": "judging",
    "quiz_hosting.paper": "paper",
    "quiz_hosting.table": "afterwards",
}
TOPICS = (Topic("hall-quiz", FOLDER, WRITING), Topic("hall-quiz-hosting", FOLDER, HOSTING))
