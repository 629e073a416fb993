"""The API's pages name every route, command and refusal of the rules."""

import re
from pathlib import Path

import pytest

from runtime.kinds.registry import KINDS

ROOT = Path(__file__).parents[2]
REFUSAL = re.compile(r'\b(?:Invalid|Unauthenticated|Forbidden|NotFound|Conflict|TooLarge|TooMany)\(\s*"(\w+)"')


def quoted_in(page):
    return set(re.findall(r"`([^`\n]+)`", (ROOT / "docs" / page).read_text("utf-8")))


def codes_in(*folders):
    files = (file for folder in folders for file in (ROOT / folder).rglob("*.py"))
    return {code for file in files for code in REFUSAL.findall(file.read_text("utf-8"))}


@pytest.mark.sqlite_only
def test_every_route_is_listed(site):
    routes = {
        f"{method} {re.sub(r'<[^>]+>', '{id}', rule.rule.removeprefix('/api/v1'))}"
        for rule in site.app.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
        if rule.rule.startswith("/api/v1/") and not rule.rule.endswith("openapi.json")
    }
    assert routes - quoted_in("api.md") == set()


def test_every_command_is_listed():
    assert {name for kind in KINDS.values() for name in kind.commands} - quoted_in("api.md") == set()


def test_every_refusal_of_the_rules_is_listed():
    codes = codes_in("scenarios", "player/api")
    assert "not_ready" in codes
    assert codes - quoted_in("errors.md") == set()
