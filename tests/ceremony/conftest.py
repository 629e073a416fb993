import pytest

from tests.results.camp import add_shift


@pytest.fixture
def players(site):
    return site.players(4)


@pytest.fixture
def shift(site, players):
    return add_shift(site)


@pytest.fixture
def console(site):
    return site.browser("boss")
