"""What holds in any quiz, whatever is sent and whenever."""

import json
from contextlib import suppress
from fractions import Fraction
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from scenarios import lifecycle
from scenarios.commands import Pause, Resume
from scenarios.contract import Audiences, Bot
from scenarios.quiz import commands as sent
from scenarios.refusals import Refusal
from scenarios.state import Status
from tests.quiz.quizzes import BEAVER, BIRDS, FOXES, HEDGEHOGS, LAKE, PIANO, ROUNDS, Hall
from tests.support.table import ORGANISER, as_actor, login

PHONES = (1, 3, 7, 8)
TEXTS = ("Байкал", "байкал!", "Бойкал", "Ладога")
OPTIONS = st.fixed_dictionaries(
    {
        "scoring": st.sampled_from(("flat", "speed")),
        "reveal": st.sampled_from(("question", "round")),
        "autoplay": st.booleans(),
        "guests": st.just(True),
    }
)
SEEDS = st.integers(0, 2**32)
quick = settings(max_examples=40, deadline=None, derandomize=True)


def any_move(rng, hall):
    """(who, command), or seconds to wait."""
    play = hall.game.play
    number, phone = max(1, play.reached - rng.choice((0, 0, 0, 1))), rng.choice(PHONES)
    fields = {
        1: {"answer": rng.randint(0, 1)},
        2: {"text": rng.choice(TEXTS)},
        3: {"value": rng.randint(86, 90)},
        4: {"answers": rng.choice(([0, 2], [0]))},
    }
    rare = (
        sent.JudgeAnswer(question=2, text=rng.choice(TEXTS), right=rng.random() < 0.5),
        sent.MarkPaper(question=number, team=rng.choice((FOXES, HEDGEHOGS)), right=rng.choice((True, False, None))),
        sent.MarkPaper(question=3, team=FOXES, right=None, value=rng.randint(86, 90)),
        rng.choice((sent.WithdrawQuestion(question=number, withdrawn=rng.random() < 0.4), sent.ShowTable())),
        rng.choice((Pause(), Resume(), Resume(), sent.RemoveGuest(team="g8"), sent.AskQuestion(question=number + 1))),
    )
    moves = (
        (phone, sent.AnswerQuestion(question=number, **fields[number])),
        (ORGANISER, sent.NextStep(step=play.step)),
        (ORGANISER, rng.choice(rare)),
        (phone, sent.JoinAsGuest(name=f"g{phone}")),
        rng.choice((0.3, 2, 7)),
    )
    return rng.choices(moves, (8, 1 if play.phase == "open" else 8, 4, 1, 2))[0]


def make(hall, move):
    """Returns the reply."""
    try:
        return hall.send(*move) if isinstance(move, tuple) else hall.wait(move)
    except Refusal as refusal:
        return refusal.code


def evening(seed, options):
    hall, rng = Hall(**options).start(), Random(seed)
    for _ in range(110):
        make(hall, any_move(rng, hall))
        yield hall


def points_by_the_book(hall, asked):
    """From the answers, marks and rulings alone, the slow way."""
    question, marks = asked.question, asked.marks
    values = {seat: each.value for seat, each in (asked.given | marks).items() if each.value is not None}
    correct = tuple(index for index, each in enumerate(question.answers) if each.correct)
    rulings = {e.text.lower().strip("!"): e.right for e in hall.events if e.event_name == "quiz.ruled"}
    for seat in asked.given | marks:
        answer = asked.given.get(seat)
        if seat in values:
            right = abs(values[seat] - 88) == min(abs(value - 88) for value in values.values())
        elif seat in marks:
            right = marks[seat].right
        elif answer.text:
            right = rulings.get(word := answer.text.lower().strip("!"), word == "байкал")
        else:
            right = answer.choices == correct
        share = Fraction(answer.spent_ms, asked.time_s * 1000) if answer else 1
        in_race = int(asked.points * (1 - Fraction(share, 2)) + Fraction(1, 2))
        yield seat, right * (asked.points if hall.game.play.settings.scoring == "flat" else in_race)


