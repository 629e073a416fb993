"""WTForms' messages in our words. Its own catalogue has gaps, and is written for programmers."""

from runtime.web.language import say
from scenarios.refusals import Text

_NOT_AVAILABLE = Text("This choice is not available. Choose another.")
# WTForms fills in the places that these leave.
_OUR_WORDS = {
    "This field is required.": Text("This value is required."),
    "Not a valid integer value.": Text("It must be a whole number."),
    "Not a valid date value.": Text("Type a date, such as 2027-07-21."),
    "Not a valid choice.": _NOT_AVAILABLE,
    "Invalid Choice: could not coerce.": _NOT_AVAILABLE,
    "'%(value)s' is not a valid choice for this field.": _NOT_AVAILABLE,
    "Field cannot be longer than %(max)d character.": Text(
        "The longest allowed is %(limit)s characters.", limit="%(max)d"
    ),
    "Number must be between %(min)s and %(max)s.": Text(
        "Type a whole number from %(least)s to %(most)s.", least="%(min)s", most="%(max)s"
    ),
}


class FormMessages:
    """What a form's `Meta.get_translations` returns."""

    def gettext(self, message: str) -> str:
        return say(_OUR_WORDS.get(message) or Text("This value is not allowed."))

    def ngettext(self, singular: str, plural: str, number: int) -> str:
        return self.gettext(singular)
