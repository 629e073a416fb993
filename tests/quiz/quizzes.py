"""Quizzes for the tests: as game files, and at a table with a fake clock."""

from scenarios.quiz.commands import AnswerQuestion, AskQuestion, CloseQuestion, NextStep, ShowAnswer
from scenarios.quiz.content import Content, Question, Round, Settings, Team
from scenarios.quiz.scenario import HallQuiz
from tests.support.table import ORGANISER, Table

BEAVER = {
    "text": "Кто строит плотины?",
    "time_s": 20,
    "answers": [{"text": "Бобр", "correct": True}, {"text": "Ёж", "correct": False}],
    "comment": "Плотина держит воду над входом в хатку.",
}
LAKE = {
    "type": "typed",
    "text": "Самое глубокое озеро?",
    "time_s": 60,
    "points": 2,
    "accept": ["Байкал"],
    "reject": ["Ладога"],
}
PIANO = {"type": "number", "text": "Сколько клавиш у рояля?", "time_s": 30, "value": 88}
BIRDS = {
    "type": "several",
    "text": "Кто из них не летает?",
    "time_s": 10,
    "answers": [
        {"text": "Страус", "correct": True},
        {"text": "Стриж", "correct": False},
        {"text": "Пингвин", "correct": True},
    ],
}
ROUNDS = [{"title": "Разминка", "questions": [BEAVER, LAKE]}, {"title": "Финал", "questions": [PIANO, BIRDS]}]

HEDGEHOGS, OWLS, FOXES = "Ёжики", "Совы", "Лисы"
# Accounts 1 and 2 share a team, 3 is alone in another, and the third has no phone.
TEAMS = [Team(id=1, name=HEDGEHOGS, players=[1, 2]), Team(id=2, name=OWLS, players=[3]), Team(id=3, name=FOXES)]


def quiz_file(teams=({"name": HEDGEHOGS, "players": ["player1"]}, {"name": OWLS}), rounds=ROUNDS, **settings):
    return {"kind": "quiz", "title": "Вечерний квиз", "settings": settings, "teams": list(teams), "rounds": rounds}


def content(rounds=ROUNDS, teams=TEAMS, **settings):
    ids = iter(range(1, 10_000))
    return Content(
        settings=Settings(**settings),
        teams=teams,
        rounds=[
            Round(title=each.get("title", ""), questions=[Question(**{"id": next(ids)} | q) for q in each["questions"]])
            for each in rounds
        ],
    )


class Hall(Table):
    def __init__(self, rounds=ROUNDS, teams=TEAMS, seed=0, **settings):
        super().__init__(HallQuiz(), content(rounds, teams, **settings), seed=seed)

    def host(self, body):
        return self.send(ORGANISER, body)

    def ask(self, number):
        self.host(AskQuestion(question=number))

    def answer(self, account, **fields):
        return self.send(account, AnswerQuestion(question=self.public["question"]["number"], **fields))

    def close(self):
        self.host(CloseQuestion(question=self.public["question"]["number"]))

    def reveal(self):
        self.host(ShowAnswer(question=self.public["question"]["number"]))

    def play(self, number, answers=()):
        """Asks a question, takes the answers by account, and reveals it."""
        self.ask(number)
        for account, fields in dict(answers).items():
            self.answer(account, **fields)
        self.reveal()

    def press(self):
        self.host(NextStep(step=self.public["step"]))

    @property
    def staff(self):
        return self.view(ORGANISER)["staff"]

    @property
    def table(self):
        return [(line["team"], line["score"], line["place"]) for line in self.public["standings"]]
