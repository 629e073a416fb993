"""The folder `Video`: Video0 plays before the start, Video1 in round one, and so on."""

import re
import shutil
from pathlib import Path
from typing import IO

from runtime.offload import offload
from runtime.settings import Settings
from scenarios.refusals import Invalid, Text

TYPES = {".mp4": "video/mp4", ".webm": "video/webm"}
LAST_ROUND = 15

_NAME = re.compile(r"video ?([0-9]{1,2})\.(mp4|webm)", re.IGNORECASE)
_SIGNATURES = {
    ".mp4": re.compile(rb"....ftyp(iso|mp4|avc1|M4V|dash|MSNV|XAVC)", re.DOTALL),
    ".webm": re.compile(rb"\x1a\x45\xdf\xa3.*webm", re.DOTALL),
}


class Videos:
    """The organiser may also copy files into the folder, so it is read each time."""

    def __init__(self, settings: Settings) -> None:
        self.folder = settings.data / "Video"

    def by_round(self) -> dict[int, Path]:
        # Reversed, so that of two files for one round the MP4 is kept: every phone plays it.
        return dict(sorted(self._files(), key=lambda found: found[1].suffix.lower(), reverse=True))

    def put(self, number: int, upload: IO[bytes]) -> None:
        head = upload.read(64)
        suffix = next((suffix for suffix, signature in _SIGNATURES.items() if signature.match(head)), None)
        if suffix is None:
            raise Invalid("bad_video", Text("This is not a video that phones can play. Use MP4 or WebM."))
        upload.seek(0)
        self.folder.mkdir(exist_ok=True)
        partial = self.folder / f".Video{number}.part"
        try:
            with partial.open("wb") as file:
                offload(shutil.copyfileobj, upload, file)
            self.remove(number)
            partial.replace(self.folder / f"Video{number}{suffix}")
        finally:
            partial.unlink(missing_ok=True)

    def remove(self, number: int) -> None:
        for found, path in self._files():
            if found == number:
                path.unlink(missing_ok=True)

    def _files(self) -> list[tuple[int, Path]]:
        named = ((_NAME.fullmatch(path.name), path) for path in self.folder.glob("*") if path.is_file())
        return [(int(match[1]), path) for match, path in named if match]
