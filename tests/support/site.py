"""The whole application inside the test process, on a fake clock."""

import re
from random import Random

from app import create_app
from models import db
from runtime.accounts.names import find_account
from runtime.database.transactions import connection
from runtime.settings import Settings
from scenarios.state import Role
from tests.support.api import PASSWORD, Caller
from tests.support.table import T0


def prepare_database(folder, database_url=None):
    """Does what the first start does: the tables, and what ships with the games."""
    create_app(Settings(folder, language="en", database_url=database_url), clock=lambda: T0)
    db.close_all()


class Site:
    def __init__(self, folder, now=T0, database_url=None):
        self.settings = Settings(folder, language="en", database_url=database_url)
        self.now = now
        self._boot()
        self.anonymous = Caller(self._transport)
        self.organiser = self.account("boss", Role.ORGANISER)

    def _boot(self):
        self.app = create_app(self.settings, clock=lambda: self.now, rng=Random(0))
        self.smena = self.app.extensions["smena"]

    def close(self):
        db.close_all()

    def restart(self, after_s=0):
        """As after a crash: nothing in memory survives."""
        self.close()
        self.now += round(after_s * 1000)
        self._boot()

    def wait(self, seconds):
        """Lets time pass with the scheduler running."""
        end = self.now + round(seconds * 1000)
        with connection():
            self.smena.scheduler.tick()
            while self.now < end:
                self.now = min(end, self.now + 4000)
                self.smena.scheduler.tick()

    def account(self, login, role=Role.PLAYER):
        with connection():
            accounts = self.smena.accounts
            sign_in = accounts.issue(find_account(login) or accounts.create(login, PASSWORD, role))
        return Caller(self._transport, login, sign_in.secret)

    def players(self, number):
        return [self.account(f"player{n}") for n in range(1, number + 1)]

    def browser(self, login=None):
        """Pages, with a cookie. The account is created if it is missing."""
        browser = FormClient(self.app.test_client())
        if login:
            self.account(login)
            assert browser.post("/login", login=login, password=PASSWORD).status_code == 200
        return browser

    def _transport(self, method, path, body, headers):
        content = {"data": body} if isinstance(body, bytes) else {"json": body}
        response = self.app.test_client().open(path, method=method, headers=headers, **content)
        return response.status_code, response.get_json(silent=True)


class FormClient:
    def __init__(self, client):
        self.client = client

    @property
    def csrf_token(self):
        return re.search(r'name="csrf_token" value="([^"]+)"', self.get("/login").text)[1]

    def get(self, path, **options):
        return self.client.get(path, **options)

    def post(self, path, fields=None, /, **more):
        data = {"csrf_token": self.csrf_token} | (fields or {}) | more
        return self.client.post(path, data=data, follow_redirects=True)
