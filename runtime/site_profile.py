"""What the owner has made of this server: what it is for, its name and look, and the games that are on."""

from enum import StrEnum
from typing import Protocol

from pydantic import BaseModel

from runtime.database.options import get_option, set_option

OPTION = "site"
LETTERHEAD_OPTION = "letterhead"
MEDIA_OWNER = "site"


class Purpose(StrEnum):
    CAMP = "camp"
    CITY = "city"
    LEAGUE = "league"


class Offered(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def suits(self) -> frozenset[Purpose]: ...


class SiteProfile(BaseModel):
    purpose: Purpose | None = None  # None: nobody has said, and it looks like a camp's
    name: str = ""
    tagline: str = ""
    logo: str | None = None
    colour: str | None = None  # #rrggbb
    has_league: bool = False  # lasting teams, ratings and seasons
    # Only where the owner departs from the purpose, so that a game of a later release starts as suits the site.
    switched: dict[str, bool] = {}

    @property
    def is_camp(self) -> bool:
        return self.purpose in (None, Purpose.CAMP)

    def is_on(self, kind: Offered) -> bool:
        return self.switched.get(kind.name, self.is_camp or self.purpose in kind.suits)

    def made_for(self, purpose: Purpose) -> "SiteProfile":
        """With the switches that suit it. The name and the look stay."""
        return self.model_copy(update={"purpose": purpose, "switched": {}, "has_league": purpose is Purpose.LEAGUE})


def site_profile() -> SiteProfile:
    return SiteProfile.model_validate(get_option(OPTION, {}))


def save_site_profile(profile: SiteProfile) -> None:
    set_option(OPTION, profile.model_dump(mode="json"))


class Letterhead(BaseModel):
    """What diplomas carry besides the site's logo."""

    camp: str | None = None  # None: the site's name
    signatories: str = ""  # a line for each, as typed


def letterhead() -> Letterhead:
    return Letterhead.model_validate(get_option(LETTERHEAD_OPTION, {}))


def save_letterhead(head: Letterhead) -> None:
    set_option(LETTERHEAD_OPTION, head.model_dump(mode="json"))


def camp_name() -> str:
    typed = letterhead().camp
    return site_profile().name if typed is None else typed
