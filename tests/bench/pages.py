"""The console, as an organiser's browser uses it."""

import html
import re
import time

import requests

from tests.bench.wire import Spoiled

PATIENCE_S = 300


class Pages:
    def __init__(self, server):
        self._url, self._session = server.url, requests.Session()
        self._session.headers["Accept-Language"] = "en"
        self.submit(self.get("/login"), "/login", {"login": "admin", "password": server.printed_password("admin")})

    def get(self, path):
        return self.fetch(path).text

    def fetch(self, path):
        return self._request("GET", path)

    def load_ms(self, path):
        began = time.perf_counter()
        self.get(path)
        return (time.perf_counter() - began) * 1000

    def menu(self):
        menus = "".join(re.findall(r"<nav\b.*?</nav>", self.get("/admin/"), re.DOTALL))
        return sorted({html.unescape(path) for path in re.findall(r'href="(/admin/[^"]*)"', menus)})

    def import_questions(self, table, rows):
        path = "/admin/boom/import/"
        preview = self.submit(self.get(path), path, {}, files={"file": ("questions.csv", table)})
        saved = self.submit(preview, f"{path}save", {"token": _hidden(preview, "token"), "title": "Benchmark"})
        if f"{rows} questions are added" not in saved:
            raise Spoiled("the import did not add every question")

    def submit(self, page, path, fields, **options):
        return self._request("POST", path, data=fields | {"csrf_token": _hidden(page, "csrf_token")}, **options).text

    def _request(self, method, path, **options):
        response = self._session.request(method, self._url + path, timeout=PATIENCE_S, **options)
        if not response.ok or (path != "/login" and "/login" in response.url):
            raise Spoiled(f"{method} {path} ended at {response.url} with {response.status_code}")
        return response


def _hidden(page, name):
    return re.search(rf'name="{name}"[^>]* value="([^"]+)"', page)[1]
