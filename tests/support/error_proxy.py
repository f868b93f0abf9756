"""A proxy in front of the app that hears of script errors, which WebKit's driver does not pass on."""

import threading
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

#: Put at the top of page.js, which every screen runs first. It waits for its report to arrive.
_LISTENER = b"""for (const kind of ["error", "unhandledrejection", "securitypolicyviolation"]) {
  addEventListener(kind, (event) => {
    const report = new XMLHttpRequest();
    report.open("POST", "/script-error", false);
    report.send(`${kind}: ${event.message || event.reason || event.violatedDirective || event.target.src}`);
  }, true);
}
"""


class _Relay(BaseHTTPRequestHandler):
    def do_GET(self):
        address = urlsplit(self.path)
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if address.path == "/script-error":
            self.server.errors.append(sent.decode())
            return self._answer(204, [], b"")
        # Whatever host was asked for, only the app is ever reached.
        with closing(HTTPConnection("127.0.0.1", self.server.app_port)) as app:
            path = address._replace(scheme="", netloc="").geturl()
            app.request(self.command, path, sent or None, dict(self.headers))
            answer = app.getresponse()
            listener = _LISTENER if address.path.endswith("/js/page.js") and answer.status == 200 else b""
            return self._answer(answer.status, answer.getheaders(), listener + answer.read())

    do_POST = do_PUT = do_DELETE = do_GET

    def _answer(self, status, headers, body):
        # A page that has been left no longer wants its answers.
        with suppress(ConnectionError):
            self.send_response_only(status)
            for name, value in headers:
                if name.lower() not in ("connection", "content-length", "transfer-encoding"):
                    self.send_header(name, value)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)


class _Proxy(ThreadingHTTPServer):
    request_queue_size = 64


@contextmanager
def error_proxy(app_port):
    """Gives the server, with its `server_port` and the `errors` so far."""
    with _Proxy(("127.0.0.1", 0), _Relay) as proxy:
        proxy.app_port, proxy.errors = app_port, []
        threading.Thread(target=proxy.serve_forever, args=(0.05,)).start()
        try:
            yield proxy
        finally:
            proxy.shutdown()
