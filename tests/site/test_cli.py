import re
import signal
import stat

import pytest

from tests.support.server import PATIENCE_S, run_smena


@pytest.mark.demo
@pytest.mark.cold_start
def test_the_first_start_shows_passwords_once_and_ctrl_c_stops_it_with_sockets_open(server):
    assert f"Console: {server.url}/admin/" in server.output
    assert stat.S_IMODE((server.data / "secret.key").stat().st_mode) == 0o600
    server.socket(server.sign_in("demo1", server.printed_password("demo1")))
    server.process.send_signal(signal.SIGINT)
    assert server.process.wait(PATIENCE_S) == 0
    games = server.output.count("demo4  ")
    server.start()
    assert (server.output.count("admin  "), server.output.count("demo4  ")) == (1, games)
    assert "eventlet" not in server.output.lower()
    assert server.organiser.ok("GET", "games?kind=dozor")["games"][0]["status"] == "WAITING_ACTIVE"


def test_a_busy_port_gets_a_plain_message_and_costs_no_password(server, tmp_path):
    second = run_smena("serve", "--host", "127.0.0.1", "--port", server.port, "--data", tmp_path / "second")
    assert (second.returncode, second.stdout) == (1, "")
    assert second.stderr.startswith(f"Port {server.port} is busy.")
    assert not (tmp_path / "second").exists()


def test_a_second_server_on_the_same_data_is_refused(server):
    second = run_smena("serve", "--host", "127.0.0.1", "--port", 0, "--data", server.data)
    assert (second.returncode, second.stderr.startswith("Another Smena is already running")) == (1, True)


def test_a_password_is_reset_from_the_command_line(server):
    reset = run_smena("user", "reset", "ADMIN", SMENA_DATA=str(server.data))
    assert server.sign_in("admin", re.search(r"is (\S+)", reset.stdout)[1]).ok("GET", "games")
    assert server.organiser.call("GET", "games")[0] == 401


@pytest.mark.parametrize(
    ("arguments", "env", "words"),
    [
        (["user", "reset", "nobody"], {}, "no account with the login “nobody”"),
        (["user", "add", "x", "--role", "player", "--password-stdin"], {}, "6 to 200 characters"),
        (["user", "reset", "x"], {"SMENA_TIMEZONE": "Mars"}, "no time zone “Mars”"),
        (["user", "reset", "x"], {"SMENA_LANGUAGE": "uk"}, "Акаунта з логіном"),
    ],
)
def test_a_mistake_gets_one_line(tmp_path, arguments, env, words):
    result = run_smena(*arguments, "--data", tmp_path / "data", **env)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert words in result.stderr
