"""Keeping other sites away from a server on the user's own computer."""

import ipaddress
from urllib.parse import urlsplit

from flask import Flask, Response, abort, request

_HEADERS = {
    # A PDF that the page opens inherits this policy, and the browser's viewer needs `object-src`.
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self' data:; "
        "connect-src 'self'; object-src blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def guard(app: Flask, host: str) -> None:
    @app.before_request
    def refuse_other_sites() -> None:
        if not _is_ours(request.headers.get("Host", ""), host):
            abort(403, "This address is not the one that savecards serves.")
        # Browsers name the page behind every POST. Other programs name none, and are the user's own.
        if request.origin is not None and request.origin != f"http://{request.host}":
            abort(403, "Only the savecards page may ask this.")

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response


def _is_ours(header: str, host: str) -> bool:
    """Another site can point a name of its own at this computer, but it can't own a bare address."""
    try:
        name = urlsplit(f"//{header}").hostname or ""
        if name in ("localhost", host.lower()):
            return True
        return ipaddress.ip_address(name).is_loopback or host in ("0.0.0.0", "::")
    except ValueError:
        return False
