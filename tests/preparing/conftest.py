import pytest


@pytest.fixture
def console(site):
    site.players(3)
    return site.browser("boss")
