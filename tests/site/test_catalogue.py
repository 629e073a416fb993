import re

import pytest

from runtime.i18n import FOLDER
from tests.tools import catalogue


def forms(value):
    return [value] if isinstance(value, str) else list(value)


def places(text):
    return set(re.findall(r"%\(\w+\)s", text))


@pytest.mark.parametrize("language", catalogue.TRANSLATED)
def test_every_text_is_translated_once_and_keeps_its_places(language):
    stored = {}
    for message in (message for path in (FOLDER / language).glob("*.po") for message in catalogue.read(path)):
        assert stored.setdefault(message.id, message.string) == message.string, f"translated two ways: {message.id}"
        assert all(forms(message.string)), f"not translated: {message.id}"
        assert all(places(form) == places(forms(message.id)[-1]) for form in forms(message.string)), message.id
    used = {message for messages in catalogue.source_messages().values() for message in messages}
    assert set(stored) == used, "run `make translations`"


def test_the_language_follows_the_browser_until_someone_picks_one(site):
    browser = site.browser()
    assert "Зареєструватися" in browser.get("/", headers={"Accept-Language": "uk-UA,en;q=0.5"}).text
    browser.get("/language/ru")
    assert "Зарегистрироваться" in browser.get("/", headers={"Accept-Language": "uk"}).text
