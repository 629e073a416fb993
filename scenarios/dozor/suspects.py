"""Wrong codes that several teams have sent at one point: most likely the quest is wrong, and not the teams."""

from dataclasses import dataclass, field

from scenarios.dozor.events import CodeJudged, CodeRefused

TEAMS_TO_SUSPECT = 3

Key = tuple[int, str]  # the point, and the folded code


@dataclass(slots=True)
class Suspects:
    senders: dict[Key, list[int]] = field(default_factory=dict)
    open: dict[Key, str] = field(default_factory=dict)  # as it was typed, oldest first

    def add(self, attempt: CodeJudged | CodeRefused) -> None:
        key = attempt.point, attempt.folded
        if attempt.team in (teams := self.senders.setdefault(key, [])):
            return
        teams.append(attempt.team)
        if len(teams) == TEAMS_TO_SUSPECT:
            self.open[key] = attempt.typed.strip()

    def remove(self, attempt: CodeJudged) -> None:
        if (key := (attempt.point, attempt.folded)) not in self.senders:
            return
        teams = self.senders[key] = [team for team in self.senders[key] if team != attempt.team]
        if len(teams) < TEAMS_TO_SUSPECT:
            self.open.pop(key, None)

    def close_point(self, point: int) -> None:
        self.open = {key: typed for key, typed in self.open.items() if key[0] != point}
