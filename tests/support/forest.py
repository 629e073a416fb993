"""Phones behind a Wi-Fi that can vanish. Playwright's own offline mode does not reach a service worker's requests."""

import select
import socket
import threading
from contextlib import suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer

from playwright.sync_api import expect

from tests.support.browser import HOST, Devices
from tests.support.server import eventually

SECURE_HOST = "127.0.0.1"  # a browser trusts it as it does HTTPS, with no certificate


class WiFi(ThreadingTCPServer):
    daemon_threads, request_queue_size = True, 64

    def __init__(self, server):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.port, self.target_port, self.reaches = self.server_address[1], server.port, True
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def close(self):
        self.reaches = False
        self.shutdown()
        self.server_close()


class _Relay(BaseRequestHandler):
    def handle(self):
        with suppress(ConnectionError), socket.create_connection(("127.0.0.1", self.server.target_port)) as server:
            other = {server: self.request, self.request: server}
            while self.server.reaches:
                for end in select.select(list(other), [], [], 0.05)[0]:
                    if not self.server.reaches or not (data := end.recv(65536)):
                        return
                    other[end].sendall(data)


class Forest(Devices):
    def __init__(self, chromium, server, *, secure):
        self.wifi, self.secure = WiFi(server), secure
        super().__init__(chromium, self.wifi)
        if secure:
            self.hosts.add(SECURE_HOST)
            self.url = self.url.replace(HOST, SECURE_HOST)

    def close(self):
        super().close()
        self.wifi.close()

    def open_game(self, phone, game):
        """Returns once the phone has kept the page."""
        with phone.expect_request_finished(lambda request: "x-keep" in request.headers):
            phone.goto(f"/games/{game}")
        if self.secure:
            phone.evaluate("navigator.serviceWorker.ready.then(() => null)")
            eventually(lambda: phone.evaluate("caches.match(location.pathname, {ignoreVary: true}).then(Boolean)"))

    def lose_signal(self, phone):
        self.wifi.reaches = False
        expect(phone.locator("#offline")).to_be_visible()

    def find_signal(self, phone):
        self.wifi.reaches = True
        expect(phone.locator("#offline")).to_be_hidden()
