"""The ratings that a draw goes by."""

from statistics import fmean

from models import Rating
from runtime.kinds.tournament.league.rows import points_of
from runtime.kinds.tournament.league.skill import FIRST_RATING
from scenarios.events import Event
from scenarios.state import Game
from scenarios.tournament.events import RatingsNoted
from scenarios.tournament.line_ups import playing
from scenarios.tournament.play import Play


def note_ratings(game: Game[Play]) -> list[Event]:
    """A team with no rating of its own goes by its line-up's average."""
    entrants = game.play.entrants
    of_club = points_of(Rating.club, (each.club for each in entrants.values() if each.club))
    of_player = points_of(Rating.account, game.seating.seat_of)

    def rating_of(seat: int) -> int:
        if (club := entrants[seat].club) and club in of_club:
            return of_club[club]
        players = [of_player.get(account, FIRST_RATING) for account in playing(game, seat)]
        return round(fmean(players or [FIRST_RATING]))

    changed = {seat: rating for seat in entrants if (rating := rating_of(seat)) != entrants[seat].rating}
    return [RatingsNoted(ratings=changed)] if changed else []
