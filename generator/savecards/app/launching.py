"""Serving the app with Waitress."""

import errno
import http.client
import ipaddress
import json
import logging
import socket
from collections.abc import Sequence
from pathlib import Path

import waitress

from savecards.app.asked import MAX_REQUEST_BYTES
from savecards.app.server import Answer, about_import, create_app
from savecards.common.errors import refusal
from savecards.drafting import import_rows

# The browser keeps a party by address, so the usual port never changes.
USUAL_PORT = 7283
_PORTS_TRIED = 20
_EVERY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def opening_of(files: Sequence[Path]) -> Answer:
    return about_import(import_rows(files)) if files else {}


def address(host: str, port: int) -> str:
    host = _EVERY_ADDRESS.get(host, host)
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def is_running(host: str, port: int) -> bool:
    """Whether it is savecards that holds this port. Only this computer is ever asked."""
    host = _EVERY_ADDRESS.get(host, host)
    if not port or host not in ("127.0.0.1", "::1", "localhost"):
        return False
    connection = http.client.HTTPConnection(host, port, timeout=2)
    try:
        connection.request("GET", "/api/hello")
        return bool(json.loads(connection.getresponse().read(1000))["app"] == "savecards")
    except (OSError, http.client.HTTPException, ValueError, LookupError, TypeError):
        return False
    finally:
        connection.close()


class Server:
    def __init__(self, host: str, port: int, may_move: bool, opening: Answer) -> None:
        self._app = create_app(host, opening)
        self._socket = _listening(host, port, _PORTS_TRIED if may_move else 1)
        bound_to, self.port = self._socket.getsockname()[:2]
        self.is_private = ipaddress.ip_address(bound_to).is_loopback
        self.address = address(host, self.port)

    def run(self) -> None:
        """Until Ctrl-C."""
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # it remarks on every busy moment
        # Flask refuses a large request first, in words that the page can show.
        waitress.serve(self._app, sockets=[self._socket], max_request_body_size=2 * MAX_REQUEST_BYTES, _quiet=True)


def _listening(host: str, port: int, tries: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for candidate in range(port, port + tries):
        try:
            return socket.create_server((host, candidate), family=family)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise refusal(f"--host {host}, --port {candidate}", f"can't be served: {error.strerror}.") from None
    raise refusal(f"--port {port}", "is taken by another program. Choose another, or leave it out.")
