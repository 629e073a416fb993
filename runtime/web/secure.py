"""Whether a request's way is private enough for payout details."""

from urllib.parse import urlsplit

from flask import request

from runtime.accounts.payouts import allowed_over_http
from runtime.addresses import is_loopback
from runtime.web.parts import web_parts
from scenarios.refusals import Forbidden, Text


def may_carry_payout() -> bool:
    # A proxy on this machine also connects from loopback, so the name that the browser used counts too.
    same_machine = is_loopback(request.remote_addr or "") and is_loopback(urlsplit(request.host_url).hostname or "")
    public_url = web_parts().settings.public_url or ""
    behind_tls = public_url.startswith("https://") and request.headers.get("X-Forwarded-Proto") == "https"
    return request.is_secure or behind_tls or same_machine or allowed_over_http()


def require_safe_for_payout() -> None:
    if not may_carry_payout():
        text = Text(
            "Payout details are off on this connection: it is not encrypted, so others on the network could read them."
        )
        raise Forbidden("insecure_connection", text)
