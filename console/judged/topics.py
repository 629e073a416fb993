"""Its part of the organiser's guide, and the screens whose “?” opens it."""

from pathlib import Path

from console.guide.topic import Topic

FOLDER = Path(__file__).parent / "guide"
PREPARING = {"judged": "", "control.show:judged:DEVELOP": "print", "judged_sheet": "import", "judged_print": "print"}
JUDGING = {"control.show:judged": "", "judges": "cards"}
TOPICS = (Topic("judged", FOLDER, PREPARING), Topic("judging", FOLDER, JUDGING))
