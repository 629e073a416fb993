"""The headings of a roster in Russian, Ukrainian and English, and its columns when it has none."""

import re
from collections import Counter
from collections.abc import Sequence

from console.importing.sheets import SAMPLE_ROWS, Cells
from console.importing.tables import Layout
from console.shifts.roster_cells import is_name, is_title, team_heading
from runtime.shifts.logins import surname_leads
from runtime.shifts.team_spelling import ANY_NOUN
from scenarios.refusals import Text

_WHO = (
    r"(student|pupil|camper|child|children|kid|player|participant|attendee|member|learner|person|athlete|scout)s?"
    r"|ребен(ок|ка)|дет(и|ей)|(участник|игрок|ученик|воспитанник|школьник|студент|спортсмен)(а|и|ы|ов)?|учени?ц[аыяі]"
    r"|участниц[аы]|(уча|обучаю|отдыхаю)щ(ий|его|ие|их)(ся)?|дитин[аи]|діт(и|ей)|(учасник|школяр)(а|и|ів)?|учасниц[яі]"
    r"|(грав|вихован)(ець|ця|ці|ців)|учень|учн(я|і|ів)|здобувача?( освіти)?"
)
# Words that change nothing, as in a form's question or an export's field.
_FILLER = (
    rf"{_WHO}|what|is|your|please|enter|the|of|s|stu|legal|ваш(а|е|і|его|ої)?|тво[еяєйї]|твій|сво[еюєйї]|свій|укажите"
    r"|введите|напиши(те)?|вкажіть|введіть|полностью|повністю"
)
_GIVEN = r"(имя|ім ?ʼ?я|(first|given|fore|christian|f) ?names?|names?|(name )?first)"
_SURNAME = r"(фамили[яю]|прізвище|sur ?names?|(last|family|second|l) ?names?|(name )?last)"
_PATRONYMIC = r"(отчество|по батькові|patronymic|middle ?name)"
_TEAM = r"(team|squad|group|cabin|bunk|отряда?|команд[аыи]|групп[аы]|загін|загону|груп[аи])"
_AND = r" ((и|та|і|й|and) )?"
_HEADINGS = {
    "given": rf"{_GIVEN}({_AND}{_PATRONYMIC})?|и ?о",
    "surname": _SURNAME,
    "patronymic": _PATRONYMIC,
    "full": rf"ф ?и( ?о)?|п ?і( ?[бп])?|fio|(full|display) ?name|полное имя|повне ім ?ʼ?я|как (тебя|вас) зовут"
    rf"|як (тебе|вас) (звати|звуть)|{_SURNAME}{_AND}({_GIVEN}|и о|і [бп]|инициалы|ініціали)({_AND}{_PATRONYMIC})?"
    rf"|{_GIVEN}{_AND}({_PATRONYMIC}{_AND})?{_SURNAME}",
    "login": r"login|user ?name|nick(name)?|логин|логін|ник(нейм)?|нік(нейм)?|имя пользователя|ім ?ʼ?я користувача",
    "team": rf"((№|#|n|номер|название|назва|name of( the)?) )?{_TEAM}( ?(№|#|name|number|no))?",
    "division": r"дивизион|дивізіон|division|лига|ліга|league|age (group|category|division|band)"
    r"|(возрастная|возр|вікова) (группа|категория|група|категорія)",
    "class": r"класс?|class|grade|form|homeroom|house|звено|ланка|рій|patrol|troop|unit|crew",
    "phone": r"((номер|№|контактный|контактний|мобильный|мобільний|моб|сотовый) )*тел(ефон[ау]?)?"
    r"|((mobile|cell|contact) ?)?(tele)?phone( ?(number|no))?|mobile( number)?|tel|мобильный|мобільний",
}
COLUMNS = {name: rf"(({_FILLER}) ?){{0,5}}({pattern})( ({_FILLER})){{0,4}}" for name, pattern in _HEADINGS.items()} | {
    "who": rf"(список )?({_WHO})",  # may hold a name, or only a number or a tick
    "members": rf"({ANY_NOUN})( [№#])? \d+( .*)?|\d+( \w{{1,2}})? ({ANY_NOUN})( .*)?",  # a column a team
}
NAMING = ("given", "surname", "full", "who", "login")
_OTHERS = (
    r"(.* )?(parents?|guardians?|mother|father|mum|mom|dad|emergency|teachers?|counsell?ors?|родител\w+"
    r"|мам[аыи]|пап[аы]|мать|матери|отец|отца|представител\w+|вожат\w+|воспитател\w+|батьк(и|о|а|ів)"
    r"|мати|матері|тат[оа]|виховател\w+)( .*)?"
)

FULL, GIVEN, SURNAME = Text("Full name"), Text("First name"), Text("Surname")
TEAM, PHONE = Text("Team"), Text("Phone number")
_PHONE = re.compile(r"'?\+?(\d[ ()-]{0,2}){10,15}")
_SEX = re.compile(r"[мжчдmf]|муж\w*|жен\w*|чол\w*|жін\w*|(fe)?male|boy|girl|да|нет|так|ні|yes|no", re.IGNORECASE)


