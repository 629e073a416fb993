import pytest

from tests.shifts.camp import enrol


@pytest.fixture
def console(site):
    return site.browser("boss")


@pytest.fixture
def cards(site):
    return enrol(site)
