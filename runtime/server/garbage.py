"""When Python looks for garbage. Every game waits meanwhile, about a millisecond for each thousand objects."""

import gc

# A burst of moves holds this many objects for a moment, and leaves no garbage worth stopping it for.
MOST_YOUNG = 60_000
SMALL_PORTION = 2_000
PORTIONS_BETWEEN_FULL = 3_000


def begin() -> None:
    """What the start has made, the code above all, is never looked at again."""
    gc.freeze()
    gc.set_threshold(MOST_YOUNG, 0, PORTIONS_BETWEEN_FULL // 10)


def collect_portion() -> None:
    """Between slices of long work, which so pays for its own objects before they are many."""
    if gc.get_count()[0] >= SMALL_PORTION:
        gc.collect(1)


def collect_at_leisure() -> None:
    """While the loop is idle. Portions keep Python's own turn from coming, so the old objects get theirs here."""
    if gc.get_count()[2] >= PORTIONS_BETWEEN_FULL:
        gc.collect()
    else:
        collect_portion()
