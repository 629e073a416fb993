"""No English is left on a Russian or Ukrainian page."""

import re
from dataclasses import replace

import pytest

from console import demo
from models import Game, Shift, Team
from tests.languages.crawling import Reading, crawl, english_in
from tests.limits.routes import kind_of
from tests.results import camp
from tests.support.kits import KITS
from tests.tools.catalogue import TRANSLATED

pytestmark = pytest.mark.sqlite_only

# Any other route must be opened: by its plain address, or through a link on some page.
NOT_PAGES = re.compile(
    r"api\.|.*(static|export|download|template|media|image|logo|colours|cover|video|scene|choose_language)$"
)


@pytest.fixture
def full_camp(site, language):
    """The demo, a shift, and a running and a finished game of each kind."""
    site.settings = replace(site.settings, language=language)
    site.restart()
    players = site.players(4)
    with site.app.app_context():
        demo.add_once()
    shift = camp.add_shift(site)
    Shift.update(standings_shown=True).execute()
    for kit in KITS.values():
        site.organiser.set_status(camp.put_in(shift, kit.running(site.organiser, players)), "FINISHED")
    for kit in KITS.values():
        camp.put_in(shift, kit.running(site.organiser, players))
    return site


def plain_routes(site):
    latest = {game.kind: game.id for game in Game.select().order_by(Game.id)}
    rules = (rule for rule in site.app.url_map.iter_rules() if "GET" in rule.methods and not rule.arguments)
    return [f"{rule.rule}?game={latest[kind_of(rule.rule)]}" for rule in rules if not rule.endpoint.startswith("api.")]


@pytest.mark.parametrize("language", TRANSLATED)
def test_every_page_is_translated(full_camp, language):
    site, left, opened = full_camp, {}, set()
    furnished = [page for kit in KITS.values() for page in kit.furnish(site, site.players(4))]
    games = [game.id for game in Game.select()]
    for_all = ["/", "/no-such-page", f"/join/{Team.get().invitation}", *(f"/games/{game}" for game in games)]
    for_all += [f"/games/{games[0]}/card", *(f"/games/{game}/projector" for game in games)]
    for_all += furnished
    starts = {
        "boss": [*furnished, "/admin/", *(f"/admin/games/{game}" for game in games), *plain_routes(site)],
        "player1": [*for_all, "/admin/"],
        None: for_all,
    }
    for login, paths in starts.items():
        for endpoint, path, page in crawl(site.app, site.browser(login), paths):
            opened.add(endpoint)
            if page and (words := english_in(" ".join(page.words))):
                left[login, path] = words
            assert not page or page.language == language, path
    assert not left, "\n".join(f"{where}: {words}" for where, words in left.items())
    pages = {rule.endpoint for rule in site.app.url_map.iter_rules() if "GET" in rule.methods}
    assert {endpoint for endpoint in pages - opened if not NOT_PAGES.match(endpoint)} == set()


@pytest.mark.parametrize(("language", "typed"), [("ru", "ж" * 5000), ("uk", "-1")], ids=["long", "negative"])
def test_every_form_refuses_in_the_readers_language(site, language, typed):
    console, left, refusals = site.browser("boss"), {}, 0
    console.get(f"/language/{language}")
    for rule in site.app.url_map.iter_rules():
        if rule.methods >= {"GET", "POST"} and not rule.arguments:
            fields = re.findall(r'<(?:input|select|textarea)[^>]* name="(?!csrf)([^"]+)"', console.get(rule.rule).text)
            page = console.post(rule.rule, dict.fromkeys(fields, typed))
            refusals += 'aria-invalid="true"' in page.text
            if words := english_in(" ".join(Reading(page.text).words)):
                left[rule.rule] = words
    assert not left, "\n".join(f"{where}: {words}" for where, words in left.items())
    assert refusals > 5
