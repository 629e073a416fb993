"""What ties the game to storage."""

from collections.abc import Sequence
from contextlib import suppress

from peewee import ModelSelect

from models import Account, Game
from runtime import game_teams
from runtime.accounts.mentions import Mentions
from runtime.accounts.names import find_account
from runtime.engine.engine import Engine
from runtime.kind import Kind, MediaSlot
from runtime.kinds.quiz import tables
from runtime.kinds.quiz.file import QuizFile
from runtime.kinds.server_parts import ServerParts
from scenarios import state
from scenarios.commands import Body
from scenarios.contract import Json
from scenarios.erasing import texts_in
from scenarios.events import Event
from scenarios.questions import WrittenQuestion
from scenarios.quiz import entering
from scenarios.quiz.commands import JoinAsGuest, RenameGuest, UpdateTeams
from scenarios.quiz.content import Content, Settings, numbered_faults
from scenarios.quiz.events import KeyCorrected
from scenarios.quiz.play import Play
from scenarios.quiz.scenario import HallQuiz
from scenarios.refusals import Invalid, Refusal, Text
from scenarios.state import LIVE, SERVER, Actor


class QuizKind(Kind[Play, Content, QuizFile]):
    name = "quiz"
    label = Text("Hall quiz")
    takes_teams = True
    freeze_hides_winner = True
    scenario = HallQuiz()
    file = QuizFile

    def attach(self, smena: ServerParts) -> None:
        smena.teams.listeners.append(lambda: update_teams(smena.engine))

    def check_command(self, game: state.Game[Play], actor: Actor, body: Body) -> None:
        """A guest must not pass for a player who has joined under their login."""
        if isinstance(body, JoinAsGuest | RenameGuest) and actor.role in body.access.value:
            namesake = find_account(body.name)
            if namesake and game.play.sides.singles.get(namesake.id, "") is None:
                raise entering.name_taken(body.name)

    def store(self, row: Game, file: QuizFile, author: Actor) -> None:
        rounds = [[WrittenQuestion(**each.model_dump()) for each in part.questions] for part in file.rounds]
        if faults := list(numbered_faults([question for questions in rounds for question in questions])):
            raise Invalid("invalid", Text("Some values cannot be accepted."), problems=faults)
        super().store(row, file, author)
        for part, questions in zip(file.rounds, rounds, strict=True):
            tables.add_round(row, part.title, questions)
        for team in file.teams:
            game_teams.add_named(row, team.name, team.players)

    def export(self, row: Game) -> Json:
        return super().export(row) | {"teams": game_teams.written(row), "rounds": tables.written_rounds(row)}

    def content(self, row: Game) -> Content:
        settings = Settings.model_validate(row.settings)
        return Content(settings=settings, rounds=tables.read_rounds(row), teams=tables.read_teams(row))

    def project(self, game_id: int, game: state.Game[Play], events: Sequence[Event]) -> None:
        """So that a copy, an export or a second run has the corrected key."""
        for event in events:
            if isinstance(event, KeyCorrected):
                tables.write_key(game.play.numbered(event.question).question)

    def media_slots(self, row: Game) -> dict[str, MediaSlot]:
        return tables.media_slots(row)

    def erasure_warnings(self, people: "ModelSelect[Account]") -> Sequence[Text]:
        """A question is not erased: it may be about a famous namesake."""
        mentions = Mentions(people)
        return [
            Text(
                "A question of the quiz “%(title)s” names someone who is being erased. Edit it yourself.",
                title=row.title,
            )
            for row in Game.select().where(Game.kind == self.name).order_by(Game.id)
            if any(map(mentions.are_in, texts_in(tables.written_rounds(row))))
        ]


def update_teams(engine: Engine) -> None:
    """Carries edits of teams into the announced and running quizzes, so that a latecomer can play at once."""
    for row in list(Game.select().where(Game.kind == QuizKind.name, Game.status.in_(LIVE))):
        with suppress(Refusal), engine.reading(row.id) as replica:
            teams = tables.read_teams(row)
            if entering.update_teams(replica.game, teams):
                engine.execute(row.id, SERVER, UpdateTeams(teams=teams))
