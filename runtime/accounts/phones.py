"""Phone numbers, typed in any usual way and stored as E.164."""

from contextlib import suppress

import phonenumbers
from babel.core import get_global

from scenarios.refusals import Invalid, Text

USUAL_REGIONS = ("RU", "UA")


def readings(typed: str, zone: str) -> list[str]:
    """The numbers that `typed` may mean, the likeliest first. The server's zone hints at the country."""
    typed = typed.strip()
    if any(character.isalpha() for character in typed):
        return []
    if typed.startswith("00"):
        typed = "+" + typed[2:]
    home = get_global("zone_territories").get(get_global("zone_aliases").get(zone, zone))
    guesses = [*((typed, region) for region in (home, *USUAL_REGIONS)), (f"+{typed}", None)]
    # With its country code a number need only be possible: operators open ranges faster than the library learns them.
    is_good = phonenumbers.is_possible_number if "+" in typed else phonenumbers.is_valid_number
    found = []
    for text, region in guesses:
        with suppress(phonenumbers.NumberParseException):
            if is_good(number := phonenumbers.parse(text, region)):
                found.append(phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.E164))
    return list(dict.fromkeys(found))


def normalise(typed: str, zone: str) -> str:
    if found := readings(typed, zone):
        return found[0]
    text = Text("This is not a phone number. Type it with the country code, from the + sign.")
    raise Invalid("bad_phone", text, field="phone")
