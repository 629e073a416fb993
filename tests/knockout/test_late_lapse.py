from scenarios.knockout.events import ChosenAtRandom
from tests.knockout.test_rules import choose, joined


def test_a_loser_hears_that_their_opponent_has_become_a_bot():
    table = joined(4).start()
    hider, guesser = table.game.play.pairs[0].players
    choose(table, hider, 0)
    table.wait(30)
    choose(table, guesser, 1)
    table.wait(35)
    assert table.me(guesser)["opponent"]["name"] == f"p{hider}"
    table.wait(60)
    assert table.me(guesser)["opponent"]["name"] == f"p{hider}_Bot"
    [lapse] = [event for event in table.events if isinstance(event, ChosenAtRandom) and hider in dict(event.choices)]
    assert guesser in table.scenario.audiences(table.game, lapse).seats
