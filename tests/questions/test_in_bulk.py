"""Thousands of questions go in and out in many transactions, and nobody sees a part of them."""

from functools import partial

import pytest

from models import Question, QuestionSet
from runtime.database import steps
from runtime.database.transactions import transaction
from runtime.question_bank import in_bulk
from runtime.question_bank.stored import LARGEST_SET, append, as_stored, read_stored, shared_sets
from scenarios.refusals import Conflict, Refusal, Text

pytestmark = pytest.mark.storage

SETS = "/admin/questions/sets/"


def numbered(word, count):
    return as_stored({"text": f"{word} {n}", "type": "number", "value": n} for n in range(count))


OLD, NEW = numbered("Old", 3), numbered("Newcomer", 120)


class PowerCut(BaseException):
    pass


@pytest.fixture
def old_set(site):
    row = QuestionSet(title="Tonight", created_at=0)
    in_bulk.add_questions(site.settings.data, row, OLD, lambda: None)
    return row


@pytest.fixture(params=["a new set", "an old set"])
def target(request, old_set):
    return old_set if request.param == "an old set" else QuestionSet(title="Arriving", created_at=0)


def bank():
    sets = shared_sets().where(QuestionSet.built_in.is_null())
    return {row.title: [question[0] for question in read_stored(row.id)] for row in sets}


def rows():
    return QuestionSet.select().count(), Question.select().count()


def between_steps(patch, act):
    patch.setattr(steps, "STEP_S", 0)
    patch.setattr(steps, "give_way", act)


def test_an_import_is_unseen_until_it_is_whole(site, target, monkeypatch):
    console, before, seen = site.browser("boss"), bank(), []

    def look():
        seen.append(bank())
        assert f"edit/?id={target.id}" not in console.get(f"{SETS}?search=Newcomer").text
        status = console.get(f"{SETS}edit/?id={target.id}").status_code
        assert status == (200 if target.title in before else 404)

    between_steps(monkeypatch, look)
    in_bulk.add_questions(site.settings.data, target, NEW, lambda: None)
    assert seen == [before] * 3
    assert bank()[target.title] == before.get(target.title, []) + [question[0] for question in NEW]
    assert f"edit/?id={target.id}" in console.get(f"{SETS}?search=Newcomer").text


def test_a_refusal_at_the_end_leaves_nothing(site, target):
    def refuse():
        raise Conflict("preview_gone", Text("Deleted."))

    before = bank(), rows()
    with pytest.raises(Refusal):
        in_bulk.add_questions(site.settings.data, target, NEW, refuse)
    assert (bank(), rows()) == before


@pytest.mark.parametrize("deleting", [False, True])
def test_what_a_crash_leaves_is_unseen_and_goes_at_the_next_start(site, old_set, target, deleting):
    before = bank(), rows()
    if deleting:
        target = QuestionSet(title="Leaving", created_at=0)
        in_bulk.add_questions(site.settings.data, target, NEW, lambda: None)
    steps_left = [1, 2]

    def cut_the_power():
        if not steps_left:
            raise PowerCut
        steps_left.pop()

    work = in_bulk.delete_set if deleting else partial(in_bulk.add_questions, questions=NEW, on_added=lambda: None)
    with pytest.MonkeyPatch.context() as patch:
        between_steps(patch, cut_the_power)
        with pytest.raises(PowerCut):
            work(site.settings.data, target)
    site.restart()
    assert bank() == before[0]
    assert rows() != before[1]
    site.wait(0)
    assert (bank(), rows()) == before


def test_a_question_that_is_typed_meanwhile_comes_after_the_import_and_within_the_limit(site, old_set, monkeypatch):
    def type_one():
        with transaction():
            append(old_set.id, numbered("Typed", 1))
        with pytest.raises(Conflict), transaction():
            append(old_set.id, OLD[:1] * (LARGEST_SET - len(NEW)))

    between_steps(monkeypatch, type_one)
    in_bulk.add_questions(site.settings.data, old_set, NEW, lambda: None)
    assert bank()["Tonight"] == [question[0] for question in OLD + NEW] + ["Typed 0"] * 3
