import pytest

from tests.dozor.quests import quest_file


@pytest.fixture
def player(site):
    return site.players(3)[0]


@pytest.fixture
def game(site, player):
    return site.organiser.launch(quest_file())
