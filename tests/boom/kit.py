from tests.boom.quizzes import quiz_file
from tests.support.kit import Kit
from tests.support.roles import ANYONE, HOSTS, PLAYER, SIGNED_IN, console_lists, question_bank, routes

KIT = Kit(
    file=quiz_file(),
    hosted=True,
    commands={
        "join": (SIGNED_IN, {}),
        "leave": (SIGNED_IN, {}),
        "answer": (PLAYER, {"question": 1, "answer": 0}),
        "end": (HOSTS, {}),
    },
    routes=routes(ANYONE, "", "GET /boom/rules")
    | routes(SIGNED_IN, "", "GET,POST /boom/new; GET /api/v1/question-sets")
    | console_lists("boom")
    | question_bank("boom"),  # its earlier addresses
    likely_values=dict.fromkeys(("question", "answer"), (1, 1, 2)),
    visitor_pages=("/boom/rules",),
    player_pages=("/boom/new",),
    latin=r"\b(GIFT|Aiken|Moodle|Kahoot|Quizizz|Blooket|Open Trivia DB|db\.chgk\.info"
    r"|Quiz|(Question|yes|no|never) \d+|Animals|Geography)\b",
    catalogue_paths=("importing", "cli/check", "question"),
)
