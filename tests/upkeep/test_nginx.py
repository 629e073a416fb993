"""docs/nginx.conf, with only its paths and ports changed, in front of a real server."""

import getpass
import grp
import os
import shutil
import socket
import subprocess
from contextlib import closing

import pytest
import requests
import socketio

from tests.dozor.quests import quest_file
from tests.knockout.test_site import LARGE_MP4
from tests.support.programs import Program, free_port
from tests.support.server import PATIENCE_S, ROOT, Server

PICTURE = "0" * 32 + ".png"


class Nginx(Program):
    name = "nginx"

    @classmethod
    def find(cls):
        return super().find() or shutil.which(cls.name, path="/usr/sbin")

    def __init__(self, server):
        super().__init__()
        self.url, self.certificate = f"https://127.0.0.1:{self.port}", str(self.folder / "fullchain.pem")
        request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout privkey.pem -out fullchain.pem"
        names = "-subj /CN=smena -addext subjectAltName=IP:127.0.0.1"
        subprocess.run(["openssl", *f"{request} {names}".split()], cwd=self.folder, check=True, capture_output=True)
        spools = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        config = (ROOT / "docs" / "nginx.conf").read_text()
        for example, ours in {
            "user smena;": f"user {getpass.getuser()} {grp.getgrgid(os.getgid()).gr_name}; daemon off;",
            "http {": "http {" + spools,
            "listen 80": f"listen 127.0.0.1:{free_port()}",
            "listen 443": f"listen 127.0.0.1:{self.port}",
            "127.0.0.1:8001": f"127.0.0.1:{server.port}",
            "127.0.0.1:8002": f"127.0.0.1:{server.port}",
            "/var/lib/smena": str(server.data),
            **dict.fromkeys(("/run", "/var/log/nginx", "/etc/ssl/smena"), str(self.folder)),
        }.items():
            assert example in config
            config = config.replace(example, ours)
        (self.folder / "nginx.conf").write_text(config)

    def command(self):
        return [self.find(), "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]

    def answers(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def get(self, path, caller=None, **headers):
        headers |= {"Authorization": f"Bearer {caller.token}"} if caller else {}
        return requests.get(self.url + path, headers=headers, verify=self.certificate, timeout=PATIENCE_S)


@pytest.fixture
def server(tmp_path):
    with closing(Server(tmp_path, SMENA_TRUSTED_PROXIES="127.0.0.1", SMENA_ACCEL_REDIRECT="/_files")) as running:
        yield running


@pytest.fixture
def nginx(server):
    if Nginx.find() is None:
        pytest.skip("nginx is not installed")
    with closing(Nginx(server).start()) as running:
        yield running


def test_pages_sockets_and_files_go_through_it(server, nginx):
    player = server.players(3)[0]
    game = server.organiser.launch(quest_file())
    for name, content in {"Video/Video 1.mp4": LARGE_MP4, f"media/{game}/{PICTURE}": b"pixels"}.items():
        (server.data / name).parent.mkdir(parents=True, exist_ok=True)
        (server.data / name).write_bytes(content)

    assert "Secure" in nginx.get("/login").headers["Set-Cookie"]

    for transport in ("websocket", "polling"):
        session = requests.Session()
        session.verify, session.trust_env = nginx.certificate, False
        client = socketio.Client(http_session=session, handle_sigint=False, reconnection=False)
        client.connect(nginx.url, auth={"token": player.token}, transports=[transport], wait_timeout=PATIENCE_S)
        assert client.call("watch", {"game": game}, timeout=PATIENCE_S)["me"]["team"] == "Ёжики"
        client.eio.disconnect(abort=True)

    assert requests.get(f"{server.url}/video/1", timeout=PATIENCE_S).content == b""
    part = nginx.get("/video/1", Range="bytes=1000-1999")
    assert (part.status_code, part.content, part.headers["Content-Type"]) == (206, LARGE_MP4[1000:2000], "video/mp4")

    picture = nginx.get(f"/games/{game}/media/{PICTURE}", server.organiser)
    assert (picture.content, picture.headers["Cache-Control"][:7]) == (b"pixels", "private")
    assert nginx.get(f"/games/{game}/media/{PICTURE}", player).status_code == 404
    assert nginx.get(f"/_files/media/{game}/{PICTURE}").status_code == 404
    assert PICTURE not in (nginx.folder / "access.log").read_text()
