import pytest

from tests.shifts.camp import enrol


@pytest.fixture
def console(site):
    return site.browser("boss")


@pytest.fixture
def cards(site):
    return enrol(site)


@pytest.fixture(autouse=True)
def _read_in_place(monkeypatch):
    """A process for each import would take most of the time. The browser test's server does start one."""
    monkeypatch.setattr("console.shifts.imports.run_in_child", lambda work, *arguments: work(*arguments))
