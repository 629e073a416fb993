"""The simulator's lasting teams: two that share a player, their members, line-ups and substitutions."""

from models import Account, Club, ClubEntry
from runtime.kinds.tournament.clubs.membership import Clubs
from scenarios.tournament.line_ups import playing
from tests.simulator.script import say


def entry_settings(rng, team_size):
    waits = rng.random() < 0.5
    return {"min_team_size": rng.randint(1, team_size), "waiting_list": waits, "max_entrants": 4 if waits else 6}


def found_clubs(smena, players):
    """The members of each by its id, the captain first."""
    clubs = {}
    for name, members in (("Lynxes", players[:3]), ("Otters", players[:1:-1][:3])):
        captain, *others = (Clubs(smena, Account.get_by_id(each.actor.account)) for each in members)
        club = captain.found(name, name[:3])
        for other in others:
            other.join(club.invitation)
        clubs[club.id] = members
    return clubs


def change_club(script, smena, clubs):
    """Keeps `clubs` in step, and returns the id of the one that has changed."""
    rng = script.rng
    club, members = rng.choice(list(clubs.items()))
    other = rng.choice([each for each in script.players if each is not members[0]])
    captain, by_other = (Clubs(smena, Account.get_by_id(each.actor.account)) for each in (members[0], other))
    change = rng.choice(("leave", "remove", "hand over", "hand over", "rename", "rename", "disband"))
    if other not in members:
        by_other.join(Club.get_by_id(club).invitation)
        members.append(other)
    elif change == "leave":
        by_other.leave(club)
        members.remove(other)
    elif change == "remove":
        captain.remove(club, other.login)
        members.remove(other)
    elif change == "hand over":
        captain.hand_over(club, other.login)
        members.sort(key=lambda each: each is not other)
    elif change == "rename":
        captain.rename(club, rng.choice(("Badgers", "Owls", "Otters")), "NEW")
    else:
        captain.disband(club)
        del clubs[club]
    return club


def choose_line_up(rng, clubs):
    club, members = rng.choice(list(clubs.items()))
    logins, cut = [each.login for each in rng.sample(members, rng.randint(1, len(members)))], rng.randint(1, 2)
    chosen = rng.choice(({}, {"players": logins[:cut], "substitutes": logins[cut:]}))
    return say(members[0], "line_up", club=club, **chosen)


def substitute(script, game, referee):
    rng, login = script.rng, script.people.login
    if not (teams := [each for each in game.play.entrants.values() if each.team]):
        return None
    team = rng.choice(teams)
    player = rng.choice([*team.substitutes, rng.choice(script.players).actor.account])
    replaces = rng.choice([None, *map(login, playing(game, team.seat))])
    return say(referee, "substitute", entrant=team.team, player=login(player), replaces=replaces)


def entries_table(game_id, game):
    stored = ClubEntry.select().where(ClubEntry.game == game_id)
    found = {entry.club_id: (entry.seat, entry.players, entry.substitutes) for entry in stored}
    clubs = (each for each in game.play.entrants.values() if each.club)
    return "club entries", found, {each.club: (each.seat, playing(game, each.seat), each.substitutes) for each in clubs}
