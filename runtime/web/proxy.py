"""Behind a reverse proxy: the client's address and scheme, taken only from the proxies that the settings name."""

from collections.abc import Iterable
from ipaddress import IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, request
from flask.sessions import SecureCookieSessionInterface

from runtime.settings import Settings
from scenarios.refusals import Invalid, Text


def init_proxy(app: Flask, settings: Settings) -> None:
    """Must come after Socket.IO has wrapped the application, so that sockets get the client's address too."""
    app.session_interface = _Cookies()
    if networks := [_network(entry) for entry in settings.trusted_proxies.replace(",", " ").split()]:
        app.wsgi_app = _Forwarded(app.wsgi_app, networks)  # type: ignore[method-assign]


def _network(entry: str) -> IPv4Network | IPv6Network:
    try:
        return ip_network(entry, strict=False)
    except ValueError:
        text = Text("SMENA_TRUSTED_PROXIES takes addresses like 127.0.0.1 or 10.0.0.0/8, not “%(entry)s”.", entry=entry)
        raise Invalid("bad_setting", text) from None


class _Cookies(SecureCookieSessionInterface):
    def get_cookie_secure(self, app: Flask) -> bool:
        """One server may be reached by HTTPS from outside and by plain HTTP in the camp."""
        return request.is_secure


class _Forwarded:
    """Werkzeug's ProxyFix counts proxies but believes any peer, so a direct client could name any address."""

    def __init__(self, app: WSGIApplication, networks: list[IPv4Network | IPv6Network]) -> None:
        self._app = app
        self._networks = networks

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if self._trusts(environ.get("REMOTE_ADDR", "")):
            scheme = environ.get("HTTP_X_FORWARDED_PROTO", "").rpartition(",")[2].strip()
            if scheme in ("http", "https"):
                environ["wsgi.url_scheme"] = scheme
            # Each proxy adds its peer at the end. All that stands before the first stranger is that stranger's word.
            for hop in reversed(environ.get("HTTP_X_FORWARDED_FOR", "").split(",")):
                if not _is_address(hop := hop.strip()):
                    break
                environ["REMOTE_ADDR"] = hop
                if not self._trusts(hop):
                    break
        return self._app(environ, start_response)

    def _trusts(self, host: str) -> bool:
        if not _is_address(host):
            return False
        address = ip_address(host)
        if isinstance(address, IPv6Address):
            address = address.ipv4_mapped or address
        return any(address in network for network in self._networks)


def _is_address(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True
