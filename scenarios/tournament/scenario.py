"""The game as the engine runs it."""

from collections.abc import Collection, Mapping, Sequence

from scenarios.commands import Body
from scenarios.contract import Audiences, Bot, Command, Decision, Json, Lens, Logins, Placing, Rng, Scenario
from scenarios.events import Event
from scenarios.refusals import Text
from scenarios.state import Actor, Game, Role, Side, Status
from scenarios.tournament import (
    actions,
    battle_reports,
    bots,
    club_commands,
    club_events,
    clubs,
    consequences,
    entering,
    entry,
    entry_commands,
    entry_events,
    events,
    keeping_out,
    line_ups,
    play,
    referrals,
    reports,
    rounds,
    shapes,
    standings,
    texts,
    waiting_list,
)
from scenarios.tournament import commands as said
from scenarios.tournament.match_room import commands as in_room
from scenarios.tournament.match_room import deciding, opening, queueing
from scenarios.tournament.play import Play
from scenarios.tournament.rulings import Referee
from scenarios.tournament.scheduling.changing import Timekeeper
from scenarios.tournament.scheduling.planning import with_timetable
from scenarios.tournament.setup import Setup, problems
from scenarios.tournament.timetable.commands import Delay, MoveMatch, SetTimetable, TimetableCommand
from scenarios.tournament.views import Views, screenshots

SIDES_TOLD_OF_A_REPORT = 64


def _followed_up(game: Game[Play], decided: Sequence[Event], now: int) -> list[Event]:
    """With what they do to the timetable and to the match rooms."""
    return opening.with_review(game.play, with_timetable(game, decided, now), now)


