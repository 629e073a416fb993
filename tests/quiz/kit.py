from tests.quiz.quizzes import HEDGEHOGS, OWLS, quiz_file
from tests.support.kit import Kit
from tests.support.roles import ANYONE, ORGANISER, PLAYER, SIGNED_IN, STAFF, console_lists, routes

CELL = {"question": 1, "team": OWLS, "right": True}
TEAMS = [{"name": HEDGEHOGS, "players": ["player1", "player2"]}, {"name": "Лисы", "players": ["player3", "player4"]}]

KIT = Kit(
    file=quiz_file([*TEAMS, {"name": OWLS}], guests=True),
    joinable=False,
    secrets=("Байкал", "Ладога", "Самое глубокое озеро", "Плотина держит"),
    commands={
        "join": (SIGNED_IN, {}),
        "answer": (PLAYER, {"question": 1, "answer": 0}),
        "next": (ORGANISER, {"step": 0}),
        "ask": (ORGANISER, {"question": 1}),
        "close": (ORGANISER, {"question": 1}),
        "show_answer": (ORGANISER, {"question": 1}),
        "show_table": (ORGANISER, {}),
        "autoplay": (ORGANISER, {"on": False}),
        "judge": (STAFF, {"question": 2, "text": "Байкал", "right": True}),
        "mark_paper": (STAFF, CELL),
        "mark_papers": (STAFF, {"cells": [CELL]}),
        "correct_key": (ORGANISER, {"question": 1, "answers": [1]}),
        "withdraw": (ORGANISER, {"question": 4}),
        "rename_guest": (ORGANISER, {"team": "Гость", "name": "Гостья"}),
        "remove_guest": (ORGANISER, {"team": "Гость"}),
        "publish": (ORGANISER, {}),
    },
    routes=routes(ANYONE, "", "GET,POST /games/<game_id>/guest; POST /api/v1/games/<game>/guests")
    | console_lists("quiz", "quiz/rounds", "quiz/questions")
    | routes(ORGANISER, "/admin/quiz", "POST /rounds/move/; POST /questions/move/")
    | routes(ORGANISER, "/admin/quiz", "GET,POST /import/; POST /import/save; GET,POST /bank/; GET,POST /bank/save")
    | routes(ORGANISER, "/admin/quiz/print", "GET /; GET /script; GET /slips")
    | routes(ORGANISER, "/admin/quiz/live", "GET /; GET /table.<extension>")
    | routes(STAFF, "/admin/quiz/live", "GET /judging/; GET /paper/; GET /table/"),
    latin=r"\b(Kahoot|Ctrl|Enter)\b",
    likely_values={"team": (HEDGEHOGS, OWLS), "question": (1, 1, 2), "step": (0, 1, 2)},
)
