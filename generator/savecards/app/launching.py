"""Serving the app with Waitress."""

import errno
import gc
import http.client
import ipaddress
import json
import logging
import os
import re
import secrets
import socket
from contextlib import suppress
from pathlib import Path

import platformdirs
import waitress

from savecards.app.guards import fingerprint
from savecards.app.saving import on_disk
from savecards.app.server import MAX_REQUEST_BYTES, create_app
from savecards.app.shelf import Shelf
from savecards.common.errors import refusal

# Bookmarks, and edits that a browser holds, go by address, so the usual port never changes.
USUAL_PORT = 7283
_PORTS_TRIED = 20
_EVERY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}
_KEY_FILE = ".key"
_USUAL_GC_THRESHOLDS = (2000, 10, 10)


def usual_folder() -> Path:
    return platformdirs.user_documents_path() / "savecards"


def new_key() -> str:
    return secrets.token_hex(24)


def kept_key(folder: Path) -> str:
    """The same at every start, so that a browser needs the link only once."""
    file = folder / _KEY_FILE
    with suppress(OSError, ValueError):
        if re.fullmatch(r"[0-9a-f]{48}", key := file.read_text("ascii")):
            return key
    key = new_key()
    with on_disk(folder):
        folder.mkdir(parents=True, exist_ok=True)
        file.unlink(missing_ok=True)
        with open(file, "x", encoding="ascii", opener=lambda path, flags: os.open(path, flags, 0o600)) as private:
            private.write(key)
    return key


def link(host: str, port: int, key: str, party_id: str = "") -> str:
    host = _EVERY_ADDRESS.get(host, host)
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/?key={key}{party_id and '#'}{party_id}"


def is_running(host: str, port: int, key: str) -> bool:
    """Whether it is savecards, on the same folder, that holds this port. Only this computer is ever asked."""
    host = _EVERY_ADDRESS.get(host, host)
    if not port or host not in ("127.0.0.1", "::1", "localhost"):
        return False
    connection = http.client.HTTPConnection(host, port, timeout=2)
    try:
        connection.request("GET", "/api/hello")
        return bool(json.loads(connection.getresponse().read(1000))["folder"] == fingerprint(key))
    except OSError, http.client.HTTPException, ValueError, LookupError, TypeError:
        return False
    finally:
        connection.close()


class Server:
    def __init__(self, host: str, port: int, may_move: bool, shelf: Shelf, key: str) -> None:
        self._app = create_app(shelf, key, host)
        self._socket = _listening(host, port, _PORTS_TRIED if may_move else 1)
        bound_to, self.port = self._socket.getsockname()[:2]
        self.is_private = ipaddress.ip_address(bound_to).is_loopback

    def run(self) -> None:
        """Until Ctrl-C."""
        gc.set_threshold(*_USUAL_GC_THRESHOLDS)  # a command hardly collects, since it soon ends
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # it remarks on every busy moment
        # Flask refuses a large request first, in words that the page can show.
        waitress.serve(self._app, sockets=[self._socket], max_request_body_size=2 * MAX_REQUEST_BYTES, _quiet=True)


def _listening(host: str, port: int, tries: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for candidate in range(port, port + tries):
        try:
            return socket.create_server((host, candidate), family=family)
        except OSError as error:
            is_reserved = error.errno == errno.EACCES and candidate < port + tries - 1  # as Windows does some ports
            if error.errno != errno.EADDRINUSE and not is_reserved:
                raise refusal(f"--host {host}, --port {candidate}", f"can't be served: {error.strerror}.") from None
    raise refusal(f"--port {port}", "is taken by another program. Choose another, or leave it out.")
