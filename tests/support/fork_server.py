"""A process that has imported Smena, and forks a copy of itself for each command. forking.py talks to it.

multiprocessing's own fork server would not do: it cannot run once eventlet has patched the standard library.
"""

import gc
import json
import os
import pkgutil
import runpy
import socket
import sys
from importlib import import_module

LONGEST_MESSAGE = 1 << 20
STREAMS = 3


def preload(for_serving, templates):
    if for_serving:
        import_module("runtime.server.serving").patch()
    for package in ("console", "player"):
        for module in pkgutil.walk_packages(import_module(package).__path__, f"{package}."):
            import_module(module.name)
    import_module("runtime.site")
    import_module("tests.support.shortcuts").compile_once(templates)
    import_module("runtime.web.assets").version()
    i18n = import_module("runtime.i18n")
    for language in i18n.LANGUAGES:
        i18n.catalogue(language)
    gc.freeze()


def answer(channel):
    """Returns only in a copy, with what that copy is to run."""
    while True:
        message, streams, *_ = socket.recv_fds(channel, LONGEST_MESSAGE, STREAMS)
        if not message:
            sys.exit()
        request = json.loads(message)
        if "poll" in request:
            ended, status = os.waitpid(request["poll"], os.WNOHANG)
            reply = os.waitstatus_to_exitcode(status) if ended else None
        elif (reply := os.fork()) == 0:
            channel.close()
            return request | {"streams": streams}
        for stream in streams:
            os.close(stream)
        channel.sendall(json.dumps(reply).encode())


def become(streams, command, cwd, env):
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
        os.close(stream)
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    sys.orig_argv, sys.argv = command, command[1:]
    if command[1] == "-c":
        exec(command[2], {})
    else:
        runpy.run_path(command[1], run_name="__main__")


if __name__ == "__main__":
    # Made before the patch, so that waiting on it starts no event loop for the copies to share.
    to_the_tests = socket.socket(fileno=int(sys.argv[1]))
    preload(sys.argv[2] == "serve", sys.argv[3])
    become(**answer(to_the_tests))
