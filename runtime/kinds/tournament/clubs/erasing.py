"""What becomes of a club whose people are erased. It lives on while anyone is left in it."""

from contextlib import suppress

from peewee import ModelSelect

from models import Account, Club, ClubEntry, ClubMember, ClubNotice, Entrant, JournalEntry
from runtime.accounts.mentions import Mentions
from runtime.accounts.names import ERASED_MARK
from runtime.database.transactions import transaction
from runtime.engine.engine import Engine
from runtime.kinds.tournament.clubs import finding, following, logos
from runtime.kinds.tournament.clubs.membership import close, new_invitation, tell_of_new_captain
from runtime.media import Media
from runtime.zones import system_clock
from scenarios.personal import GONE
from scenarios.refusals import Refusal, Text
from scenarios.state import SERVER


def warnings(people: "ModelSelect[Account]") -> list[Text]:
    if not (count := _led_by(people).count()):
        return []
    text = Text(
        "Teams that lose their captain: %(count)s. Each passes to its longest-standing member, or is disbanded.",
        count=count,
    )
    return [text]


def _led_by(people: "ModelSelect[Account]") -> "ModelSelect[Club]":
    return Club.select().where(Club.captain.in_(people), Club.disbanded_at.is_null())


def erase(people: "ModelSelect[Account]") -> None:
    """In a transaction, while the accounts still have their names."""
    if not Club.select().exists():
        return  # a camp has none, and is spared the reading of all its names
    mentions, now = Mentions(people), system_clock()
    ClubMember.delete().where(ClubMember.account.in_(people)).execute()
    ClubNotice.delete().where(ClubNotice.account.in_(people)).execute()
    for club in list(_led_by(people)):
        if members := finding.members_of(club):
            club.captain, club.invitation = members[0], new_invitation()
            club.save()
            tell_of_new_captain(club, now)
        else:
            close(club, now)
    for club in list(Club.select()):
        if (name := mentions.replaced(club.name)) != club.name:
            Club.update(name=name, name_key=None).where(Club.id == club.id).execute()
    for club in list(_ended_with(people)):
        Club.update(name=f"{ERASED_MARK}{club.id}", tag=GONE).where(Club.id == club.id).execute()
    for notice in list(ClubNotice.select().where(ClubNotice.reason != "")):
        if mentions.are_in(notice.reason):
            ClubNotice.update(reason=GONE).where(ClubNotice.id == notice.id).execute()


def _ended_with(people: "ModelSelect[Account]") -> "ModelSelect[Club]":
    """The disbanded clubs whose name and logo were theirs."""
    return Club.select().where(Club.disbanded_at.is_null(False), Club.captain.in_(people) | Club.founder.in_(people))


def finish(people: "ModelSelect[Account]", engine: Engine, media: Media) -> None:
    """Takes the erased out of the line-ups that have yet to play, and gives a club that lives on its name back."""
    for club in list(_ended_with(people).where(Club.logo.is_null(False))):
        logos.discard(media, club.logo)
        with transaction():
            Club.update(logo=None).where(Club.id == club.id).execute()
    played = Entrant.select(Entrant.game).where(Entrant.account.in_(people))
    wrote = JournalEntry.select(JournalEntry.game).where(JournalEntry.actor.in_(people))
    entries = ClubEntry.select(ClubEntry, Club).join(Club).where(ClubEntry.game.in_(played) | ClubEntry.game.in_(wrote))
    for entry in list(entries):
        with suppress(Refusal):
            with engine.reading(entry.game_id) as replica:
                entrant = replica.game.play.entrants.get(entry.seat)
            lost_its_name = entrant is not None and entrant.tag is None and entry.club.tag != GONE
            following.follow(engine, entry.club, entry.game_id, SERVER.account, renames=lost_its_name)
