"""What the tests of the phones and the projector share."""

import secrets
import sqlite3
import wave
from contextlib import closing
from io import BytesIO

from PIL import Image

from runtime.backups.archive import DATABASE
from tests.support.server import eventually


def picture():
    Image.new("RGB", (90, 60), "teal").save(content := BytesIO(), "PNG")
    return content.getvalue(), "png"


def silence(seconds=60):
    with wave.open(content := BytesIO(), "wb") as file:
        file.setparams((1, 1, 8000, 0, "NONE", ""))
        file.writeframes(b"\x80" * 8000 * seconds)
    return content.getvalue(), "wav"


def attach(data, game, text, column, file):
    """Gives a draft's question a stored file, and returns its name. `data` is a folder with SQLite in it."""
    content, extension = file
    path = data / "media" / str(game) / f"{secrets.token_hex(16)}.{extension}"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    with closing(sqlite3.connect(data / DATABASE)) as database, database:
        database.execute(f"UPDATE quiz_question SET {column} = ? WHERE text = ?", (path.name, text))
    return path.name


def lead(server, game, page, phase, key="Space"):
    """Presses a host's key for one step. The page is deaf for a moment after the last, so it may take several."""

    def public():
        return server.organiser.view(game)["public"]

    step = public()["step"]
    eventually(lambda: public()["step"] != step or page.keyboard.press(key))
    assert public()["phase"] == phase


def join_as_guest(phone, address, name):
    phone.goto(address)
    phone.fill("#name", name)
    phone.press("#name", "Enter")
    phone.wait_for_url(lambda url: not url.endswith("/guest"))
    return phone
