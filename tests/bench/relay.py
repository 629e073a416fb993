"""A bare Flask-SocketIO relay: no rules, no storage, no sign-in. It prints its port."""

import gc
import os
import socket
import warnings

os.environ["EVENTLET_NO_GREENDNS"] = "yes"
warnings.filterwarnings("ignore", message=r"\s*Eventlet is deprecated")


def main():
    import eventlet

    eventlet.monkey_patch()
    from eventlet import wsgi
    from flask import Flask
    from flask_socketio import SocketIO

    app = Flask("relay")
    # Straight on the server, as in Smena: Flask-SocketIO's own handlers would halve the rate.
    server = SocketIO(app, async_mode="eventlet", async_handlers=False, ping_interval=20).server

    def send_each(_sid, text):
        for number, (sid, _) in enumerate(list(server.manager.get_participants("/", None))):
            server.emit("view", {"to": number, "text": text}, to=sid)

    server.on("command", lambda _sid, data: data)
    server.on("send_each", send_each)

    listener = eventlet.listen(("127.0.0.1", 0), backlog=4096)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    print(listener.getsockname()[1], flush=True)
    # A full collection over 4,096 sockets falls in every third fan-out and triples it, which would flatter Smena.
    gc.disable()
    wsgi.server(listener, app, max_size=20_000, log_output=False)


if __name__ == "__main__":
    main()
