"""Questions whose right answer a test can tell from the text alone."""

from models import QuestionSet
from runtime.database.transactions import connection, transaction
from runtime.question_bank import stored
from scenarios.boom.quiz import Question, Quiz, Settings


def questions(count=30):
    return [
        {
            "text": f"Question {number}?",
            "answers": [{"text": f"{word} {number}", "correct": word == "yes"} for word in ("yes", "no", "never")],
        }
        for number in range(1, count + 1)
    ]


def quiz(count=30, names=(), **settings):
    plain = {"million": False, "eight": "off"}
    return Quiz(
        settings=Settings(**plain | settings),
        names=list(names),
        set_title="Set",
        questions=[Question(**each) for each in questions(count)],
    )


def quiz_file(names=None, **settings):
    plain = {"million": False, "eight": "off", "prepare_s": 0}
    return {"kind": "boom", "title": "Quiz", "questions": questions(), "names": names, "settings": plain | settings}


def add_set(count=30, **columns):
    with connection(), transaction():
        row = QuestionSet.create(title="Tonight", created_at=0, **columns)
        stored.append(row.id, stored.as_stored(questions(count)))
    return row.id


def choose(question, right=True):
    """The fields of an `answer` command."""
    index = next(i for i, text in enumerate(question["answers"]) if text.startswith("yes") == right)
    return {"question": question["id"], "answer": index}
