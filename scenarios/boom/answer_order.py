"""Moved to `scenarios.answer_order`."""

from scenarios.answer_order import CYRILLIC, DIGITS, LATIN, depends_on_order, labels, names_letters, speaks_of_the_rest

__all__ = ["CYRILLIC", "DIGITS", "LATIN", "depends_on_order", "labels", "names_letters", "speaks_of_the_rest"]
