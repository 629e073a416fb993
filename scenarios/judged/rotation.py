"""Who is at which station in each turn."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import count

from scenarios.judged.contest import Contest, Settings

REST = 0
Plan = dict[int, list[int]]  # by seat: a station's number for each turn, or REST


def planned(contest: Contest) -> Plan:
    """Every side visits every station once, in the fewest turns. Free routes have no plan."""
    seats, stations = [side.seat for side in contest.sides], len(contest.stations)
    if contest.settings.routes == "free" or not stations:
        return {}
    if contest.settings.crowding == "rest" and len(seats) > stations:
        ring = [REST] * len(seats)
        for station in range(stations):
            ring[station * len(seats) // stations] = station + 1  # rests are spread out
        return {seat: ring[index:] + ring[:index] for index, seat in enumerate(seats)}
    # Those who must share walk the other way round, so that they meet different teams.
    ways = [-1 if index // stations % 2 else 1 for index in range(len(seats))]
    return {
        seat: [(index + turn * ways[index]) % stations + 1 for turn in range(stations)]
        for index, seat in enumerate(seats)
    }


def extended(plan: Mapping[int, Sequence[int]], contest: Contest, first_turn: int) -> Plan:
    """Finds room, from `first_turn` on, for new sides and stations. Printed routes stay true."""
    if contest.settings.routes == "free" or not plan:
        return planned(contest)
    stations = range(1, len(contest.stations) + 1)
    routes = {side.seat: list(plan.get(side.seat, ())) for side in contest.sides}
    owed = {seat: sorted(set(stations) - set(route)) for seat, route in routes.items()}
    room = 1 if contest.settings.crowding == "rest" else -(-len(routes) // len(stations))
    for turn in count(first_turn):
        if not any(owed.values()):
            break
        for route in routes.values():
            route.extend([REST] * (turn + 1 - len(route)))
        present = Counter(route[turn] for route in routes.values())
        for seat, route in routes.items():
            if route[turn] == REST and owed[seat]:
                emptiest = min(owed[seat], key=present.__getitem__)
                if present[emptiest] < room:
                    route[turn] = emptiest
                    present[emptiest] += 1
                    owed[seat].remove(emptiest)
    turns = turns_in(routes)
    return {seat: route + [REST] * (turns - len(route)) for seat, route in routes.items()}


def turns_in(plan: Mapping[int, Sequence[int]]) -> int:
    return max(map(len, plan.values()), default=0)


def turn_ms(settings: Settings) -> int:
    """From the start of one turn to the start of the next."""
    return (settings.station_s + settings.walk_s) * 1000


def turn_to_join(settings: Settings, elapsed_ms: int) -> int:
    """The first turn that still has half of its time at the station."""
    return -(-(elapsed_ms - settings.station_s * 1000 // 2) // turn_ms(settings))


def visits(plan: Mapping[int, Sequence[int]], station: int) -> list[tuple[int, int]]:
    """The (turn, seat) of each side that comes to a station, in the order of arrival. Turns count from 0."""
    return sorted(((route.index(station), seat) for seat, route in plan.items()), key=lambda visit: visit[0])
