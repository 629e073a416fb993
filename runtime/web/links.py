"""Links back to the present page, and links and QR codes that are meant for another device."""

import segno
from flask import request
from markupsafe import Markup

from runtime.addresses import phone_url
from runtime.web.parts import web_parts


def this_page() -> str:
    return request.full_path.rstrip("?")


def return_to() -> str | None:
    """Where to go after signing in."""
    if request.blueprint == "accounts":
        return request.args.get("next")
    return this_page() if request.method == "GET" and request.path != "/" else None


def shareable(path: str = "/") -> str | None:
    """None when this machine is on no network that a phone could join."""
    base = phone_url(web_parts().settings, request.host_url)
    return base and base + path


def qr_code(url: str) -> Markup:
    return Markup(segno.make(url, error="m", micro=False).svg_inline(omitsize=True, svgclass="qr", light="#fff"))
