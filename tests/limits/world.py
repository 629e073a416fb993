"""A camp in the middle of its evening, with one person of each role and a game of every kind in every stage."""

from io import BytesIO

from werkzeug import Response
from werkzeug.test import EnvironBuilder, run_wsgi_app

from models import Game
from runtime.database.transactions import transaction
from scenarios.state import Role
from tests.results.camp import add_shift, put_in
from tests.support.kits import FILES, KITS
from tests.support.passes import card_of_pass, holder_of_card
from tests.support.site import FormClient
from tests.tournament.cups import picture

ROLES = ("visitor", "pass", "player", "host", "moderator", "organiser")
LOGINS = {"player": "player1", "host": "host", "moderator": "mod", "organiser": "boss"}
PROJECTOR_KEY = "screen"
# The game that routes of no particular kind are tried on. It has secrets, teams and media, and no host.
USUAL_KIND = "dozor"


class World:
    """The player plays in every game. The host has created those that a player may, and plays in none.

    The pass is for a game of its own, which is in no stage.
    """

    def __init__(self, site):
        self.site, self.players = site, site.players(4)
        site.account("mod", Role.MODERATOR)
        self.shift = add_shift(site).id
        self.pass_card = card_of_pass(site, site.organiser.create(FILES[USUAL_KIND]))
        self.callers = {role: self.caller(role) for role in ROLES}
        self.running = {kind: self.start(kind) for kind in KITS if kind not in FILES}
        self.drafts = {kind: site.organiser.create(file) for kind, file in FILES.items()}
        self.announced = {kind: self.announce(kind) for kind in FILES}
        self.finished = {kind: site.organiser.set_status(self.start(kind), "FINISHED") for kind in FILES}
        self.running |= {kind: self.start(kind) for kind in FILES}
        for game in self.finished.values():
            put_in(self.shift, game)
        with transaction():
            Game.update(projector_key=PROJECTOR_KEY).where(Game.id == self.running[USUAL_KIND]).execute()
        self.picture = site.smena.media.add_image(self.running[USUAL_KIND], BytesIO(picture()))
        self.extras = []

    @property
    def games(self):
        return [game for stage in (self.running, self.announced, self.finished, self.drafts) for game in stage.values()]

    def furnish(self):
        """Adds what only some sites have, once. Returns its pages."""
        self.extras = self.extras or [page for kit in KITS.values() for page in kit.furnish(self.site, self.players)]
        return self.extras

    def announce(self, kind):
        kit = KITS[kind]
        return kit.announced(self.callers["host" if kit.hosted else "organiser"], self.players)

    def start(self, kind):
        if kind not in FILES:
            return KITS[kind].running(self.site.organiser, self.players)
        return self.site.organiser.set_status(self.announce(kind), "ACTIVE")

    def game_for(self, kind, command):
        is_early = kind in FILES and command in KITS[kind].before_the_start
        return (self.announced if is_early else self.running)[kind]

    def caller(self, role):
        if role == "pass":
            return holder_of_card(self.site, self.pass_card)
        return self.site.account(LOGINS[role]) if role in LOGINS else self.site.anonymous

    def browser(self, role):
        """Signed in without the form, since hashing a password is slow."""
        client = self.site.app.test_client()
        if token := self.caller(role).token:
            with client.session_transaction() as session:
                session["_user_id"] = token
        return FormClient(client)

    def socket(self, role, namespace="/", **auth):
        token = self.callers[role].token
        return self.site.app.extensions["socketio"].test_client(self.site.app, namespace, auth={"token": token} | auth)

    def suspended(self):
        return [(game.kind, game.fault) for game in Game.select().where(Game.suspended_at.is_null(False))]

    def send_raw(self, method, path, headers, odd_headers):
        """Past the test client, which would itself fail on some headers."""
        request = EnvironBuilder(path, method=method, headers=headers, data=b"x").get_environ()
        for name, value in odd_headers.items():
            request[f"HTTP_{name.upper().replace('-', '_')}".replace("HTTP_CONTENT", "CONTENT")] = value
        return Response(*run_wsgi_app(self.site.app, request, buffered=True))