class Tournament(Scenario[Play, Setup]):
    commands = (
        said.Join,
        club_commands.ChooseLineUp,
        club_commands.Substitute,
        said.Withdraw,
        said.CheckIn,
        said.OpenCheckIn,
        said.MarkPresent,
        entry_commands.AddEntrant,
        entry_commands.AddEntrants,
        entry_commands.RenameEntrant,
        said.RemoveEntrant,
        entry_commands.LetEntrantBack,
        said.Seed,
        said.SetRoom,
        said.SetTexts,
        said.Report,
        said.Confirm,
        said.NoShow,
        said.Correct,
        said.Disqualify,
        said.Reinstate,
        said.SettleTie,
        said.Refer,
        said.DeclineReferral,
        SetTimetable,
        MoveMatch,
        Delay,
        *in_room.COMMANDS,
    )

    def new_play(self) -> Play:
        return Play()

    def play_after_reset(self, play: Play) -> Play:
        return play.afresh()

    def problems(self, content: Setup) -> list[Text]:
        return list(problems(content))

    def publish(self, game: Game[Play], content: Setup) -> Sequence[Event]:
        return entry.publish(game, content)

    def start(self, game: Game[Play], now: int, rng: Rng) -> Sequence[Event]:
        return _followed_up(game, entry.start(game, now, rng), now)

    def consequences(self, game: Game[Play], status: Status, login: Logins) -> Sequence[Text]:
        return list(consequences.of_going_to(status, game, login))

    def decide(self, game: Game[Play], command: Command, now: int, rng: Rng) -> Decision:
        if isinstance(command.body, TimetableCommand):
            booked = Timekeeper(game, command.login, now).decide(command.body)
            return Decision(opening.with_review(game.play, booked, now))
        if isinstance(command.body, said.Ruling | said.DeclineReferral):
            queueing.require_not_taken(game.play, command.body.match, command.actor.account, command.login)
        if isinstance(command.body, in_room.COMMANDS):
            decision = deciding.decide(game, command, now)
        else:
            decision = self._decide_play(game, command, now, rng)
        return Decision(_followed_up(game, decision.events, now), decision.outcome)

    def _decide_play(self, game: Game[Play], command: Command, now: int, rng: Rng) -> Decision:
        referee = Referee(game, command.actor.account, command.login, now)
        match body := command.body:
            case said.Report():
                meant = game.play.matches.get(body.match)
                report = battle_reports.report if meant and meant.is_battle else reports.report
                return report(game, command.actor.account, body, command.login, now)
            case said.SetRoom():
                return Decision(reports.set_room(game, command.actor, body))
            case said.SetTexts():
                return Decision(texts.set_texts(game, body))
            case said.Confirm():
                return Decision(referee.confirm(body))
            case said.NoShow():
                return Decision(referee.no_show(body))
            case said.Correct():
                return Decision(referee.correct(body))
            case said.Disqualify():
                return Decision(referee.disqualify(body))
            case said.Reinstate():
                return Decision(referee.reinstate(body))
            case said.SettleTie():
                return Decision(referee.settle_tie(body))
            case said.Refer():
                return Decision(referrals.refer(game, command.actor.account, body, command.login))
            case said.DeclineReferral():
                return Decision(referrals.decline(game, command.actor.account, body, command.login))
        return self._decide_list(game, command, now, rng)

    def _decide_list(self, game: Game[Play], command: Command, now: int, rng: Rng) -> Decision:
        """What staff do to the list of entrants, also after the start."""
        match body := command.body:
            case entry_commands.SeatTeamCards():
                return Decision(entering.seat_team_cards(game, body.cards))
            case entry_commands.Enter():
                return entering.enter(game, body, command.login)
            case entry_commands.RenameEntrant():
                return Decision(entering.rename(game, body, command.login))
            case entry_commands.LetEntrantBack():
                return Decision(keeping_out.let_back(game.play, body.entrant, command.login))
        if (decided := clubs.decide(game, command)) is not None:
            return Decision(decided)
        if (decided := rounds.decide(game, command, now, rng)) is None:
            decided = waiting_list.refilled(game.play, self._decide_entry(game, command, rng))
        if isinstance(body, said.RemoveEntrant) and body.keep_out:
            decided += keeping_out.keep_out(game, game.play.seat_named(body.entrant, command.login))
        return Decision(decided)

    def _decide_entry(self, game: Game[Play], command: Command, rng: Rng) -> list[Event]:
        entry.require_entry_open(game)
        account, login = command.actor.account, command.login
        match body := command.body:
            case said.Join():
                return entry.join(game, account, body, login, rng)
            case said.Withdraw():
                return entry.withdraw(game, account, body.player, login, rng)
            case said.CheckIn():
                return entry.check_in(game.play, entry.own_seat(game, account))
            case said.OpenCheckIn():
                return [*entry.open_check_in(game.play), *line_ups.warn_short_teams(game)]
            case said.MarkPresent():
                return entry.check_in(game.play, game.play.seat_named(body.entrant, login))
            case said.RemoveEntrant():
                return entry.take_off(game, game.play.seat_named(body.entrant, login))
            case said.Seed():
                return entry.reseed(game.play, game.play.seat_named(body.entrant, login), body.seed)
        raise NotImplementedError(type(body))

    def choose_move(self, game: Game[Play], bot: Bot, now: int, rng: Rng) -> Body | None:
        return bots.choose_move(game, bot, rng)

    def next_deadline(self, game: Game[Play]) -> int | None:
        if game.status is not Status.ACTIVE:
            return entry.next_deadline(game)
        instants = (reports.next_confirmation(game.play), opening.next_deadline(game.play))
        return min((at for at in instants if at is not None), default=None)

    def at_deadline(self, game: Game[Play], now: int, rng: Rng) -> Sequence[Event]:
        if game.status is not Status.ACTIVE:
            return entry.at_deadline(game, now)
        if reports.next_confirmation(game.play) == now:
            return _followed_up(game, reports.confirm_unopposed(game, now), now)
        return _followed_up(game, opening.at_deadline(game, now, rng), now)

    def evolve(self, game: Game[Play], event: Event) -> None:
        play.evolve(game.play, event)

    def shift(self, play: Play, by_ms: int) -> None:
        for match in play.waiting.values():
            if match.confirms_at is not None:
                match.confirms_at += by_ms
        play.confirmations.shift(by_ms)
        play.meetings.clocks.shift(by_ms)
        if play.meetings.review_at is not None:
            play.meetings.review_at += by_ms

    def audiences(self, game: Game[Play], event: Event) -> Audiences:
        if (of_room := deciding.audiences(game.play, event)) is not None:
            return of_room
        seats: list[int | None]
        match event:
            case events.Entered() | events.CheckedIn() | events.TeammateLeft() | entry_events.EnteredByStaff():
                seats = [event.seat]
            case club_events.ClubEntered() | club_events.LinedUp() | club_events.Queued():
                seats = [*deciding.in_rooms_with(game.play, event.seat)]
            case events.Withdrew() | club_events.MovedUp():
                seats = [*game.play.queue, event.seat if event.seat in game.play.entrants else None]
            case club_events.ShortTeamsWarned() | events.Reseeded() | events.Ruled(kind="confirmed" | "no_show"):
                seats = []
            case events.Referred() | events.ReferralDeclined():
                seats = game.play.matches[event.match].position.sides if game.play.setup.has_match_room else []
            case events.Advanced():
                seats = [seat for position in event.positions.values() for seat in position.sides]
            case events.Reported():
                sides = game.play.matches[event.match].position.sides
                seats = sides if len(sides) <= SIDES_TOLD_OF_A_REPORT else [event.seat]
            case events.RoomSet(match=int(match_id)) | events.Recounted(match=match_id):
                seats = game.play.matches[match_id].position.sides
            case _:
                return Audiences.everyone()
        return Audiences(counters=True, seats=set(filter(None, seats)))

    def public_view(self, game: Game[Play], lens: Lens) -> shapes.Public:
        return Views(game, lens).public()

    def seat_view(self, game: Game[Play], seat: int, lens: Lens) -> shapes.Me:
        return Views(game, lens).seat(seat)

    def staff_view(self, game: Game[Play], role: Role, lens: Lens) -> shapes.Staff:
        return Views(game, lens).staff()

    def sides(self, game: Game[Play]) -> Sequence[Side]:
        at = game.seating.accounts_at
        return [
            Side(seat, at.get(seat, ()), entrant.team, entrant.shift_team)
            for seat, entrant in game.play.entrants.items()
        ]

    def results(self, game: Game[Play]) -> Sequence[Placing]:
        entrants = game.play.entrants
        return [Placing(seat, place, team=entrants[seat].team) for seat, place in standings.places(game.play).items()]

    def points(self, game: Game[Play]) -> Mapping[int, float]:
        return standings.points(game.play) if game.play.format.layouts[-1] != "bracket" else {}

    def took_no_part(self, game: Game[Play]) -> Collection[int]:
        return game.play.entrants.keys() - standings.who_played(game.play)

    def disqualified(self, game: Game[Play]) -> Collection[int]:
        return game.play.offenders

    def describe(self, game: Game[Play], body: Body) -> Text | None:
        text = body.describe()
        match = game.play.matches.get(body.match) if isinstance(body, said.AboutMatch) else None
        if text and match and match.fixture.number:
            return actions.IN_MATCH(number=match.fixture.number, ruling=text)
        return text

    def while_frozen(self, public: Json, placings: Sequence[Placing]) -> Json:
        return {"table": None, "ties": [], "champion": None, "standings": None}

    def media(self, game: Game[Play], actor: Actor) -> Collection[str]:
        return screenshots(game, actor)
