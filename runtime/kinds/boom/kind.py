"""What ties the game to storage."""

from collections.abc import Sequence

from peewee import ModelSelect

from models import Account, Game, QuestionSet
from runtime.accounts.mentions import Mentions
from runtime.database.transactions import connection
from runtime.kind import Kind
from runtime.kinds.boom import question_sets, tables
from runtime.kinds.boom.file import MOST_QUESTIONS_IN_FILE, BoomFile
from runtime.kinds.server_parts import ServerParts
from runtime.question_bank import stored
from runtime.question_bank.built_in import add_new_sets
from scenarios.boom.play import Play
from scenarios.boom.quiz import Question, Quiz, Settings, name_faults, numbered_faults
from scenarios.boom.scenario import Boom
from scenarios.contract import Draft, Json
from scenarios.erasing import texts_in
from scenarios.refusals import Invalid, NotFound, Text, TooLarge
from scenarios.state import Actor, Role


class BoomKind(Kind[Play, Quiz, BoomFile]):
    """Beside the rules, a quiz's settings hold `question_set` and `names`."""

    name = "boom"
    label = Text("Tik-Tak-Boom")
    hosted_by_players = True
    scenario = Boom()
    file = BoomFile

    def attach(self, smena: ServerParts) -> None:
        with connection():
            add_new_sets(smena.clock())
        smena.scheduler.every(tables.SWEEP_EVERY_MS, lambda: tables.cancel_abandoned(smena.engine))

    def draft(self, row: Game) -> Draft[Quiz]:
        """Every announcement comes here, so a host cannot pass the limit by resetting old games."""
        tables.require_room_for(row)
        return super().draft(row)

    def store(self, row: Game, file: BoomFile, author: Actor) -> None:
        names = file.names or []
        seats = len(names) if names and "seats" not in file.settings.model_fields_set else file.settings.seats
        questions = [Question.model_validate(question.model_dump()) for question in file.questions or ()]
        if faults := [*numbered_faults(questions), *name_faults(names, seats)]:
            raise Invalid("invalid", Text("The game cannot start."), problems=faults)
        if (file.question_set is None) == (file.questions is None):
            raise Invalid("invalid", Text("Give either “question_set” or “questions”."))
        if file.question_set is None:
            chosen = QuestionSet.create(title=row.title, only_for=row, created_at=row.created_at)
            stored.append(chosen.id, stored.as_stored(question.model_dump() for question in questions))
        elif not (chosen := question_sets.sets_for(author.role).where(QuestionSet.id == file.question_set).first()):
            raise NotFound("unknown_question_set", Text("The question set is no longer available. Choose another."))
        super().store(row, file, author)
        row.settings = row.settings | {"question_set": chosen.id, "names": names, "seats": seats}
        row.save()

    def export(self, row: Game) -> Json:
        chosen = set_of(row)
        return super().export(row) if chosen and chosen.only_for_id is None else self.standalone_export(row)

    def standalone_export(self, row: Game) -> Json:
        questions = stored.read_stored(chosen.id, question_sets.PLAYED) if (chosen := set_of(row)) else []
        if len(questions) > MOST_QUESTIONS_IN_FILE:
            text = Text(
                "A game file holds at most %(most)s questions. Export the question set from its own page.",
                most=MOST_QUESTIONS_IN_FILE,
            )
            raise TooLarge("too_large", text)
        file = super().export(row)
        file.pop("question_set", None)
        written = map(stored.as_written, questions)
        return file | {
            "questions": [{key: each[key] for key in each if key in Question.model_fields} for each in written]
        }

    def erase(self, people: "ModelSelect[Account]") -> None:
        made = Game.select(Game.id).where(Game.host.in_(people))
        QuestionSet.delete().where(QuestionSet.only_for.in_(made)).execute()

    def erasure_warnings(self, people: "ModelSelect[Account]") -> Sequence[Text]:
        """A shared set is not erased: it may be about a famous namesake."""
        mentions = Mentions(people)
        return [
            Text("The question set “%(title)s” names someone who is being erased. Edit it yourself.", title=row.title)
            for row in stored.shared_sets().where(QuestionSet.built_in.is_null())
            if any(map(mentions.are_in, texts_in([row.title, *stored.questions_of(row.id).dicts()])))
        ]

    def content(self, row: Game) -> Quiz:
        chosen = set_of(row)
        return Quiz(
            settings=Settings.model_validate(row.settings),
            names=row.settings.get("names", []),
            set_title=chosen.title if chosen else None,
            questions=question_sets.draw(chosen.id) if chosen else [],
        )


def set_of(game: Game) -> QuestionSet | None:
    """A player who announces their table again does not get a set that has been closed meanwhile."""
    chosen = stored.find_set(game.settings.get("question_set"))
    by_organiser = game.host is None or game.host.role == Role.ORGANISER
    return chosen if chosen and (by_organiser or chosen.open_to_players or chosen.only_for_id == game.id) else None
