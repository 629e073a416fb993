"""The shapes of a hall quiz's views."""

from typing import Literal

from typing_extensions import TypedDict

from scenarios.questions import QuestionType
from scenarios.quiz.content import Scoring

# `round` is a round's title card, and `reading` a question whose clock has not started. `podium` is the finished quiz.
Phase = Literal["lobby", "round", "reading", "open", "closed", "answer", "table", "podium"]
StepName = Literal["round", "show", "start", "close", "reveal", "table", "podium"]
QuestionState = Literal["waiting", "reading", "open", "closed", "revealed"]
SideKind = Literal["team", "player", "guest", "bot"]


class QuizStanding(TypedDict):
    team: str
    score: int
    place: int


class QuizEarlier(TypedDict):
    """Where a side stood when the table was last shown, for moving it to its new place."""

    score: int
    place: int


class QuizRound(TypedDict):
    """`title` may be empty. It holds the questions from `first` to `last`."""

    number: int
    title: str
    first: int
    last: int


class QuizQuestion(TypedDict):
    """`answers` is empty for `typed` and `number`. The media are addresses."""

    number: int
    type: QuestionType
    text: str
    answers: list[str]
    time_s: int
    points: int
    image: str | None
    sound: str | None
    video: str | None
    withdrawn: bool


class QuizKey(TypedDict):
    """`correct` has the indexes of the right answers, and `text` the right answer in words, for any type."""

    correct: list[int]
    text: str
    comment: str
    image: str | None


class QuizGuess(TypedDict):
    value: float
    sides: int
    right: bool


class QuizKnownAnswer(TypedDict):
    """How many typed one of the question's `accept` or `reject`. `text` is the organiser's, never a player's."""

    text: str
    sides: int
    right: bool


class QuizReveal(QuizKey):
    """How the hall answered. `counts` goes with `question.answers`, and `closest` has a `number` question's best.

    `right` and `wrong` count sides, paper included. `fastest` is the first right side, in `speed`.
    """

    counts: list[int]
    closest: list[QuizGuess]
    known: list[QuizKnownAnswer]
    right: int
    wrong: int
    fastest: str | None


class QuizPublic(TypedDict):
    """`question` is there in `reading`, `open`, `closed` and `answer`, and `reveal` only in the last.

    `step` grows with every turn of the screens. `deadline` is an open question's. `standings` lists every side, or in a
    crowd the top, and in `table` and `podium` `earlier` goes with it line by line.
    `newcomers` are the last to join, in the lobby.
    """

    phase: Phase
    step: int
    scoring: Scoring
    autoplay: bool
    rounds: int
    questions: int
    round: QuizRound | None
    question: QuizQuestion | None
    deadline: int | None
    reveal: QuizReveal | None
    answered: int
    sides: int
    may_join: bool
    takes_guests: bool
    newcomers: list[str]
    standings: list[QuizStanding]
    earlier: list[QuizEarlier]


class QuizGiven(TypedDict):
    """A side's answer, in the fields of the command."""

    question: int
    answer: int | None
    answers: list[int] | None
    text: str | None
    value: float | None


class QuizVerdict(TypedDict):
    """`right` is null for a side that gave no answer."""

    right: bool | None
    points: int


class QuizSheetLine(QuizVerdict):
    question: int
    given: str | None
    withdrawn: bool


class QuizMe(TypedDict):
    """`given` and `verdict` are about `public.question`. `place` is null in a freeze. `sheet` comes at the finish."""

    team: str
    guest: bool
    score: int
    place: int | None
    given: QuizGiven | None
    verdict: QuizVerdict | None
    sheet: list[QuizSheetLine]


class QuizNext(TypedDict):
    """What `next` will do. `unjudged` counts the groups that a reveal or the podium would take as wrong.

    `deadline` is when it happens by itself.
    """

    does: StepName
    question: int | None
    round: int | None
    unjudged: int
    deadline: int | None


class QuizScriptEntry(QuizQuestion):
    """A question with its answer, for staff."""

    key: QuizKey
    accept: list[str]
    reject: list[str]


class QuizGroup(TypedDict):
    """Equal typed answers. `right` is null until the key or a judge decides, and then it counts as wrong.

    `near` is close to an accepted answer. `ruled` tells a judge's verdict from the key's.
    """

    text: str
    sides: int
    right: bool | None
    near: bool
    ruled: bool


class QuizOutlineLine(TypedDict):
    """`text` and `key` are cut short, and a moderator gets them only once the question is shown.

    `script` is the whole of a question that has been shown.

    `groups` has the unjudged first, and among them the near ones. `more_groups` are left out until those are judged.
    """

    number: int
    round: int
    type: QuestionType
    text: str
    key: str
    script: QuizScriptEntry | None
    state: QuestionState
    withdrawn: bool
    answered: int
    right: int
    unjudged: int
    groups: list[QuizGroup]
    more_groups: int


class QuizSideLine(QuizStanding):
    """`marks` and `paper` have a character for each question shown so far.

    In `marks`: `+` right, `-` wrong, `?` not judged yet, `.` no answer. `paper` has only what staff entered: `+`, `-`,
    `=` for a number, which is in `values` under its question's, and `.` for nothing. The score is the hall's: it
    leaves out what is not revealed. A team with no `phones` has no accounts.
    """

    kind: SideKind
    phones: bool
    answered: bool
    marks: str
    paper: str
    values: dict[str, float]


class QuizStaff(TypedDict):
    """`current` goes with `public.question`. A moderator gets no `upcoming`, and no titles of rounds to come.

    `sides` has every team in the organiser's order, and then the others who joined last, but for `more_sides`.
    """

    next: QuizNext | None
    current: QuizScriptEntry | None
    upcoming: QuizScriptEntry | None
    rounds: list[QuizRound]
    questions: list[QuizOutlineLine]
    sides: list[QuizSideLine]
    more_sides: int
    guests: int
    most_guests: int
