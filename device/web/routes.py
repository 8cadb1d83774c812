"""The page's addresses. Their threads only read what the loop has published, or ask the loop."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache, partial
from io import BytesIO
from pathlib import Path
from typing import Any

from flask import Flask, Response, abort, request
from PIL import Image
from werkzeug.exceptions import HTTPException

from device.app.companion import Moment
from device.app.feed import CameraFeed
from device.app.health import Check
from device.app.loop import Loop
from device.dialogue.commands import BadCommand, Denied
from device.screens.pieces import icons
from device.web import looking_back, past
from device.web.changes import differences
from device.web.guards import Guard
from device.web.moves import listed_moves
from device.web.news import Latest, News
from device.web.photos import Photos
from device.web.requests import Requests
from device.web.settings import listed_findings
from device.web.sheets import sheet
from device.web.words import Wording
from vision import aiming
from vision.sheets.art import ART
from vision.sources.photos import PHONE

_PAGE = Path(__file__).parent / "page"


@dataclass(frozen=True)
class Extras:
    """What only a real companion, or only the pretend table, brings to the page."""

    checks: Mapping[str, Check] = field(default_factory=dict)  # the doctor's, by part
    table: Callable[[Moment], dict[str, Any] | None] = lambda _: None  # runs in the loop
    grant: Callable[[dict[str, Any]], bool] = lambda _: False  # in the loop; true if the request was its own


def page(loop: Loop, feed: CameraFeed | None, guard: Guard, extras: Extras) -> Flask:
    companion, app = loop.companion, Flask(__name__, static_folder=_PAGE, static_url_path="/page")
    news = News(companion, extras.table)
    photos, view = Photos(), Latest()
    requests = Requests(loop, photos, extras.grant)
    guard.protect(app, lambda: news.edition.words)
    app.config["ROOM"] = lambda path, peer, cookies: PHONE.bytes * (path == "/photo" and guard.knows(peer, cookies))

    def findings() -> list[str]:
        found = listed_findings(companion.flow, feed, extras.checks, Wording("en"))
        return [f"{'ok   ' if one['ok'] else 'FAULT'}  {one['part']}: {one['text']}" for one in found]

    looking_back.attach(app, companion.store, lambda: companion.flow, findings)

    @app.get("/")
    def get_index() -> str:
        return _index()

    @app.get("/state")
    def get_state() -> Response:
        since = request.args.get("since", "")
        if "wait" in request.args:
            news.wait(since)
        if (edition := news.edition).version == since:
            return Response(status=204)
        return Response(news.encoded(edition), mimetype="application/json", headers={"X-Version": edition.version})

    @app.post("/wish")
    def post_request() -> Response:
        match asked := request.get_json():
            case {"do": "reopen", "number": int(number)}:
                companion.store.load(number)  # which the store remembers, so that the loop need not wait for it
        outcome, edition = loop.ask(lambda: (requests.grant(asked), news.edition))
        why = edition.words(outcome.why)
        if "id" not in asked and "basis" not in asked:
            return Response(why, 400, mimetype="text/plain") if why else Response(status=204)
        body = b'{"why": %b, "state": %b}' % (json.dumps(why).encode(), news.encoded(edition))
        return Response(body, outcome.status, mimetype="application/json")

    @app.post("/preview")
    def post_preview() -> dict[str, Any]:
        edition = news.edition
        try:
            return {
                "differences": differences(edition.flow.game, requests.try_out(request.get_json(), edition.flow).game)
            }
        except Denied as denied:
            return {"differences": [], "why": edition.words(denied.why)}

    @app.post("/photo")
    def post_photo() -> tuple[dict[str, Any], int]:
        try:
            return photos.check(request.get_data(cache=False), news.edition), 200
        except Denied as denied:
            return {"why": news.edition.words(denied.why)}, 422

    @app.get("/camera.jpg")
    def get_camera() -> Response:
        if phone := request.args.get("phone"):
            loop.post(partial(requests.onlookers.still_there, phone))
        if not (feed and (latest := (reader := feed.reader).latest)):
            return Response(status=204)
        return Response(view.of(reader.time, lambda: aiming.outlined(*latest, reader.bounds)), mimetype="image/jpeg")

    @app.get("/moves")
    def get_moves() -> list[dict[str, Any]]:
        edition = news.edition
        return listed_moves(edition.flow, edition.words)

    @app.get("/checks")
    def get_checks() -> list[dict[str, Any]]:
        return listed_findings(news.edition.flow, feed, extras.checks, news.edition.words)

    @app.get("/history")
    def get_history() -> dict[str, Any]:
        return past.past_games(companion.store.history(), news.edition.words, request.args.get("most", type=int))

    @app.get("/record.txt")
    def get_record() -> Response:
        number = request.args.get("game", news.edition.number, int)
        saved = companion.store.load(number) or abort(404, "There is no such game.")
        name = {"Content-Disposition": f"attachment; filename=guisantes-{number}.txt"}
        return Response(
            past.as_record(saved.timeline, news.edition.words.language), mimetype="text/plain", headers=name
        )

    @app.get("/<any(stickers, mat, deck, seats):name>.pdf")
    def get_sheet(name: str) -> Response:
        return Response(sheet(name, news.edition.words.language, request.args), mimetype="application/pdf")

    @app.get("/pea.svg")
    def get_icon() -> Response:
        icon = (
            ART.read_text()
            .replace('aria-hidden="true"', 'viewBox="0 0 100 100"')
            .replace("</svg>", '<use href="#pea"/></svg>')
        )
        return Response(icon, mimetype="image/svg+xml")

    @app.get("/picture/<name>.png")
    def get_picture(name: str) -> Response:
        picture, file = Image.new("LA", (16, 16), (0, 0)), BytesIO()
        picture.putalpha(icons().get(name) or abort(404))
        picture.resize((128, 128), Image.Resampling.NEAREST).save(file, "PNG")
        return Response(file.getvalue(), mimetype="image/png")

    @app.errorhandler(HTTPException)
    def refuse(error: HTTPException) -> Response:
        return Response(error.description, error.code, mimetype="text/plain")

    @app.errorhandler(BadCommand)
    @app.errorhandler(RecursionError)
    def refuse_nonsense(error: Exception) -> Response:
        return Response(str(error), 400, mimetype="text/plain")

    return app


@cache
def _index() -> str:
    """With the pictures in it, so that none is missing when the network is."""
    pictures = ART.read_text() + (_PAGE / "icons.svg").read_text()
    return (_PAGE / "index.html").read_text(encoding="utf-8").replace("<!-- pictures -->", pictures)
