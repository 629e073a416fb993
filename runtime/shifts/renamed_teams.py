"""Tells that a list still has the old name of a team, by who is in it."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from models import Account, Shift, Team
from runtime.accounts.names import login_key
from runtime.shifts.people import Person
from runtime.shifts.plan import name_key
from runtime.shifts.team_spelling import TeamFinder
from runtime.teams import members_of


def renamed_teams(shift: Shift, people: Sequence[Person]) -> dict[str, str]:
    """For a team that the shift lacks, the one that the list lacks, if most of that one's players are listed in it."""
    teams = list(Team.select().where(Team.shift == shift))
    find = TeamFinder(team.name for team in teams)
    found = {name: find(name) for name in {person.team for person in people} if name}
    listed_in: dict[object, set[str]] = defaultdict(set)
    for person in people:
        if person.team and not found[person.team]:
            listed_in[login_key(person.login) or name_key(person.name)].add(person.team)

    def teams_of(member: Account) -> set[str]:
        return listed_in[member.login_key] or listed_in[name_key(member.name)]

    members, named = members_of([team.id for team in teams]), set(found.values())
    successors = defaultdict(list)
    for team in teams:
        counts = Counter(name for member in members[team.id] for name in teams_of(member))
        for old, count in counts.most_common(1):
            if team.name not in named and count * 2 > len(members[team.id]):
                successors[old].append(team.name)
    # Several teams under one name are being joined.
    return {old: new for old, (new, *others) in successors.items() if not others}
