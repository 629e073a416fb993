"""What one cell of a roster says: a name, a phone, or the heading of a team."""

import re

from console.importing.tables import LONGEST_HEADING, plain_heading
from runtime.shifts.team_spelling import ANY_NOUN, spelling

MOST_NAME_WORDS = 5

_NOTHING = re.compile(r"[-–—]*|нет|немає|n/a", re.IGNORECASE)
_DITTO = re.compile(r"[-–— ]*(//|[\"“”„«»〃]{1,2}|'')[-–— ]*|т[ое] ?ж[е]?|те саме|ditto", re.IGNORECASE)
_BOYS_OR_GIRLS = re.compile("мальчики|девочки|юноши|девушки|хлопці|хлопчики|дівчата|дівчатка|boys|girls")
_LIST_MARK = re.compile(r"\A(\d{1,4}[.)]\s*|\d{1,4}\s+(?=\w+\s+\w)|[-–—•*·]\s+)(?=[^\W\d])")
_NAME = re.compile(r"[^\W\d_]([^\W\d_]|[\s.'’ʼ`-])+")
_SURNAME_FIRST = re.compile(r"([^,]+),\s*(?!(?:jr|sr|ii|iii|мл|ст)\.?$)([^,]+)", re.IGNORECASE)
_PARTICLE = re.compile(r"v[ao]n|de[lnr]?|d[aiu]|dos|l[ae]|[ae]l|bin|mac|mc|st\.?|ван|фон|дер?", re.IGNORECASE)
_TRAILING_REMARK = re.compile(r"(.+?)(?:\s[-–—]\s|,\s|\s\()([^()]+)\)?")
_WHOSE_PHONE = re.compile(r"(?<=\d)[ (–—-]{1,3}[^\W\d_]{3,}\)?$")  # as in "… 45-67 (мама)"

_STAFF = (
    r"(ст(арш\w+)? )?(вожат(ый|ая|ые|ий|а|і)|воспитател[ьи]|виховател[ьі]|виховательк[аи]|директор|начальник"
    r"|руководитель|керівник|классный руководитель|класний керівник|составила?|склала?|подпись|підпис"
    r"|утверждаю|затверджую|counsell?ors?|teachers?|leaders?|director|signature|signed|prepared by)"
)
_STAFF_LINE = re.compile(rf"{_STAFF}( .*)?")
_TOTAL = re.compile(r"(итого|всего|разом|усього|всього|total)( .*)?")
_TITLE = re.compile(
    r"(.* )?(спис(ок|ки)|лагер[ья]|таб[іо]ру?|смен[аы]|змін[аи]|list of|(class|camp) list|roster)( .*)?|camp .*"
)
_AFTER_THE_TEAM = re.compile(
    rf"[\s.,;:(–—-]+({_STAFF}\b|\d+ (чел|дет|реб|осіб|діт|уч|kids|child|campers|people)).*", re.I
)
_TEAM_IN_A_TITLE = re.compile(
    rf"\b\d{{1,2}}(-?\w{{1,2}}| \w)? (?:{ANY_NOUN})\b|\b(?:{ANY_NOUN}) ?[№#]? ?\d{{1,2}}\w?\b", re.IGNORECASE
)
_GENITIVES = {"отряда": "отряд", "загону": "загін", "класса": "класс", "класу": "клас", "группы": "группа"}


def value(cell: str) -> str:
    return "" if _NOTHING.fullmatch(cell) else cell


def is_ditto(cell: str) -> bool:
    return bool(_DITTO.fullmatch(cell[:LONGEST_HEADING]))


def is_boys_or_girls(cell: str) -> bool:
    return bool(_BOYS_OR_GIRLS.fullmatch(plain_heading(cell[:LONGEST_HEADING])))


def has_list_mark(cell: str) -> bool:
    return bool(_LIST_MARK.match(cell))


def is_name(cell: str) -> bool:
    """Whether it looks like one. A name that does not may still be right."""
    name = name_and_team(cell)[0]
    return bool(_NAME.fullmatch(name)) and len(name.split()) <= MOST_NAME_WORDS


def name_and_team(cell: str) -> tuple[str, str]:
    """`1. Moss, Ida (Team 2)` is Ida Moss of Team 2."""
    name, team = _LIST_MARK.sub("", cell).rstrip(",; "), ""
    if len(name) > LONGEST_HEADING:
        return name, team
    if (parts := _TRAILING_REMARK.fullmatch(name)) and team_heading(parts[2]):
        name, team = parts[1], parts[2]
    parts = _SURNAME_FIRST.fullmatch(name)
    # With several words before the comma, as in “Ida Moss, Owls”, only a particle shows a surname.
    if parts and all(map(_NAME.fullmatch, parts.groups())) and all(map(_PARTICLE.fullmatch, parts[1].split()[:-1])):
        name = f"{parts[2]} {parts[1]}"
    return name, team


def whole(cell: str) -> str:
    """Programs that export tables write a whole number as `1.0`."""
    return re.sub(r"\A(\d+)[.,]0\Z", r"\1", value(cell))


def phone(cell: str) -> str:
    """Of several numbers the first is kept. An apostrophe is how a spreadsheet is told that one is text."""
    return _WHOSE_PHONE.sub("", re.split(r"[;/\n]|,\s|,(?=\+)", cell)[0].lstrip("'"))


def team_heading(cell: str) -> str:
    """The team, if the cell can only be one: «Отряд 2 «Ёжики»», «Третий отряд», `5 А`, «Список 3 отряда»."""
    if len(cell) > LONGEST_HEADING:
        return ""
    if is_title(cell):
        found = _TEAM_IN_A_TITLE.search(cell)
        words = re.sub(r"-?о?го\b", "", found[0]).split() if found else []
        return " ".join(_GENITIVES.get(word.casefold(), word) for word in words)
    team = _AFTER_THE_TEAM.sub("", " ".join(cell.split())).strip(" :=*_-–—")
    if is_total(team) or is_staff(team):
        return ""
    noun, number, title = spelling(team)
    if (parts := _TRAILING_REMARK.fullmatch(team)) and not spelling(parts[1]).noun and spelling(parts[2]).noun:
        return ""  # a name, and then its team
    if noun:
        return re.sub(r"\A\w+: *(?=\D)", "", team) if number or _is_named_team(team, noun) else ""
    is_class = not title and not number.isdecimal() and 1 < len(number) <= 3
    return team if is_class or re.fullmatch(r"(\d+\W* )?[«\"“„][^«»\"“”]+[»\"”“]", team) else ""


def _is_named_team(text: str, noun: str) -> bool:
    """«Отряд Совы» and `Red team` are, but Dan Crew is a boy."""
    words = plain_heading(text).split()
    if len(words) < 2 or any(map(str.isdecimal, words)) or (noun == "crew" and _NAME.fullmatch(text)):
        return False
    return any(re.fullmatch(ANY_NOUN, word) for word in (words[0], words[-1]))


def is_title(cell: str) -> bool:
    return bool(_TITLE.fullmatch(plain_heading(cell[:LONGEST_HEADING])))


def is_total(cell: str) -> bool:
    return bool(_TOTAL.fullmatch(plain_heading(cell[:LONGEST_HEADING])))


def is_staff(cell: str) -> bool:
    """A line that names a counsellor, or is left for a signature."""
    return bool(_STAFF_LINE.fullmatch(plain_heading(cell[:LONGEST_HEADING]))) or "___" in cell
