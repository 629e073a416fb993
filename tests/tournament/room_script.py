"""What the simulator does in the match rooms."""

import json
from functools import partial

from scenarios.contract import Lens
from scenarios.tournament.match_room.steps import bans_next
from scenarios.tournament.views import Views
from tests.simulator.script import REFEREES, runs_it, say, seat_of

MAPS = ["Crash", "Raid", "Summit", "Hijacked"]


def room_settings(rng):
    """Clocks so short that they often run out."""
    return {
        "ready_s": rng.choice((None, 5, 40)),
        "report_s": rng.choice((None, 10)),
        "maps": rng.choice(([], MAPS)),
        "ban_s": 3,
        "final_best_of": rng.choice((None, 3)),
        "chat": rng.random() < 0.8,
    }


def for_seats(seats):
    """Those who sat there when it was written: a correction must not hand it to the next."""
    return lambda game, actor, _word: seat_of(game, actor) in seats or runs_it(game, actor, REFEREES)


def for_caller(seat, game, actor, word):
    """The side that called. A late call may come from another seat than its sender had when it was written."""
    talks = (meeting.talk for meeting in game.play.meetings.by_match.values())
    callers = {each for talk in talks for each, call in talk.calls.items() if call.text == word}
    return for_seats({seat, *callers})(game, actor, word)


def read_rooms(script, game, secrets):
    """A room is fetched and not sent, so its words are looked for here."""
    views = Views(game, Lens(0, 0, 0, script.people.login))
    for match in (match for match in game.play.matches.values() if match.id in game.play.meetings.by_match):
        phone = script.rng.choice(script.people.signed_in)
        details = views.match_for(match, phone.actor)
        secrets.check_packet(phone, json.dumps([details.get("chat"), details.get("meeting")]))


def misplay_in_room(script, game, referee):
    rng, play = script.rng, game.play
    if not (met := [match for match in play.matches.values() if match.has_met]):
        return None
    running = [match for match in met if play.meetings.of(match.id).is_running or play.is_queued(match.id)]
    match = rng.choice(running if running and script.chance(0.8) else met)
    seats = match.position.sides
    if play.meetings.muted and script.chance(0.3):
        return say(referee, "unmute", player=script.people.login(min(play.meetings.muted)))
    is_banning = play.meetings.of(match.id).step == "ban" and script.chance(0.6)
    seat = bans_next(play, match) if is_banning else rng.choice(seats)
    if seat not in game.seating.accounts_at or not all(seats):
        return None
    player = script.people.by_account[rng.choice(game.seating.accounts_at[seat])]
    about = {"match": match.id, "sides": [play.name(each, script.people.login) for each in seats]}
    lines, maps = play.meetings.of(match.id).talk.lines, play.meetings.of(match.id).played.get(seat, ())
    ban = say(player, "ban_map", **about, map=rng.choice(MAPS))
    removal = say(referee, "remove_line", **about, line=lines[-1].line if lines else 1)
    if is_banning or (lines and script.chance(0.2)):
        return ban if is_banning else removal
    moves = [
        say(player, "ready", **about),
        ban,
        say(player, "report_map", **about, number=rng.randint(1, len(maps) + 1), score=rng.sample(range(7), 2)),
        say(rng.choice((player, player, referee)), "say", **about, text=script.secret(for_seats(seats))),
    ]
    rarer = [
        say(player, "call_moderator", **about, text=script.secret(partial(for_caller, seat))),
        removal,
        say(referee, "mute", player=player.login),
        say(referee, "take_match", **about, take_over=script.chance(0.5)),
        say(referee, rng.choice(("release_match", "close_call")), **about),
    ]
    return rng.choice(moves * 2 + rarer)
