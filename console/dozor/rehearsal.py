"""Bot teams walk a quest: one bot a team, each at its own pace."""

import heapq
from collections import Counter
from collections.abc import Iterator

from console.dozor.preparing.review import cautions
from console.dozor.preparing.timeline import Stay, Timeline
from console.preparing.rehearsal.stage import Rehearsal, Stage
from scenarios.dozor.commands import Arrive, EnterCode
from scenarios.dozor.quest import Code, Point, Quest
from scenarios.refusals import Refusal, Text

SLIPS = 0.3  # the chance of a wrong code at a point, and of falling for each trap


def play(stage: Stage) -> None:
    written: Quest = stage.content
    teams = [team.model_copy(update={"players": [bot]}) for bot, team in enumerate(written.teams, start=1)]
    quest = stage.content = written.model_copy(update={"teams": teams})
    report = stage.report
    report.basis = Text("Bots know the codes and find them at random times, so they cannot judge how hard a riddle is.")
    report.cautions += cautions(quest)
    timeline = Timeline([point.title for point in quest.points], [])
    stage.announce()
    stage.start()
    walkers = {team.name: _Walker(stage, bot, timeline) for bot, team in enumerate(teams, start=1)}
    walks = [walker.walk() for walker in walkers.values()]
    waking = [(0, index) for index in range(len(walks))]
    while waking:
        moment, index = heapq.heappop(waking)
        stage.wait_until(moment)
        if (later := next(walks[index], None)) is not None:
            heapq.heappush(waking, (later, index))
    timeline.stays.sort(key=lambda stay: (list(walkers).index(stay.team), stay.begins_s))
    report.timeline = timeline
    report.places = [place._replace(remark=walkers[place.name].remark()) for place in stage.places()]
    if meetings := len(timeline.meetings) if len({tuple(team.route) for team in teams}) > 1 else 0:
        report.cautions.append(Text("Meetings of teams that walk different routes: %(count)s.", count=meetings))


class _Walker:
    """Its steps yield the moment at which it next wants to act."""

    def __init__(self, stage: Stage, bot: int, timeline: Timeline) -> None:
        self.stage, self.bot, self.timeline = stage, bot, timeline
        self.quest: Quest = stage.content
        self.name = self.quest.teams[bot - 1].name
        self.counts: Counter[str] = Counter()

    def walk(self) -> Iterator[int]:
        stage = self.stage
        while (me := stage.me(self.bot))["phase"] != "done":
            point = self.quest.point_by_id[me["point"]]
            if me["phase"] == "round":
                yield from self._search(point, me["deadline"])
            elif me["may_arrive"]:
                yield stage.now + int((me["deadline"] - stage.now) * stage.rng.uniform(0.5, 0.95))
                stage.send(self.bot, Arrive(point=point.id))
            else:
                yield me["deadline"]

    def remark(self) -> Text:
        return Text(
            "Points solved: %(solved)s of %(points)s. Wrong codes: %(wrong)s.",
            solved=self.counts["solved"],
            points=len(self.quest.points),
            wrong=self.counts["wrong"],
        )

    def _search(self, point: Point, deadline: int) -> Iterator[int]:
        stage, began, found = self.stage, self.stage.now, 0
        for moment, code in self._finds(point, deadline):
            yield moment
            found += self._send(point, code) and code is not None and code.kind == "ordinary"
            if stage.me(self.bot)["point"] != point.id:
                break
        else:
            yield deadline
        number = next(number for number, each in enumerate(self.quest.points, start=1) if each is point)
        self.timeline.stays.append(Stay(self.name, number, began // 1000, stage.now // 1000))
        self.counts["solved"] += found >= point.needed_count
        values = {"team": self.name, "title": point.title, "found": found, "needed": point.needed_count}
        if found >= point.needed_count:
            stage.tell(Text("“%(team)s” leaves “%(title)s”, solved.", **values))
        else:
            stage.tell(Text("“%(team)s” runs out of time at “%(title)s”: %(found)s of %(needed)s.", **values))

    def _finds(self, point: Point, deadline: int) -> list[tuple[int, Code | None]]:
        """What it will send and when. None is a wrong code."""
        rng, now, skill = self.stage.rng, self.stage.now, self.stage.cast.skill
        codes = [c for c in (*point.codes, None) if rng.random() < (skill if c and c.kind != "trap" else SLIPS)]
        moments = (now + int((deadline - now) * rng.uniform(0.1, 1.4 - skill * 0.7)) for _ in codes)
        return sorted(zip((min(moment, deadline - 1) for moment in moments), codes, strict=True), key=lambda f: f[0])

    def _send(self, point: Point, code: Code | None) -> bool:
        """Types it in any of its spellings. Returns whether it was accepted."""
        rng = self.stage.rng
        typed = rng.choice(code.forms) if code else f"wrong{rng.randint(10**8, 10**9)}"
        try:
            outcome = self.stage.send(self.bot, EnterCode(point=point.id, code=typed))
        except Refusal as refusal:
            text = Text("At “%(title)s” a code was refused. %(why)s", title=point.title, why=refusal.text)
            self.stage.report.cautions.append(text)
            return False
        self.counts["wrong"] += outcome == "wrong"
        return outcome == "accepted"


REHEARSAL = Rehearsal(play=play)
