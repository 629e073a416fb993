"""Links back to the present page, and links and QR codes that are meant for another device."""

from urllib.parse import unquote, urlsplit

from flask import current_app, request

from runtime.addresses import Network, phone_url
from runtime.database.options import get_option, set_option
from runtime.web.forms import local_target
from runtime.web.parts import web_parts
from runtime.web.qr_codes import qr_code as qr_code

NETWORK_OPTION = "network_for_phones"


def this_page() -> str:
    """The address that opens this page. One that only takes forms stands for the page that the form was on."""
    address = request.full_path.rstrip("?")
    return address if _opens(address) else form_page()


def form_page() -> str:
    """The page whose form this request has sent."""
    is_read = request.method == "POST" and "form" in vars(request)  # a body that was refused cannot be read again
    address = local_target(request.form.get("form_page")) if is_read else None
    return address if address and _opens(address) else "/"


def _opens(address: str) -> bool:
    return current_app.url_map.bind("").test(unquote(urlsplit(address).path), "GET")


def return_to() -> str | None:
    """Where to go after signing in."""
    if request.blueprint == "accounts":
        return request.args.get("next")
    return this_page() if request.method == "GET" and request.path != "/" else None


def chosen_network() -> Network | None:
    """The organiser's choice, as it was when she made it."""
    return Network(**stored) if (stored := get_option(NETWORK_OPTION)) else None


def choose_network(network: Network | None) -> None:
    set_option(NETWORK_OPTION, {"host": network.host, "adapter": network.adapter} if network else {})


def shareable(path: str = "/") -> str | None:
    """None when this machine is on no network that a phone could join."""
    base = phone_url(web_parts().settings, request.host_url, chosen_network())
    return base and base + path
