import pytest


@pytest.fixture
def players(site):
    return site.players(4)


@pytest.fixture
def console(site):
    return site.browser("boss")
