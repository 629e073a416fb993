from types import SimpleNamespace

import pytest

from runtime.web import turnstile
from runtime.web.turnstile import GAP_S, LONGEST_WAIT_S


@pytest.fixture
def waits(site, monkeypatch):
    """Of requests that all come at the same instant, long after the last."""
    slept = []
    monkeypatch.setattr(turnstile, "time", SimpleNamespace(sleep=slept.append, monotonic=lambda: 1e9))
    return slept


@pytest.mark.parametrize("path", ["/login", "/register", "/card", "/api/v1/tokens", "/api/v1/accounts"])
def test_sign_ins_that_come_together_are_spaced_out(site, waits, path):
    for _ in range(3):
        assert site.app.test_client().post(path).status_code < 500
    assert waits == pytest.approx([GAP_S, 2 * GAP_S], abs=1e-5)


def test_no_other_request_waits(site, waits):
    for _ in range(2):
        site.app.test_client().get("/login")
        site.organiser.attempt(1, "join")
    assert waits == []


def test_a_flood_delays_nobody_for_long(waits):
    gate = turnstile.Turnstile(lambda *_: [], {"/login"})
    for _ in range(5000):
        gate({"REQUEST_METHOD": "POST", "PATH_INFO": "/login"}, None)
    assert max(waits) == LONGEST_WAIT_S
