"""Our HTTP loop on loopback, around a small app whose requests go only as far as a test lets them."""

import select
import socket
import threading
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection, HTTPResponse

from flask import Flask, request

from bunco_host.serving.connections import Http
from bunco_host.serving.ports import listen

PATIENCE_SECONDS = 60


class Doorway(ExitStack):
    def __init__(self, terms, app=None):
        super().__init__()
        #: The paths that have reached the app, and the sizes of the bodies that it read.
        self.begun, self.bodies, self.may_finish = [], [], threading.Event()
        listener = listen("127.0.0.1", 0)
        self.port, self.http = listener.getsockname()[1], Http(app or self._app(), listener, terms)
        self.loop = threading.Thread(target=self.http.run, daemon=True)
        self.loop.start()
        for ending in (self.loop.join, self.http.stop, self.may_finish.set):
            self.callback(ending)

    def _app(self):
        app = Flask(__name__)

        @app.route("/<path:path>", methods=["GET", "POST"])
        def answer(path):
            self.begun.append(path)
            self.bodies.append(len(request.get_data()))
            if "hold" in path:
                assert self.may_finish.wait(PATIENCE_SECONDS)
            size = request.args.get("size", 2, int)
            return (b"x" * (size // 2) for _ in "12") if size else ("", 204)

        return app

    def connect(self, saying=b""):
        return self.enter_context(connect(self.port, saying))

    def send(self, path, *headers, method="GET"):
        return self.connect(head(method, path, *headers))

    def ask(self, path, body=None, **headers):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_SECONDS)) as link:
            link.request("GET" if body is None else "POST", path, body, headers)
            response = link.getresponse()
            response.data = response.read()
        return response


def connect(port, saying=b""):
    link = socket.create_connection(("127.0.0.1", port), PATIENCE_SECONDS)
    link.sendall(saying)
    return link


def head(method, path, *headers):
    return "\r\n".join([f"{method} {path} HTTP/1.1", "Host: localhost", *headers, "", ""]).encode()


def has_word(link):
    watcher = select.poll()
    watcher.register(link, select.POLLIN)
    return bool(watcher.poll(0))


def answer_on(link):
    response = HTTPResponse(link)
    response.begin()
    response.data = response.read()
    return response


def read_to_the_end(link):
    """How many bytes came before the server hung up."""
    size = 0
    with suppress(ConnectionError):
        while data := link.recv(2**20):
            size += len(data)
    return size
