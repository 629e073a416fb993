import pytest

from models import Game, JournalEntry
from runtime import games
from runtime.database.steps import delete_in_steps
from tests.results import camp


class PowerCut(BaseException):
    pass


@pytest.mark.storage
def test_a_game_whose_deletion_is_cut_short_is_never_played_and_goes_at_the_next_start(site):
    players = site.players(2)
    kept, leaving = (camp.running("tournament", site.organiser, players) for _ in range(2))
    site.organiser.send(leaving, "confirm", match=1, winner=players[0].login)

    def up_to_the_journal(table, rows):
        if table is JournalEntry:
            raise PowerCut
        delete_in_steps(table, rows)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(games, "delete_in_steps", up_to_the_journal)
        with pytest.raises(PowerCut):
            site.smena.games.delete(leaving)
    site.restart()
    assert site.organiser.refused(leaving, "message", text="Anybody?") == (409, "suspended")
    assert [game["game"] for game in site.anonymous.ok("GET", "games")["games"]] == [kept]
    site.wait(0)
    assert [game.id for game in Game.select()] == [kept]
    assert site.organiser.send(kept, "confirm", match=1, winner=players[0].login)["ok"]
