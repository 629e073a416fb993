import subprocess
import sys
import zipfile

import requests

from tests.support.server import ROOT, Server


def test_the_wheel_serves_its_pages_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
        packed = set(wheel.namelist())
    for folder in ("console", "player", "runtime", "scenarios", "static", "templates"):
        files = (path for path in (ROOT / folder).rglob("*.*") if path.is_file() and path.suffix != ".pyc")
        assert {path.relative_to(ROOT).as_posix() for path in files} <= packed
    assert not any(name.startswith("tests") for name in packed)

    server = Server(tmp_path, "--demo", command=(sys.executable, tmp_path / "site" / "app.py"))
    try:
        page = requests.get(f"{server.url}/games/1", headers={"Accept-Language": "ru"}).text
        assert "Войти" in page
        vendored = page.partition("/vendor/")[0].rpartition('"')[2] + "/vendor/socket.io.esm.min.js"
        assert requests.get(server.url + vendored).headers["Content-Type"].startswith("text/javascript")
    finally:
        server.close()
