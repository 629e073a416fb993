from scenarios.questions import QuestionType
from scenarios.refusals import Text

TYPE_NAMES: dict[QuestionType, Text] = {
    "choice": Text("One right answer"),
    "several": Text("Several right answers"),
    "typed": Text("Typed answer"),
    "number": Text("Closest number"),
}
