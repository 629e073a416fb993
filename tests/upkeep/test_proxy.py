"""Whose word is taken for the client's address, and files when there is no proxy to send them."""

import pytest
from flask import Flask, request, session

from runtime.settings import Settings
from runtime.web.proxy import init_proxy
from scenarios.refusals import Refusal
from tests.knockout.test_site import LARGE_MP4


def seen(tmp_path, trusted, peer, forwarded):
    app = Flask("example")
    app.secret_key = "key"

    @app.get("/")
    def echo():
        session["signed_in"] = True
        return f"{request.scheme} {request.remote_addr}"

    init_proxy(app, Settings(tmp_path, trusted_proxies=trusted))
    headers = {"X-Forwarded-For": forwarded, "X-Forwarded-Proto": "https"}
    response = app.test_client().get("/", headers=headers, environ_overrides={"REMOTE_ADDR": peer})
    assert ("Secure" in response.headers["Set-Cookie"]) == response.text.startswith("https")
    return response.text


@pytest.mark.parametrize(
    ("trusted", "peer", "forwarded", "expected"),
    [
        ("", "127.0.0.1", "203.0.113.7", "http 127.0.0.1"),
        ("127.0.0.1", "192.168.1.20", "203.0.113.7", "http 192.168.1.20"),
        ("127.0.0.1", "127.0.0.1", "203.0.113.7", "https 203.0.113.7"),
        ("127.0.0.1", "::ffff:127.0.0.1", "2001:db8::7", "https 2001:db8::7"),
        ("127.0.0.1", "127.0.0.1", "127.0.0.1, 203.0.113.7", "https 203.0.113.7"),
        ("::1, 10.0.0.0/8", "::1", "198.51.100.1, 203.0.113.7, 10.1.2.3", "https 203.0.113.7"),
        ("127.0.0.1", "127.0.0.1", "203.0.113.7, nonsense", "https 127.0.0.1"),
    ],
)
def test_only_a_named_proxy_is_believed(tmp_path, trusted, peer, forwarded, expected):
    assert seen(tmp_path, trusted, peer, forwarded) == expected


def test_a_mistyped_proxy_is_refused(tmp_path):
    with pytest.raises(Refusal, match="not “nginx”"):
        seen(tmp_path, "nginx", "127.0.0.1", "")


@pytest.mark.sqlite_only
def test_without_nginx_the_server_sends_a_video_whole_or_in_part(site):
    content = LARGE_MP4
    (site.settings.data / "Video").mkdir(exist_ok=True)
    (site.settings.data / "Video" / "Video1.mp4").write_bytes(content)
    assert site.browser().get("/video/1").data == content
    assert site.browser().get("/video/1", headers={"Range": "bytes=5-300000"}).data == content[5:300001]
