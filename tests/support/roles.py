"""The words in which the access matrix is written."""

ORGANISER = {"organiser"}
STAFF = ORGANISER | {"moderator"}
HOSTS = ORGANISER | {"host"}  # in the host's own game
REFEREES = STAFF | HOSTS
PLAYER = {"player"}  # who plays in that game
SIGNED_IN = REFEREES | PLAYER
PASS = {"pass"}  # an account of one game, in a game that is not its own
ANYONE = SIGNED_IN | PASS | {"visitor"}

# Flask-Admin gives these to every list of records.
_LIST = """GET /; GET,POST /new/; GET,POST /edit/; POST /delete/; GET /details/; POST /action/
    GET /export/<export_type>/; GET /ajax/lookup/; POST /ajax/update/"""


def routes(roles, prefix, lines):
    """{(method, path): roles}. `lines` holds "METHODS PATH", apart by semicolons or line ends."""
    entries = (entry.split() for entry in lines.replace(";", "\n").splitlines() if entry.strip())
    return {(method, prefix + path): roles for methods, path in entries for method in methods.split(",")}


def console_lists(*names):
    return {route: roles for name in names for route, roles in routes(ORGANISER, f"/admin/{name}", _LIST).items()}


def question_bank(folder):
    own = "GET,POST /import/; POST /import/save; POST /sets/copy/; GET /sets/export.<extension>"
    return console_lists(f"{folder}/sets") | routes(ORGANISER, f"/admin/{folder}", own)
