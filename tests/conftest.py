import os

import pytest
from hypothesis import HealthCheck, settings
from playwright.sync_api import sync_playwright

from tests.support import browser, programs
from tests.support.server import Server
from tests.support.site import Site

settings.register_profile(
    "quick", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"A test may not be skipped in CI: {report.longrepr[2]}"
    return report


def pytest_generate_tests(metafunc):
    """A test that uses `site` or `database_url` runs on both databases, unless it is marked `sqlite_only`."""
    if "database_url" in metafunc.fixturenames and not metafunc.definition.get_closest_marker("sqlite_only"):
        metafunc.parametrize("database_url", ["sqlite", "postgres"], indirect=True)


@pytest.fixture(scope="session")
def postgres():
    with programs.started(programs.Postgres) as running:
        yield running


@pytest.fixture
def redis():
    with programs.started(programs.Redis) as running:
        yield running


@pytest.fixture
def database_url(request):
    """None stands for the SQLite file in the data folder."""
    if getattr(request, "param", "sqlite") == "sqlite":
        yield None
        return
    postgres = request.getfixturevalue("postgres")
    yield (url := postgres.new_database())
    postgres.drop(url)


@pytest.fixture
def site(tmp_path, database_url):
    site = Site(tmp_path / "data", database_url=database_url)
    yield site
    site.close()


@pytest.fixture
def server(tmp_path, request):
    """Mark a test `demo` to start it with --demo."""
    server = Server(tmp_path, *(["--demo"] if request.node.get_closest_marker("demo") else []))
    yield server
    server.close()
    assert "Traceback" not in server.output, server.output


@pytest.fixture(scope="session")
def chromium():
    if browser.find_chromium() is None:
        pytest.skip("Chromium is not installed; put it on PATH or name it in SMENA_CHROMIUM")
    with sync_playwright() as playwright:
        yield browser.launch(playwright)


@pytest.fixture
def devices(chromium, server):
    devices = browser.Devices(chromium, server)
    yield devices
    devices.close()
    assert devices.faults == []
