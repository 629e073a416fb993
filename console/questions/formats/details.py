"""A question's comment, time and points, as a file words them."""

import re

from console.importing.reading import Reading
from console.questions.numbers import number_in
from scenarios.contract import Json
from scenarios.questions import LONGEST_TIME_S, MOST_POINTS, SHORTEST_TIME_S
from scenarios.refusals import Text

COMMENT_WORDS = (
    r"(?:comments?|(?:answer )?explanation|feedback|fun fact|комментари[йи]|пояснение|объяснение|справка"
    r"|интересный факт|коментарі?|пояснення|довідка|цікавий факт)"
)
TIME_WORDS = r"(?:time(?: limit)?|timer|время(?: на (?:ответ|вопрос))?|таймер|час(?: на (?:відповідь|(?:за)?питання))?)"
POINTS_WORDS = r"(?:points?|score|баллы?|баллов|очки|очков|стоимость|бали?|балів|вартість)"

_MINUTES = r"(?:m|min\w*|м|мин\w*|хв\w*)\.?"
_SECONDS = r"(?:s|sec\w*|с|сек\w*)\.?"
_SPELLED = re.compile(rf"(?:([\d.,]+) ?{_MINUTES})? ?(?:(\d+) ?{_SECONDS})?", re.IGNORECASE)
_CLOCK = re.compile(r"(?:0?0:)?(\d{1,2}):([0-5]\d)")
_IN_MINUTES = re.compile(r"\b(?:min|minutes|мин|минут\w*|хв|хвилин\w*)\b", re.IGNORECASE)
_POINTS_UNIT = re.compile(r" ?(?:points?|pts?|балл\w*|бал\w*|очк\w*|б)\.?\Z", re.IGNORECASE)


def read_details(
    reading: Reading, where: Text, *, comment: str = "", time: str = "", points: str = "", time_heading: str = ""
) -> Json:
    """As fields of a question. A time or points that make no sense are named, and the question is kept without."""
    details: Json = {"comment": comment}
    if time:
        details["time_s"] = _within(_seconds(time[:40], time_heading), SHORTEST_TIME_S, LONGEST_TIME_S)
        if details["time_s"] is None:
            text = Text(
                "The time “%(value)s” is left out. Write it in seconds, up to %(most)s.",
                value=time[:40],
                most=LONGEST_TIME_S,
            )
            reading.notice(where, text)
    if points:
        details["points"] = _within(number_in(_POINTS_UNIT.sub("", points[:40])), 0, MOST_POINTS)
        if details["points"] is None:
            text = Text(
                "The points “%(value)s” are left out. Write a whole number, up to %(most)s.",
                value=points[:40],
                most=MOST_POINTS,
            )
            reading.notice(where, text)
    return details


def _seconds(written: str, heading: str) -> float | None:
    if (bare := number_in(written)) is not None:
        return round(bare * 60) if _IN_MINUTES.search(heading) else bare
    if found := _CLOCK.fullmatch(written) or _SPELLED.fullmatch(written):
        minutes = number_in(found[1] or "0")
        return None if minutes is None else round(minutes * 60) + int(found[2] or 0)
    return None


def _within(value: float | None, least: int, most: int) -> int | None:
    return value if isinstance(value, int) and least <= value <= most else None
