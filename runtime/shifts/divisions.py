"""The divisions that a shift's teams are in, such as juniors and seniors."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from models import Shift, TeamDivision
from runtime.shifts.people import Person
from runtime.shifts.plan import team_key


def divisions_of(shift: Shift) -> dict[int, str]:
    """By the team's id."""
    return {row.team_id: row.name for row in TeamDivision.select().where(TeamDivision.shift == shift)}


def set_divisions(shift: Shift, chosen: Mapping[int, str]) -> None:
    """An empty name is no division. Names that differ only in letter case are one. The caller holds the transaction."""
    spellings = {team_key(name): name for team, name in divisions_of(shift).items() if team not in chosen}
    for team, name in chosen.items():
        TeamDivision.delete().where(TeamDivision.shift == shift, TeamDivision.team_id == team).execute()
        if name:
            TeamDivision.create(shift=shift, team_id=team, name=spellings.setdefault(team_key(name), name))


def listed_divisions(people: Iterable[Person]) -> dict[str, list[str]]:
    """What a list says of each team, by the team's key. It counts only where it says one thing."""
    found: dict[str, dict[str, str]] = defaultdict(dict)
    for person in people:
        if person.team and person.division:
            found[team_key(person.team)].setdefault(team_key(person.division), person.division)
    return {team: list(names.values()) for team, names in found.items()}
