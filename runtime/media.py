"""Uploaded pictures and sound, kept under random names in one folder a game."""

import re
import secrets
import shutil
from io import BytesIO
from pathlib import Path
from typing import IO

from PIL import Image, ImageOps

from runtime.offload import offload
from runtime.settings import write_durably
from scenarios.refusals import Invalid, Text, TooLarge

MEGABYTE = 1024 * 1024
IMAGE_MB = 10
SOUND_MB = 20
IMAGE_MEGAPIXELS = 64
IMAGE_SIDE = 1600

TYPES = {
    "jpg": "image/jpeg",
    "png": "image/png",
    "mp3": "audio/mpeg",
    "m4a": "audio/mp4",
    "ogg": "audio/ogg",
    "wav": "audio/wav",
}
_NAME = re.compile(rf"[0-9a-f]{{32}}\.({'|'.join(TYPES)})")
_SOUND_SIGNATURES = {
    "mp3": re.compile(rb"ID3|\xff[\xe2\xe3\xf2\xf3\xfa\xfb]"),
    "m4a": re.compile(rb"....ftyp(M4A |mp4|isom|dash|3gp)", re.DOTALL),
    "ogg": re.compile(rb"OggS"),
    "wav": re.compile(rb"RIFF....WAVE", re.DOTALL),
}


class Media:
    """`owner` is a game's id, or a word for files that belong to no game."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def add_image(self, owner: int | str, upload: IO[bytes]) -> str:
        return self._write(owner, *offload(_re_encode, _read(upload, IMAGE_MB)))

    def add_sound(self, owner: int | str, upload: IO[bytes]) -> str:
        content = _read(upload, SOUND_MB)
        for extension, signature in _SOUND_SIGNATURES.items():
            if signature.match(content):
                return self._write(owner, content, extension)
        raise Invalid("bad_sound", Text("This is not a sound file that phones can play. Use MP3, M4A, OGG or WAV."))

    def find(self, owner: int | str, name: str) -> Path | None:
        path = self._folder / str(owner) / name
        return path if _NAME.fullmatch(name) and path.is_file() else None

    def copy(self, source: Path, owner: int | str) -> str:
        """`source` is a stored file, so it needs no second check."""
        return self._write(owner, offload(source.read_bytes), source.suffix[1:])

    def remove_all(self, owner: int | str) -> None:
        shutil.rmtree(self._folder / str(owner), ignore_errors=True)

    def _write(self, owner: int | str, content: bytes, extension: str) -> str:
        path = self._folder / str(owner) / f"{secrets.token_hex(16)}.{extension}"
        path.parent.mkdir(parents=True, exist_ok=True)
        offload(write_durably, path, content)
        return path.name


def _read(upload: IO[bytes], limit_mb: int) -> bytes:
    content = upload.read(limit_mb * MEGABYTE + 1)
    if len(content) > limit_mb * MEGABYTE:
        raise TooLarge("too_large", Text("The file is larger than %(limit)s MB.", limit=limit_mb))
    return content


def _re_encode(content: bytes) -> tuple[bytes, str]:
    """Only the pixels are kept: a photo's GPS tag would give the point away."""
    too_many_pixels = TooLarge("too_large", Text("The picture has over %(limit)s megapixels.", limit=IMAGE_MEGAPIXELS))
    try:
        with Image.open(BytesIO(content), formats=("JPEG", "PNG", "WEBP", "GIF", "BMP")) as source:
            if source.width * source.height > IMAGE_MEGAPIXELS * 1_000_000:
                raise too_many_pixels
            source.draft("RGB", (IMAGE_SIDE, IMAGE_SIDE))
            image = ImageOps.exif_transpose(source).convert("RGBA")
    except Image.DecompressionBombError:
        raise too_many_pixels from None
    except (OSError, ValueError, SyntaxError):
        raise Invalid("bad_image", Text("This is not a picture that can be read. Use JPEG, PNG or WebP.")) from None
    image.thumbnail((IMAGE_SIDE, IMAGE_SIDE))
    # On white, or black lines on a clear ground would vanish in the dark theme.
    flat = Image.new("RGB", image.size, "white")
    flat.paste(image, mask=image)
    output = BytesIO()
    if flat.getcolors(256):
        flat.save(output, "PNG", optimize=True)
        return output.getvalue(), "png"
    flat.save(output, "JPEG", quality=85, optimize=True, progressive=True)
    return output.getvalue(), "jpg"
