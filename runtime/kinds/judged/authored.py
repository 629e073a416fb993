"""What the organiser has written. Teams are the game's rows; all the rest is in its `settings`."""

from collections.abc import Sequence
from typing import NamedTuple

from pydantic import BaseModel

from models import Account, Game
from runtime import game_teams
from runtime.kinds.judged.file import JudgedFile, StationFile
from scenarios.contract import Json
from scenarios.judged.contest import ACT_SEATS, TEAM_SEATS, Contest, Contestant, Preset, Settings, Station


class Act(NamedTuple):
    """Its marks follow its `id` through a change of its title or of the running order."""

    title: str
    team: int | None = None  # one of the game's teams
    id: int | None = None  # None for a new one


class StoredNames(BaseModel):
    """Where the settings name people: a station has its judge, and an act's title may be a child's name."""

    station_list: list[Station]
    acts: list[Contestant]


def preset_of(row: Game) -> Preset:
    return Settings.model_validate(row.settings).preset


def stations_of(row: Game) -> list[StationFile]:
    return [StationFile.model_validate(station) for station in row.settings.get("station_list", ())]


def acts_of(row: Game) -> list[Act]:
    return [Act(**act) for act in row.settings.get("acts", ())]


def people_of(row: Game) -> list[Account]:
    ids = row.settings.get("people", [])
    accounts = {account.id: account for account in Account.select().where(Account.id.in_(ids))}
    return [accounts[each] for each in ids if each in accounts]


def set_stations(row: Game, stations: Sequence[StationFile]) -> None:
    """These three leave the saving to the caller."""
    row.settings = row.settings | {"station_list": [each.model_dump(exclude_defaults=True) for each in stations]}


def set_people(row: Game, accounts: Sequence[int]) -> None:
    row.settings = row.settings | {"people": list(dict.fromkeys(accounts))}


def set_acts(row: Game, acts: Sequence[Act]) -> None:
    last_id, numbered = row.settings.get("last_act", 0), []
    for act in acts:
        last_id += act.id is None
        numbered.append(act._replace(id=act.id or last_id)._asdict())
    row.settings = row.settings | {"acts": numbered, "last_act": last_id}


def store(row: Game, file: JudgedFile) -> None:
    teams = {team.name: game_teams.add_named(row, team.name, team.players).team_id for team in file.teams}
    for act in file.acts:
        if act.team and act.team not in teams:
            teams[act.team] = game_teams.add_named(row, act.team).team_id
    row.settings = file.settings.model_dump(mode="json", exclude={"auto_start"})
    set_stations(row, file.stations)
    set_people(row, [game_teams.account_called(login) for login in file.people])
    set_acts(row, [Act(act.title, teams.get(act.team or "")) for act in file.acts])
    row.save()


def written(row: Game) -> Json:
    """The game file's lists."""
    names = {each.team_id: each.team.name for each in game_teams.rows_of(row)}
    acts = [{"title": act.title} | ({"team": names[act.team]} if act.team in names else {}) for act in acts_of(row)]
    return {
        "stations": row.settings.get("station_list", []),
        "teams": game_teams.written(row),
        "people": [account.login for account in people_of(row)],
        "acts": acts,
    }


def contest_of(row: Game) -> Contest:
    stations = [station.station() for station in stations_of(row)]
    return Contest(settings=Settings.model_validate(row.settings), stations=stations, sides=_sides_of(row))


def _sides_of(row: Game) -> list[Contestant]:
    made_up = {each.team_id for each in game_teams.rows_of(row) if each.team.only_for_id}
    teams = {
        side.seat: Contestant(seat=TEAM_SEATS + side.seat, title=side.name)  # it counts for whomever it spells
        if side.seat in made_up and not side.accounts
        else Contestant(seat=TEAM_SEATS + side.seat, team=side.team, team_name=side.name, accounts=tuple(side.accounts))
        for side in game_teams.sides_of(row)
    }
    if acts := acts_of(row):
        nobody = Contestant(seat=0)
        return [
            teams.get(act.team or 0, nobody).model_copy(update={"seat": ACT_SEATS + (act.id or 0), "title": act.title})
            for act in acts
        ]
    return [*teams.values(), *(Contestant(seat=each.id, accounts=(each.id,)) for each in people_of(row))]
