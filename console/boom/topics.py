"""Its part of the organiser's guide, and the screens whose “?” opens it."""

from pathlib import Path

from console.guide.topic import Topic

FOLDER = Path(__file__).parent / "guide"
SCREENS = {"boom": "", "control.show:boom": ""}
TOPICS = (Topic("boom", FOLDER, SCREENS),)
