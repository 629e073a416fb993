import gc
import os
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from playwright.sync_api import sync_playwright

from runtime import child_process
from runtime.settings import Settings
from tests.support import browser, forking, programs, shortcuts
from tests.support.server import SMENA, Server
from tests.support.site import Site, prepare_database

settings.register_profile(
    "quick", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")

STORAGE_FOLDERS = [Path(__file__).with_name(name) for name in ("engine", "upkeep")]


def pytest_addoption(parser):
    parser.addoption("--full-matrix", action="store_true", help="run on PostgreSQL too whatever uses a database")


def pytest_configure(config):
    config.addinivalue_line("markers", "storage: run on PostgreSQL too, even without --full-matrix")
    config.addinivalue_line("markers", "cold_start: start the server as a user does, not by forking")


def pytest_xdist_auto_num_workers():
    """One more than the cores, since live tests spend part of their time waiting for a game's clock."""
    return (os.cpu_count() or 1) + 1


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"A test may not be skipped in CI: {report.longrepr[2]}"
    return report


def pytest_generate_tests(metafunc):
    test = metafunc.definition
    if "database_url" in metafunc.fixturenames and not test.get_closest_marker("sqlite_only"):
        concerns_storage = test.get_closest_marker("storage") or test.path.parent in STORAGE_FOLDERS
        on_both = concerns_storage or metafunc.config.getoption("full_matrix")
        metafunc.parametrize("database_url", ["sqlite", "postgres"] if on_both else ["sqlite"], indirect=True)


def pytest_collection_finish():
    """Otherwise the collector walks every module and every test, again and again."""
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)


@pytest.fixture(scope="session", autouse=True)
def _shortcuts(tmp_path_factory):
    shortcuts.compile_once(templates := tmp_path_factory.mktemp("templates"))
    shortcuts.hash_cheaply()
    with forking.preloaded(templates):
        yield


@pytest.fixture(scope="session")
def postgres():
    with programs.started(programs.Postgres) as running:
        yield running


@pytest.fixture
def redis():
    with programs.started(programs.Redis) as running:
        yield running


@pytest.fixture(scope="session")
def blank_sqlite(tmp_path_factory):
    """A file to copy, since migrating takes longer than most tests."""
    prepare_database(folder := tmp_path_factory.mktemp("blank"))
    return folder / "smena.db"


@pytest.fixture(scope="session")
def blank_postgres(tmp_path_factory, postgres):
    prepare_database(tmp_path_factory.mktemp("blank"), url := postgres.new_database())
    return url


@pytest.fixture
def database_url(request):
    """A database as the first start leaves it. None stands for the SQLite file in the data folder."""
    if getattr(request, "param", "sqlite") == "sqlite":
        yield None
        return
    postgres = request.getfixturevalue("postgres")
    yield (url := postgres.new_database(copy_of=request.getfixturevalue("blank_postgres")))
    postgres.drop(url)


@pytest.fixture(params=["to_sqlite", "to_postgres"])
def target(request, tmp_path):
    """The settings of a server that has no database yet."""
    if request.param == "to_sqlite":
        yield Settings(tmp_path / "target")
        return
    postgres = request.getfixturevalue("postgres")
    yield Settings(tmp_path / "target", database_url=(url := postgres.new_database()))
    postgres.drop(url)


@pytest.fixture
def site(tmp_path, database_url, blank_sqlite, monkeypatch):
    monkeypatch.setattr(child_process, "subprocess", forking)
    (folder := tmp_path / "data").mkdir(mode=0o700, exist_ok=True)
    if database_url is None:
        shutil.copy(blank_sqlite, folder)
    site = Site(folder, database_url=database_url)
    yield site
    site.close()


@pytest.fixture
def server(tmp_path, request):
    marked = request.node.get_closest_marker
    server = Server(tmp_path, *(["--demo"] if marked("demo") else []), command=SMENA if marked("cold_start") else None)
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
