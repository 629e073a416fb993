"""Static files: addressed by content, compressed once, and each script with the texts that it needs."""

import hashlib
import json
import mimetypes
import posixpath
import re
import zlib
from collections.abc import Iterable
from functools import cache, lru_cache
from io import BytesIO
from pathlib import Path

from babel.messages.extract import extract
from flask import Response, request

from runtime.giving_way import give_way, giving_way
from runtime.i18n import FOLDER as TRANSLATIONS
from runtime.i18n import LANGUAGES, catalogue
from runtime.web.script_comments import without_comments
from runtime.web.style_layout import without_layout

STATIC = Path(__file__).parents[2] / "static"
TEMPLATES = STATIC.with_name("templates")
YEAR_S = 365 * 24 * 3600
SCRIPT_KEYWORDS = {"t": None, "tn": (1, 2)}
SCRIPT_OPTIONS = {"template_string": True, "parse_template_string": True, "jsx": False}

_IMPORT = re.compile(r'^(?:import|export)\b[^;]*?"(\.[^"]+)";', re.MULTILINE)
_LATER_IMPORT = re.compile(
    r'^(?!.*\blater\()[^*\n]*\bimport\("(\.[^"]+)"\)', re.MULTILINE
)  # not in JSDoc, nor in `later`
_TEXTS_FILE = re.compile(rf"texts/({'|'.join(LANGUAGES)})/(js(?:/[a-z-]{{1,40}}){{1,3}}\.js)\.json")
_COMPRESSIBLE = ("text/", "application/json", "application/javascript", "image/svg+xml")
_WORTH_COMPRESSING = 600
_PACKED_AT_A_TIME = 16_384
_AS_GZIP = 16 + zlib.MAX_WBITS
_NEWER_TYPES = {".js": "text/javascript", ".mjs": "text/javascript", ".webp": "image/webp"}


def use_standard_types() -> None:
    """Python prefers Windows' registry, where any program may have made a style or a script "text/plain"."""
    _, built_in = mimetypes.MimeTypes().types_map
    for suffix, name in (built_in | _NEWER_TYPES).items():
        mimetypes.add_type(name, suffix)


@cache
def version() -> str:
    """One digest for all files, in the path, so that the scripts' relative imports carry it too.

    Templates count because a page that a phone has kept knows by this digest that it is out of date.
    """
    digest = hashlib.sha256()
    for path in sorted([*STATIC.rglob("*.*"), *TEMPLATES.rglob("*.html"), *TRANSLATIONS.rglob("*.po")]):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:10]


@cache
def modules(*entries: str) -> list[str]:
    """The scripts and all that they import, so that a page can ask for them in one round trip."""
    return _reached(entries, _IMPORT)


def _reached(entries: Iterable[str], *imports: re.Pattern[str]) -> list[str]:
    found = list(entries)
    for name in giving_way(found):
        source = "" if name.startswith("vendor/") else (STATIC / name).read_text("utf-8")
        for target in (target for pattern in imports for target in pattern.findall(source)):
            if (module := posixpath.normpath(posixpath.join(posixpath.dirname(name), target))) not in found:
                found.append(module)
    return found


@cache
def _messages(module: str) -> list[str | tuple[str, ...]]:
    if module.startswith("vendor/"):
        return []
    source = BytesIO((STATIC / module).read_bytes())
    give_way()
    return [found[1] for found in giving_way(extract("javascript", source, SCRIPT_KEYWORDS, options=SCRIPT_OPTIONS))]


@cache
def script_texts(language: str, *entries: str) -> dict[str, object]:
    """Also of the scripts that a bare `import()` brings. Plural forms are named as Intl.PluralRules names them."""
    texts: dict[str, object] = {}
    if language == "en":
        return texts
    translations = catalogue(language)
    for message in (message for module in _reached(entries, _IMPORT, _LATER_IMPORT) for message in _messages(module)):
        if isinstance(message, str):
            texts[message] = translations.gettext(message)
        else:
            samples = {"one": 1, "few": 2, "many": 5}
            texts[message[0]] = {form: translations.ngettext(message[0], message[1], n) for form, n in samples.items()}
    return texts


def texts_file(filename: str) -> str | None:
    """`texts/ru/js/NAME.js.json` holds the texts of that script, for `later` in static/js/text.js."""
    found = _TEXTS_FILE.fullmatch(filename)
    if not (found and (STATIC / found[2]).is_file()):
        return None
    return json.dumps(script_texts(found[1], found[2]), ensure_ascii=False)


def _gzip(content: bytes, level: int = 6) -> bytes:
    packer, starts = zlib.compressobj(level, wbits=_AS_GZIP), range(0, len(content), _PACKED_AT_A_TIME)
    return b"".join(packer.compress(content[at : at + _PACKED_AT_A_TIME]) for at in giving_way(starts)) + packer.flush()


@lru_cache(maxsize=128)
def _packed(content: bytes, filename: str) -> bytes:
    lighten = {"js": without_comments, "css": without_layout}.get(filename.partition("/")[0])
    return _gzip(lighten(content) if lighten else content, level=9)


def compress(response: Response) -> Response:
    static = request.endpoint == "static"
    if response.status_code != 200 or not (response.mimetype or "").startswith(_COMPRESSIBLE):
        return response
    response.vary.add("Accept-Encoding")
    if not request.accept_encodings["gzip"] or (response.is_streamed and not static):
        return response
    response.direct_passthrough = False
    # A static file is packed only once, so even a small one is worth it.
    if len(content := response.get_data()) >= _WORTH_COMPRESSING or static:
        response.set_data(_packed(content, (request.view_args or {})["filename"]) if static else _gzip(content))
        response.content_encoding = "gzip"
    return response
