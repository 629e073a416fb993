"""Carrying the organiser's edits into a quiz that is announced or running."""

from collections.abc import Sequence

from scenarios.events import Event
from scenarios.lifecycle import game_over
from scenarios.quiz import entering
from scenarios.quiz.content import Content, Round, problems
from scenarios.quiz.events import QuizPublished
from scenarios.quiz.play import Play
from scenarios.refusals import Conflict, Text
from scenarios.state import LIVE, Game


def announce(game: Game[Play], content: Content) -> Sequence[Event]:
    playable = content.model_copy(update={"rounds": [each for each in content.rounds if each.questions]})
    return [QuizPublished(content=playable), *entering.seat_teams(game, content.teams)]


def publish_edits(game: Game[Play], draft: Content) -> Sequence[Event]:
    if game.status not in LIVE:
        raise game_over()
    if faults := list(problems(draft)):
        raise Conflict("not_ready", Text("The game is not ready."), problems=faults)
    play = game.play
    if play.reached and (draft.settings.scoring, draft.settings.bots) != (play.settings.scoring, play.settings.bots):
        raise Conflict("already_asked", Text("The scoring and the bots cannot be changed after the first question."))
    content = draft.model_copy(update={"rounds": _with_shown_kept(play, draft.rounds)})
    is_same = content == play.content and content.teams == list(play.sides.teams.values())
    return [] if is_same else announce(game, content)


def _with_shown_kept(play: Play, edited: Sequence[Round]) -> list[Round]:
    rounds = [each for each in edited if each.questions]
    placed = [(at, question) for at, each in enumerate(rounds, start=1) for question in each.questions]
    for asked in (each for each in play.questions if each.state != "waiting"):
        in_its_place = [(at, question.id) for at, question in placed[asked.number - 1 : asked.number]]
        if in_its_place != [(asked.round, asked.question.id)]:
            text = Text("Question %(number)s has been shown, so it must stay in its place.", number=asked.number)
            raise Conflict("already_asked", text)
        placed[asked.number - 1] = asked.round, asked.question
    return [
        Round(title=each.title, questions=[question for at, question in placed if at == number])
        for number, each in enumerate(rounds, start=1)
    ]
