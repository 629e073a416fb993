"""Garbage is looked for in small portions, and old garbage is not kept for ever."""

import gc
import weakref

import pytest

from runtime.server import garbage


class Ring:
    def __init__(self):
        self.itself = self


@pytest.fixture(autouse=True)
def only_by_hand(monkeypatch):
    monkeypatch.setattr(garbage, "PORTIONS_BETWEEN_FULL", 3)
    gc.collect()
    gc.disable()
    yield
    gc.enable()


def test_young_garbage_goes_once_there_is_a_portion_of_it():
    first = weakref.ref(Ring())
    garbage.collect_portion()
    assert first() is not None
    for _ in range(2 * garbage.SMALL_PORTION):
        Ring()
    garbage.collect_portion()
    assert first() is None


def test_old_garbage_goes_only_at_leisure_and_after_many_portions():
    kept = [Ring()]
    old = weakref.ref(kept[0])
    for _ in range(3):
        garbage.collect_at_leisure()
        gc.collect(1)
        kept.clear()
        assert old() is not None
    garbage.collect_at_leisure()
    assert old() is None
