"""`smena backup` and `smena restore` beside a real server."""

import stat
import subprocess
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from tests.dozor.quests import quest_file
from tests.support.server import SMENA, environment, run_smena

PASSPHRASE = "три весёлых ёжика"


def test_a_running_game_is_backed_up_encrypted_and_comes_back_after_a_crash(server, tmp_path):
    player = server.players(3)[0]
    game = server.organiser.launch(quest_file())
    player.send(game, "enter_code", point=player.view(game)["me"]["point"], code="СОВА17")
    file, data = tmp_path / "camp.backup", ("--data", server.data)
    with ThreadPoolExecutor() as pool:
        making = pool.submit(run_smena, "backup", file, *data, "--passphrase-stdin", stdin=PASSPHRASE + "\r\n")
        for _ in range(20):
            server.organiser.send(game, "message", text="Meanwhile")
    assert "Accounts: 4. Games: 1." in making.result().stdout
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert (server.data / "secret.key").read_bytes() not in file.read_bytes()
    player.send(game, "enter_code", point=player.view(game)["me"]["point"], code="ЛУНА5")

    def refusal(*flags, **options):
        result = run_smena("restore", file, *data, *flags, **options)
        assert (result.returncode, result.stderr.count("\n")) == (1, 1)
        return result.stderr

    assert "Stop it first" in refusal("--force", SMENA_BACKUP_PASSPHRASE=PASSPHRASE)
    server.kill()
    assert "is encrypted" in refusal("--force", stdin=PASSPHRASE)
    assert "Add --force" in refusal(SMENA_BACKUP_PASSPHRASE=PASSPHRASE)
    restored = run_smena("restore", file, *data, "--force", SMENA_BACKUP_PASSPHRASE=PASSPHRASE)
    assert "The old data is in" in restored.stdout
    server.start()
    assert player.view(game)["me"]["score"] == 10


def test_a_missing_data_folder_is_created_and_pointed_out(tmp_path):
    made = run_smena("backup", tmp_path, "--data", tmp_path / "typo")
    assert (made.returncode, "the right data folder?" in made.stdout) == (0, True)
    (file,) = tmp_path.glob("smena-*.backup")
    assert run_smena("restore", file, "--data", tmp_path / "typo").returncode == 0


def test_an_empty_passphrase_makes_no_plain_backup(tmp_path):
    made = run_smena("backup", tmp_path / "camp.backup", "--passphrase-stdin", "--data", tmp_path / "data")
    assert (made.returncode, made.stderr, list(tmp_path.iterdir())) == (1, "The passphrase is empty.\n", [])


def test_a_write_that_the_system_refuses_halfway_leaves_the_data_as_it_was(tmp_path):
    resource = pytest.importorskip("resource")
    data, file = tmp_path / "data", tmp_path / "camp.backup"
    (data / "Video").mkdir(parents=True)
    (data / "Video" / "Video1.mp4").write_bytes(bytes(3_000_000))
    assert run_smena("backup", file, "--data", data).returncode == 0
    before = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file() and path.suffix != ".lock"}
    for limit, command in [(100_000, ["backup"]), (2_000_000, ["backup"]), (2_000_000, ["restore", "--force"])]:
        result = subprocess.run(
            [*SMENA, *command, file, "--data", data],
            preexec_fn=partial(resource.setrlimit, resource.RLIMIT_FSIZE, (limit, limit)),
            env=environment(PYTHONDONTWRITEBYTECODE="1"),
            capture_output=True,
            text=True,
        )
        assert (result.returncode, result.stderr.endswith("Nothing was changed.\n")) == (1, True), result.stderr
    after = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file() and path.suffix != ".lock"}
    assert after == before
