"""Keeping other sites, and anyone without the key, away from a server that holds the GM's secrets."""

import hashlib
import ipaddress
import secrets
from urllib.parse import urlsplit

from flask import Flask, Response, abort, redirect, request
from werkzeug.wrappers import Response as AnyResponse

_OPEN_TO_ALL = ("page", "static", "font", "hello")  # they hold nothing of any party
_COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow

_HEADERS = {
    # A PDF that the page opens inherits this policy, and the browser's viewer needs `object-src`.
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self' data:; "
        "connect-src 'self'; frame-src 'self'; object-src blob:; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}
# A player's page has a policy of its own. Shown within ours, it must have no share in the key's powers.
_PLAYER_PAGE_POLICY = "sandbox allow-scripts; frame-ancestors 'self'"


def fingerprint(key: str) -> str:
    """Tells one folder's server from another's, and gives nothing of the key away."""
    return hashlib.sha256(key.encode()).hexdigest()[:16]


def guard(app: Flask, host: str, key: str) -> None:
    cookie = f"savecards-{fingerprint(key)}"

    def is_the_key(given: str) -> bool:
        return secrets.compare_digest(given.encode(errors="replace"), key.encode())

    @app.before_request
    def refuse_other_sites() -> None:
        if not _is_ours(request.headers.get("Host", ""), host):
            abort(403, "This address is not the one that savecards serves.")
        # Browsers name the page behind every POST. Other programs name none, and are the user's own.
        if request.origin is not None and request.origin != f"http://{request.host}":
            abort(403, "Only the savecards page may ask this.")

    @app.before_request
    def ask_for_the_key() -> AnyResponse | None:
        if request.endpoint == "page" and is_the_key(request.args.get("key", "")):
            return redirect("/")  # so that the key stays out of the address bar
        if request.endpoint not in _OPEN_TO_ALL and not is_the_key(request.cookies.get(cookie, "")):
            abort(401, "This browser doesn’t have the key. Open the link that savecards shows when it starts.")
        return None

    @app.after_request
    def keep_the_key(response: Response) -> Response:
        """Each visit renews it, so that a bookmark keeps working."""
        given = (request.args.get("key", ""), request.cookies.get(cookie, ""))
        if request.endpoint == "page" and any(map(is_the_key, given)):
            response.set_cookie(cookie, key, _COOKIE_SECONDS, httponly=True, samesite="Lax")
        return response

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(_HEADERS)
        if request.endpoint == "player_page":
            response.headers["Content-Security-Policy"] = _PLAYER_PAGE_POLICY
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
