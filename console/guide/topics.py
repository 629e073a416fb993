"""The pages that belong to no game. The contents list has the games' pages between these two groups."""

from pathlib import Path

from console.guide.topic import Topic

PAGES = Path(__file__).parent / "pages"

BEFORE = (
    Topic("start", PAGES, {"admin": "", "new_game": "week", "admin.demo_passwords": "demo"}),
    Topic("windows", PAGES),
    Topic("network", PAGES, {"reach": ""}),
    Topic(
        "shift",
        PAGES,
        {"shifts": "", "roster": "trouble", "roster_import": "roster", "cards": "cards", "team_cards": "team-cards"},
    ),
    Topic("files", PAGES),
    Topic("questions", PAGES, {"question_sets": "", "question_import": "import"}),
    Topic("people", PAGES, {"people": "", "teams": "teams"}),
    Topic("site", PAGES, {"settings": "", "cover": "cover"}),
    Topic("running", PAGES, {"control": "", "rehearsal": "rehearse", "game_files": "again", "move_game": "trouble"}),
)
AFTER = (
    Topic(
        "results",
        PAGES,
        {"results": "export", "standings": "standings", "standings.divide": "divisions", "audit": "trouble"},
    ),
    Topic("ceremony", PAGES, {"programme": "programme", "diplomas": "diplomas"}),
    Topic("backups", PAGES, {"server": ""}),
    Topic("erasing", PAGES, {"shift_ending": "shift", "people.erase": "person", "data_copies": "copies"}),
    Topic("trouble", PAGES),
)
