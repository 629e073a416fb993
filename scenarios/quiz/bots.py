"""What a bot does in a quiz: in a rehearsal, as the host, and as one of a quiz's own opponents."""

from scenarios.commands import Body
from scenarios.contract import Bot, Rng
from scenarios.quiz import entering
from scenarios.quiz.asked import Asked
from scenarios.quiz.commands import AnswerQuestion, JoinQuiz, MarkPapers, NextStep, PaperCell
from scenarios.quiz.play import Play
from scenarios.state import Game, Status

OPPONENTS_SKILL = 0.6
NO_IDEA = "?"


def choose_move(game: Game[Play], bot: Bot, rng: Rng) -> Body | None:
    play = game.play
    if bot.account is None:
        return _host(game, bot, rng) if game.status is Status.ACTIVE else None
    if (seat := game.seating.seat_of.get(bot.account)) is None:
        return JoinQuiz() if entering.may_join(game) and bot.account not in play.sides.barred else None
    if (asked := play.current) and asked.state == "open" and seat not in asked.given:
        return answer(asked, bot, rng)
    return None


def _host(game: Game[Play], bot: Bot, rng: Rng) -> Body | None:
    """It marks the slips too, or a team on paper would never score."""
    play = game.play
    if (asked := play.current) and asked.state == "closed":
        on_paper = (team for seat, team in play.sides.teams.items() if not team.players and seat not in asked.answered)
        if cells := [PaperCell(question=asked.number, team=team.name, right=bot.does_well(rng)) for team in on_paper]:
            return MarkPapers(cells=cells)
    return NextStep(step=play.step) if play.deadline is None else None


def answer(asked: Asked, bot: Bot, rng: Rng) -> AnswerQuestion:
    question, knows = asked.question, bot.does_well(rng)
    right = [index for index, each in enumerate(question.answers) if each.correct]
    wrong = [index for index, each in enumerate(question.answers) if not each.correct]
    match question.type:
        case "choice":
            return AnswerQuestion(question=asked.number, answer=rng.choice(right if knows else wrong))
        case "several":
            return AnswerQuestion(question=asked.number, answers=right if knows else [rng.choice(wrong or right)])
        case "typed":
            return AnswerQuestion.model_construct(question=asked.number, text=question.accept[0] if knows else NO_IDEA)
    value = question.value or 0
    miss = 0 if knows else rng.randint(1, max(2, round(abs(value) / 4)))
    return AnswerQuestion(question=asked.number, value=value - miss if value > 0 else value + miss)