@quick
@given(SEEDS, OPTIONS)
def test_the_table_is_always_the_sum_of_the_revealed_questions(seed, options):
    for hall in evening(seed, options):
        play = hall.game.play
        rounds = {seat: [0, 0] for seat in play.sides}
        for asked in (each for each in play.questions if each.state == "revealed" and not each.withdrawn):
            for seat, points in points_by_the_book(hall, asked):
                rounds[seat][asked.round - 1] += points
        merits = {seat: (first + last, last) for seat, (first, last) in rounds.items()}
        places = {seat: 1 + sum(other > merit for other in merits.values()) for seat, merit in merits.items()}
        results = {each.seat: (each.score, each.place) for each in hall.scenario.results(hall.game)}
        assert results == {seat: (merits[seat][0], places[seat]) for seat in merits}
    assert hall.replayed() == hall.game


def with_another_key(number):
    wrong_ways = {
        1: {"answers": [each | {"correct": not each["correct"]} for each in BEAVER["answers"]]},
        2: {"accept": LAKE["reject"], "reject": LAKE["accept"]},
        3: {"value": PIANO["value"] + 2},
        4: {"answers": [each | {"correct": index == 0} for index, each in enumerate(BIRDS["answers"])]},
    }
    return changed(number, wrong_ways[number] | {"comment": "Иной", "comment_image": "other.jpg"})


def changed(number, fields):
    numbers = iter(range(1, 5))
    return [
        each | {"questions": [question | (fields if next(numbers) == number else {}) for question in each["questions"]]}
        for each in ROUNDS
    ]


def all_that_phones_get(hall):
    files = sorted(hall.scenario.media(hall.game, as_actor(1)))
    return json.dumps([[hall.view(who) for who in (None, *PHONES)], files]), hall.scenario.results(hall.game)


@quick
@given(SEEDS, OPTIONS, st.integers(1, 4), st.booleans())
def test_two_quizzes_that_differ_in_a_secret_look_the_same_until_it_is_out(seed, options, number, in_key):
    other_question = {"text": "Иной", "image": "other.jpg", "time_s": 99, "points": 7}
    twin = Hall(with_another_key(number) if in_key else changed(number, other_question), **options).start()
    hall, rng = Hall(**options).start(), Random(seed)
    for _ in range(110):
        move = any_move(rng, hall)
        replies = make(hall, move), make(twin, move)
        state = hall.game.play.numbered(number).state
        if state == "revealed" or (state != "waiting" and not in_key):
            return
        assert replies[0] == replies[1]
        assert all_that_phones_get(hall) == all_that_phones_get(twin)


class Watched(Hall):
    """Requires that every view that an event changes is one that it sends."""

    def apply(self, events, at):
        if self.game.status is Status.DEVELOP:
            super().apply(events, at)
            return
        before, told = self.parts(), Audiences()
        for event in events:
            super().apply([event], at)
            told.include(lifecycle.audiences(self.scenario, self.game, event))
        sent_to = {"public": told.public or told.counters, "staff": told.staff or told.counters}
        for name, part in self.parts().items():
            assert part == before.get(name) or sent_to.get(name, told.all_seats or name in told.seats), (name, events)

    def parts(self):
        seats = {seat: self.me(accounts[0]) for seat, accounts in self.game.seating.accounts_at.items()}
        return {"public": self.public, "staff": self.staff} | seats


@quick
@given(SEEDS, OPTIONS)
def test_whoever_has_a_changed_view_is_sent_it(seed, options):
    hall, rng = Watched(**options).start(), Random(seed)
    for _ in range(110):
        make(hall, any_move(rng, hall))


@quick
@given(SEEDS, OPTIONS)
def test_bots_finish_a_quiz_from_wherever_it_stands(seed, options):
    hall = [*zip(range(seed % 60 + 1), evening(seed, options), strict=False)][-1][1]
    with suppress(Refusal):
        hall.host(Resume())
    for _ in range(200):
        for account in (*PHONES, None):
            if move := lifecycle.choose_move(hall.scenario, hall.game, Bot(account, login, 0.5), hall.now, hall.rng):
                hall.send(account or ORGANISER, move)
        hall.wait(5)
    assert hall.game.status is Status.FINISHED
