"""Who may use the page. It shows a camera in a family's home."""

import hmac
import ipaddress
import socket
from base64 import b64encode
from collections.abc import Callable
from functools import partial
from hashlib import sha256
from pathlib import Path
from urllib.parse import urlsplit

from flask import Flask, abort, redirect, render_template_string, request
from werkzeug.http import parse_cookie
from werkzeug.wrappers import Response

from device.dialogue.screen import say
from device.web.words import Translator, page_words

_COOKIE = "guisantes"
_LOCKED = Path(__file__).with_name("locked.html").read_text(encoding="utf-8")
# Without the token not even a style sheet is served, so that page carries its own, which the policy names.
_ITS_STYLE = b64encode(sha256(_LOCKED.partition("<style>")[2].partition("</style>")[0].encode()).digest()).decode()
_HEADERS = {
    "Content-Security-Policy": (
        f"default-src 'none'; script-src 'self'; style-src 'self' 'sha256-{_ITS_STYLE}'; img-src 'self'; "
        "media-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Guard:
    """With a token the page is open to the home network, and every request needs that token."""

    def __init__(self, token: str | None = None) -> None:
        self.token = token
        self.trusts_loopback = False  # whether this computer's own browser needs none

    def protect(self, app: Flask, words: Callable[[], Translator]) -> None:
        app.before_request(partial(self._admit, words))
        app.after_request(_harden)

    def knows(self, peer: str, cookies: str) -> bool:
        return self._trusts(peer) or self._matches(parse_cookie(_ascii(cookies)).get(_COOKIE, ""))

    def _trusts(self, peer: str) -> bool:
        return self.token is None or (self.trusts_loopback and ipaddress.ip_address(peer).is_loopback)

    def _matches(self, given: str) -> bool:
        return hmac.compare_digest(given.encode(errors="replace"), (self.token or "").encode())

    def _admit(self, words: Callable[[], Translator]) -> Response | None:
        host = request.headers.get("Host", "")
        if not self._is_ours(host):
            abort(403, "This is not an address of the companion.")
        foreign = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site") and request.path != "/"
        if foreign or request.headers.get("Origin", f"http://{host}") != f"http://{host}":
            abort(403, "Other sites may not use the companion.")
        known = self.knows(request.remote_addr or "", request.headers.get("Cookie", ""))
        if not self.token or "t" not in request.args:
            return None if known else _locked(words())
        typed = "".join(request.args["t"].split())  # from the screen: in groups, perhaps with a capital
        right = self._matches(typed) or self._matches(typed.lower())
        if not (right or known):  # a bookmark may hold an old code, while the cookie has the new one
            return _locked(words(), request.args["t"])
        if request.path != "/":
            return None
        response = redirect("/")  # which takes the token out of the address bar
        if right:
            response.set_cookie(_COOKIE, self.token, max_age=365 * 86400, httponly=True, samesite="Lax")
        return response

    def _is_ours(self, host: str) -> bool:
        try:
            name = urlsplit(f"//{host}").hostname or ""
            if "@" in host or "/" in host:
                return False
            own = socket.gethostname().lower()
            if name == "localhost" or (self.token and name in (own, f"{own.partition('.')[0]}.local")):
                return True
            address = ipaddress.IPv4Address(name)
            if self.token and not address.is_loopback:
                with socket.socket() as probe:
                    probe.bind((name, 0))  # works only for an address of ours
            return address.is_loopback or bool(self.token)
        except (ValueError, OSError):
            return False


def _ascii(header: str) -> str:
    """A token has no other letters, and werkzeug fails on bytes that are not UTF-8."""
    return header.encode("ascii", "replace").decode()


def _locked(words: Translator, typed: str = "") -> Response:
    how = words(
        say("Hold the left or right button on the companion. Choose Settings, then Connect a phone, and scan the code.")
    )
    if request.path != "/":
        return Response(how, 403, mimetype="text/plain")
    page = render_template_string(_LOCKED, language=words.language, how=how, typed=typed, _=page_words(words).get)
    return Response(page, 403, mimetype="text/html")


def _harden(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response