def _names_someone(found: Counter[str]) -> bool:
    return any(found[name] for name in NAMING)


def _is_header(found: Counter[str]) -> bool:
    return len(found.keys() - {"members", "division"}) > 1 if _names_someone(found) else found["members"] > 1


def _guess(rows: Sequence[Cells]) -> dict[int, Text]:
    """Nothing unless the names are plain to see, and the first row is like the rest: else it may be a header."""
    listed = [row.values for row in rows[:SAMPLE_ROWS] if not _is_heading(row.values)]
    width = max(map(len, listed), default=0)
    columns = {index: [(row[index:] or [""])[0] for row in listed] for index in range(width)}
    columns = {index: cells for index, cells in columns.items() if any(cells)}
    guessed = _name_columns(columns)
    if not guessed or any(_is_headed(cells) for cells in columns.values() if len(columns) > 1):
        return {}
    rest = {index: list(filter(None, cells)) for index, cells in columns.items() if index not in guessed}
    phones = [index for index, cells in rest.items() if all(map(_PHONE.fullmatch, cells))]
    teams = [index for index, cells in rest.items() if all(map(team_heading, cells))]
    teams = teams or [index for index, cells in rest.items() if index not in phones and _may_be_teams(columns[index])]
    return guessed | {found[0]: text for found, text in ((phones, PHONE), (teams, TEAM)) if len(found) == 1}


def _amend(headings: Sequence[str], rows: Sequence[Cells]) -> dict[int, Text]:
    """“Full name” may be merged over a column of surnames and one of first names, with nothing under it."""
    naming = [
        index for index, each in enumerate(headings) if LAYOUT.name_of(each) in ("given", "surname", "full", "who")
    ]
    if len(naming) != 1 or list(headings[(first := naming[0]) + 1 : first + 2]) != [""]:
        return {}
    pairs = [[*row.values[first:], "", ""][:2] for row in rows[:SAMPLE_ROWS] if not _is_heading(row.values)]
    if not pairs or not _mostly([all(is_name(cell) and " " not in cell for cell in pair) for pair in pairs]):
        return {}
    if _may_be_teams([second for _, second in pairs]):
        return {}
    orders = Counter(surname_leads(" ".join(pair)) for pair in pairs)
    name = LAYOUT.name_of(headings[first])
    usually_leads = name == "surname" or (name != "given" and not headings[first].isascii())
    leads = orders[True] > orders[False] if orders[True] != orders[False] else usually_leads
    return {first: SURNAME, first + 1: GIVEN} if leads else {first: GIVEN, first + 1: SURNAME}


def _is_heading(values: list[str]) -> bool:
    filled = list(filter(None, values))
    return len(filled) == 1 and bool(team_heading(filled[0]) or is_title(filled[0]))


def _mostly(signs: Sequence[object]) -> bool:
    return sum(map(bool, signs)) * 3 >= len(signs) * 2


def _name_columns(columns: dict[int, list[str]]) -> dict[int, Text]:
    named = [index for index, cells in columns.items() if _mostly([is_name(cell) for cell in cells])]
    if len(columns) == 1:
        return dict.fromkeys(named, FULL)
    whole = [index for index in named if _mostly([" " in cell for cell in columns[index]])]
    if whole := [index for index in whole if not _may_be_teams(columns[index])]:
        return {whole[0]: FULL} if len(whole) == 1 and " " in columns[whole[0]][0] else {}
    if len(named) < 2:
        return {}
    first, second = named[:2]
    orders = [surname_leads(f"{one} {other}") for one, other in zip(columns[first], columns[second], strict=True)]
    if orders[0] is None or not _mostly([order == orders[0] for order in orders if order is not None]):
        return {}
    return {first: SURNAME, second: GIVEN} if orders[0] else {first: GIVEN, second: SURNAME}


def _is_headed(cells: list[str]) -> bool:
    """A word above numbers."""
    first, *rest = (any(map(str.isdigit, cell)) for cell in cells if cell)
    return bool(cells[0]) and not first and bool(rest) and all(rest)


def _may_be_teams(cells: list[str]) -> bool:
    """A few values that repeat. Small numbers are teams, and larger ones ages."""
    values = set(cells)
    if len(values) * 3 > len(cells) * 2 or all(map(_SEX.fullmatch, values)):
        return False
    if all(map(str.isdigit, values)):
        return bool(values & {"1", "2", "3"})
    return all(map(is_name, values)) and cells.count(cells[0]) > 1  # a first one that never repeats may be a heading


LAYOUT = Layout(
    COLUMNS,
    _is_header,
    repeatable=frozenset({"members", "who", "class", "patronymic", "division"}),
    mergeable=frozenset({"team", "class", "division"}),
    offered=(FULL, GIVEN, SURNAME, TEAM, PHONE, Text("Login"), Text("Division")),
    may_be_header=_names_someone,  # only as a last resort, since a title above the table may look like one
    guess=_guess,
    amend=_amend,
    foreign=_OTHERS,
    keeps_left_out=True,
    like_cells=frozenset({"members"}),
)
