"""Team cards: an account that plays for a team of a shift from its counsellor's phone.

It sits with the team in team games, and is in no roster and no list of members. Its role is its own, so whatever
selects players leaves it out.
"""

import secrets
from collections.abc import Collection

from peewee import ModelSelect

from models import Account, Shift, Team, TeamCard
from runtime.accounts.passwords import NO_PASSWORD
from runtime.database.statements import run_sql
from runtime.database.transactions import transaction
from scenarios.refusals import Forbidden, Text

TEAM_CARD = "team"  # in place of a role
MARK = "★"  # begins its login, which is otherwise its team's name. No person's login can

_TEAM_AND_END = """
    SELECT team.id, shift.ends_at FROM team_card JOIN shift ON shift.id = team_card.shift_id
    JOIN team ON team.id = team_card.team_id AND team.shift_id = shift.id WHERE team_card.account_id = ?
"""


def create(team: Team, now: int, **card: str) -> None:
    """`card` is `Cards.fresh()`. The caller holds the transaction."""
    # Teams of different shifts share names, and nobody finds this account by its login.
    key = MARK + secrets.token_hex(6)
    account = Account.create(
        login=_login(team), login_key=key, password_hash=NO_PASSWORD, role=TEAM_CARD, created_at=now
    )
    TeamCard.create(shift=team.shift_id, team=team, account=account, **card)


def team_of(account: int, now: int) -> int | None:
    """None once the shift has ended, or the team has left it."""
    team, ends_at = run_sql(_TEAM_AND_END, account).fetchone() or (None, None)
    return team if ends_at is None or now < ends_at else None


def of_teams(teams: Collection[int]) -> dict[int, TeamCard]:
    cards = TeamCard.select().join(Team).where(Team.id.in_(list(teams)), Team.shift == TeamCard.shift)
    return {card.team_id or 0: card for card in cards}


def all_accounts() -> set[int]:
    return set(TeamCard.select(TeamCard.account).scalars())


def holders(shift: Shift) -> "ModelSelect[TeamCard]":
    """Their account ids, with those of deleted teams."""
    return TeamCard.select(TeamCard.account).where(TeamCard.shift == shift)


def ended(now: int) -> "ModelSelect[TeamCard]":
    """Their account ids."""
    return TeamCard.select(TeamCard.account).join(Shift).where(TeamCard.team.is_null() | (Shift.ends_at <= now))


def follow_teams() -> bool:
    """After a team is renamed or moved to another shift. Returns whether any card has changed."""
    cards = TeamCard.select(TeamCard, Team, Account).join(Team).join_from(TeamCard, Account)
    changed = False
    for card in list(cards.join_from(TeamCard, Shift).where(Shift.erased_at.is_null())):
        if card.team is None or card.team.shift_id != card.shift_id:
            change = TeamCard.update(team=None).where(TeamCard.id == card.id)
        elif card.account.login != _login(card.team) and not card.account.blocked:  # an erasure blocks it first
            change = Account.update(login=_login(card.team)).where(Account.id == card.account_id)
        else:
            continue
        with transaction():
            change.execute()
        changed = True
    return changed


def require_seated(account: int, game: int) -> None:
    """It never joins a game: it comes in with its team."""
    if not run_sql("SELECT 1 FROM entrant WHERE game_id = ? AND account_id = ?", game, account).fetchone():
        raise only_for_its_team()


def only_for_its_team() -> Forbidden:
    return Forbidden("team_card_only", Text("A team’s card only plays in the games that its team is in."))


def _login(team: Team) -> str:
    return f"{MARK} {team.name}"[: Account.login.max_length]
