"""The server's settings: flags first, then the environment, then what the machine suggests."""

import locale
import os
import secrets
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import urlsplit

from filelock import FileLock

from runtime import file_system, zones
from runtime.i18n import LANGUAGES
from scenarios.refusals import Invalid, Text

# Apart, so that the one for cookies can be replaced without losing payout details or login cards.
KEYS = ("secret", "payout", "card")


@dataclass(frozen=True)
class Settings:
    data: Path
    timezone: str = "UTC"
    language: str = "ru"
    public_url: str | None = None
    database_url: str | None = None
    redis_url: str | None = None
    host: str = "0.0.0.0"
    trusted_proxies: str = ""
    accel_redirect: str | None = None

    @classmethod
    def from_environment(cls, data: str | None = None, host: str = "0.0.0.0") -> "Settings":
        timezone = os.environ.get("SMENA_TIMEZONE") or zones.machine_zone()
        zones.parse(timezone)
        if (language := os.environ.get("SMENA_LANGUAGE")) and language not in LANGUAGES:
            raise Invalid("bad_setting", Text("SMENA_LANGUAGE must be one of: ru, uk, en."))
        public_url = os.environ.get("SMENA_PUBLIC_URL", "").rstrip("/") or None
        if public_url and urlsplit(public_url).scheme not in ("http", "https"):
            raise Invalid("bad_setting", Text("SMENA_PUBLIC_URL must begin with http:// or https://."))
        redis_url = os.environ.get("SMENA_REDIS_URL") or None
        if redis_url and not redis_url.startswith(("redis://", "rediss://", "unix://")):
            raise Invalid("bad_setting", Text("SMENA_REDIS_URL must begin with redis://, rediss:// or unix://."))
        return cls(
            data=Path(data or os.environ.get("SMENA_DATA") or "smena-data").expanduser().resolve(),
            timezone=timezone,
            language=default_language(),
            public_url=public_url,
            database_url=os.environ.get("SMENA_DATABASE_URL") or None,
            redis_url=redis_url,
            host=host,
            trusted_proxies=os.environ.get("SMENA_TRUSTED_PROXIES", ""),
            accel_redirect=os.environ.get("SMENA_ACCEL_REDIRECT") or None,
        )

    @property
    def previews(self) -> Path:
        """The folder for imports that wait to be confirmed."""
        return self.data / "previews"

    @property
    def on_postgres(self) -> bool:
        return (self.database_url or "").startswith(("postgresql://", "postgres://"))

    @property
    def clustered(self) -> bool:
        """Whether other servers or workers may be playing the same games."""
        return self.on_postgres and self.redis_url is not None

    def prepare_folder(self) -> None:
        try:
            self.data.mkdir(mode=0o700, parents=True, exist_ok=True)
            for key_file in (self.data / f"{name}.key" for name in KEYS):
                if not key_file.exists():
                    with FileLock(self.data / "setup.lock"):  # two servers that start together must agree
                        if not key_file.exists():
                            write_durably(key_file, secrets.token_urlsafe(32).encode())
        except OSError as error:
            text = Text("Cannot write to the data folder %(path)s: %(cause)s", path=self.data, cause=error.strerror)
            raise Invalid("bad_setting", text) from error

    def key(self, name: str) -> str:
        return (self.data / f"{name}.key").read_text().strip()


def require_cluster_package(name: str) -> None:
    if find_spec(name) is None:
        raise Invalid("bad_setting", Text('PostgreSQL and Redis need more packages: pip install ".[cluster]"'))


def default_language() -> str:
    """For the terminal, and for browsers that ask for none of ours."""
    machine = (os.environ.get("LANG") or locale.getlocale()[0] or "")[:2].lower()
    return next(code for code in (os.environ.get("SMENA_LANGUAGE"), machine, "ru") if code in LANGUAGES) or "ru"


def write_durably(path: Path, content: bytes) -> None:
    """After a power cut the file is whole or absent. Only its owner can read it."""
    partial = path.with_name(f"{path.name}.{secrets.token_hex(4)}.part")
    try:
        with open(partial, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(content)
            file_system.flush(file)
        file_system.replace(partial, path)
    finally:
        file_system.remove(partial)
