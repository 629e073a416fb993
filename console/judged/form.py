"""The one form that holds a whole judged event."""

from typing import Any

from flask_babel import gettext, lazy_gettext
from wtforms import (
    BooleanField,
    Field,
    FieldList,
    FormField,
    RadioField,
    SelectChoice,
    SelectField,
    SelectMultipleField,
    ValidationError,
)

from console.fields import MinutesField, number_field
from console.games import GameForm
from console.judged.appointing import MOST_AT_ONCE, USUAL_JURY
from console.judged.lines import ActLine, NameLine, StationLine, filled, refuse_repeats
from console.shifts.overview import roster_of
from console.team_choice import TeamChoice, chosen_teams, offered_teams
from models import Game, Team
from runtime.kinds.judged import authored
from runtime.kinds.judged.authored import Act
from runtime.kinds.judged.file import LONGEST_TURN_S
from runtime.web.forms import BaseForm, submitted_data
from runtime.web.titles import team_title
from scenarios.judged.contest import MOST_SIDES, MOST_STATIONS, Settings

USUAL = Settings()
HEADING = ("title", "start", "timezone", "auto_start", "shift_id", "roster_only", "counted")


class RulesForm(BaseForm):
    routes = RadioField(
        lazy_gettext("Routes"),
        choices=[
            SelectChoice("rotated", lazy_gettext("By a timetable: all move on at the same time")),
            SelectChoice("free", lazy_gettext("Free: each team goes wherever there is room")),
        ],
        default=USUAL.routes,
    )
    station_s = MinutesField(lazy_gettext("At a station, minutes"), 1, LONGEST_TURN_S, default=USUAL.station_s)
    walk_s = MinutesField(lazy_gettext("To walk on, minutes"), 0, LONGEST_TURN_S, default=USUAL.walk_s)
    crowding = RadioField(
        lazy_gettext("There are more teams than stations"),
        choices=[
            SelectChoice("share", lazy_gettext("Some share a station, and it ends sooner")),
            SelectChoice("rest", lazy_gettext("One team at a station, and they rest in turn")),
        ],
        default=USUAL.crowding,
    )
    unit = SelectField(
        lazy_gettext("A mark is"),
        choices=[
            SelectChoice("points", lazy_gettext("A number")),
            SelectChoice("time", lazy_gettext("A time, such as 1:07.4")),
        ],
        default=USUAL.unit,
    )
    judges = SelectField(
        lazy_gettext("Of several judges’ marks, count"),
        choices=[
            SelectChoice("last", lazy_gettext("The latest mark")),
            SelectChoice("sum", lazy_gettext("Their sum")),
            SelectChoice("mean", lazy_gettext("Their mean")),
            SelectChoice("trimmed", lazy_gettext("The mean without the highest and the lowest")),
        ],
        default=USUAL.judges,
    )
    stations = SelectField(
        lazy_gettext("The total is"),
        choices=[
            SelectChoice("sum", lazy_gettext("The sum of the marks")),
            SelectChoice("mean", lazy_gettext("The mean of the marks")),
            SelectChoice("best", lazy_gettext("The best of the marks")),
        ],
        default=USUAL.stations,
    )
    wins = SelectField(
        lazy_gettext("First place goes to"),
        choices=[
            SelectChoice("highest", lazy_gettext("The highest total")),
            SelectChoice("lowest", lazy_gettext("The lowest total")),
        ],
        default=USUAL.wins,
    )


class JudgedForm(GameForm, TeamChoice):
    settings = FormField(RulesForm)
    counted = BooleanField(lazy_gettext("Count it in the shift’s standings"))
    jury = number_field(lazy_gettext("How many judges"), 1, MOST_AT_ONCE, default=USUAL_JURY)
    stations = FieldList(FormField(StationLine), lazy_gettext("Stations"))
    acts = FieldList(FormField(ActLine), lazy_gettext("Running order"))
    names = FieldList(FormField(NameLine), lazy_gettext("Mend a team’s name"))
    people = SelectMultipleField(lazy_gettext("People who take part alone"), coerce=int)

    def fill_from(self, game: Game) -> None:
        """Gives the lists their choices and, unless they were sent, what is stored."""
        self.offered = offered_teams(game)
        of_shift = [team.id for team in self.offered.values() if team.shift_id and team.shift_id == game.shift_id]
        self.offer_teams(game, chosen_teams(game) if game.id else of_shift)
        self._offer_people(game)
        if submitted_data() is None:
            for number, station in enumerate(authored.stations_of(game), start=1):
                self.stations.append_entry(station.model_dump() | {"id": number if game.id else None})
            for act in authored.acts_of(game):
                self.acts.append_entry(act._asdict())
            for team in self._own_teams().values():
                self.names.append_entry({"id": team.id, "title": team.name})
            self.people.data = [account.id for account in authored.people_of(game)]
        for line in self.acts:
            self.offer_act_teams(line.form)

    def offer_act_teams(self, line: ActLine) -> ActLine:
        teams = (SelectChoice(str(team.id), team_title(team.name)) for team in self.offered.values())
        line.team.choices = [SelectChoice("", gettext("No team")), *teams]
        return line

    def validate_stations(self, field: Field) -> None:
        _require_at_most(MOST_STATIONS, field)

    def validate_acts(self, field: Any) -> None:
        _require_at_most(MOST_SIDES, field)
        refuse_repeats(field)

    def validate_names(self, field: Any) -> None:
        shared = (team for team in self.offered.values() if not team.only_for_id)
        refuse_repeats(field, taken=[team.name for team in shared if team.id in (self.teams.data or ())])

    def validate_people(self, field: Field) -> None:
        if len(field.data or ()) + len(self.teams.data or ()) > MOST_SIDES:
            text = gettext("A game can have at most %(most)s teams, acts and people.", most=MOST_SIDES)
            raise ValidationError(text)

    def write_lists(self, game: Game) -> None:
        """Runs in a transaction, once the game has its id."""
        own = self._own_teams()
        for line in self.names:
            if line.form.id.data in own:
                Team.update(name=line.title.data).where(Team.id == line.form.id.data).execute()
        stored = {act.id: act.id for act in authored.acts_of(game)}
        acts = [Act(line.title.data, line.team.data, stored.pop(line.id.data, None)) for line in filled(self.acts)]
        self.teams.data = list(dict.fromkeys([*(self.teams.data or ()), *(act.team for act in acts if act.team)]))
        self.write_teams(game)
        authored.set_stations(game, [line.station() for line in filled(self.stations)])
        authored.set_people(game, self.people.data or ())
        authored.set_acts(game, acts)
        game.save()

    def _own_teams(self) -> dict[int, Team]:
        """Those that exist for this game alone, and so have no other page to be renamed on."""
        return {team.id: team for team in self.offered.values() if team.only_for_id}

    def _offer_people(self, game: Game) -> None:
        roster = roster_of(game.shift) if game.shift else []
        teams = {person.account.id: team_title(person.team) for person in roster}
        accounts = {each.id: each for each in (*(person.account for person in roster), *authored.people_of(game))}
        self.people.choices = [
            SelectChoice(str(each.id), " · ".join(filter(None, (each.name or each.login, teams.get(each.id)))))
            for each in accounts.values()
        ]


def _require_at_most(most: int, lines: Any) -> None:
    if len(filled(lines)) > most:
        raise ValidationError(gettext("The most items allowed is %(limit)s.", limit=most))
