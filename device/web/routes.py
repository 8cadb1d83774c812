"""The page's addresses. Their threads only read what the loop has published, or ask the loop."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, lru_cache, partial
from io import BytesIO
from threading import Lock
from typing import Any

from flask import Flask, Response, abort, jsonify, request, send_file
from PIL import Image
from werkzeug.exceptions import HTTPException

from device.app.companion import Moment
from device.app.feed import CameraFeed
from device.app.health import Checks
from device.app.loop import Loop
from device.dialogue.commands import BadCommand, Denied
from device.dialogue.state import Flow
from device.errors import BadInput
from device.logbook.report_writing import make_report
from device.printing import Order, named_stickers, pdf_of
from device.screens.symbols import icons
from device.table.open_table.chart import chart
from device.table.views import table_for
from device.web.board import basis
from device.web.differences import differences
from device.web.guards import Guard
from device.web.instant_replay import instant_replay
from device.web.live_checks import listed_result, live_results
from device.web.maps import framed, seen_map
from device.web.move_list import listed_moves
from device.web.past_games import as_record, past_games, recap
from device.web.publisher import Publisher
from device.web.requests import Requests, Stale
from device.web.words import PAGE, Translator
from vision import aiming
from vision.sheets.art import ART
from vision.sheets.page import PAPERS
from vision.sheets.stickers import LABELS
from vision.sources.photos import PHONE

_NO_GAME = "There is no such game."
_kept_pdf_of = lru_cache(maxsize=4)(pdf_of)  # a phone often fetches a PDF twice: to show it, and to print it


@dataclass(frozen=True)
class Extras:
    """What only a real companion, or only the pretend table, brings to the page."""

    checks: Checks = field(default_factory=dict)
    table: Callable[[Moment], dict[str, Any] | None] = lambda _: None  # runs in the loop
    grant: Callable[[dict[str, Any]], bool] = lambda _: False  # in the loop; true if the request was its own


def page(loop: Loop, feed: CameraFeed | None, guard: Guard, extras: Extras) -> Flask:
    companion, store, app = loop.companion, loop.companion.store, Flask(__name__, "/page", PAGE)
    publisher, requests = Publisher(companion, extras.table), Requests(loop, extras.grant)
    printer = Lock()  # one sheet at a time, for a Pi's memory
    app.config["ROOM"] = lambda path, peer, cookies: PHONE.bytes * (path == "/photo" and guard.knows(peer, cookies))

    def words() -> Translator:
        return Translator.of(companion.flow)

    def game_asked_for() -> tuple[int, Flow]:
        edition = publisher.edition
        if (number := request.args.get("game", edition.number, int)) == edition.number and edition.flow.started:
            return number, edition.flow
        return number, Flow(table_for((store.load(number) or abort(404, _NO_GAME)).timeline))

    @lru_cache(maxsize=1)  # several may be watching
    def camera_picture(_at: float) -> bytes | None:
        return aiming.outlined(*latest, feed.reader.bounds) if feed and (latest := feed.reader.latest) else None

    guard.protect(app, words)

    # The game in hand

    @app.get("/")
    def get_index() -> str:
        return _index()

    @app.get("/state")
    def get_state() -> Response:
        since = request.args.get("since", "")
        if "wait" in request.args:
            publisher.wait(since)
        if (edition := publisher.edition).version == since:
            return Response(status=204)
        return Response(edition.encoded, mimetype="application/json", headers={"X-Version": edition.version})

    @app.post("/wish")
    def post_request() -> Response:
        match asked := request.get_json():
            case {"do": "reopen", "number": int(number)}:
                store.load(number)  # which the store remembers, so that the loop need not wait for it
        try:
            loop.ask(partial(requests.grant, asked))
            status, why = 200, ""
        except Denied as denied:
            status, why = 409 if isinstance(denied, Stale) else 422, words()(denied.why)
        if "id" not in asked and "basis" not in asked:
            return Response(why, 400 if why else 204, mimetype="text/plain")
        body = b'{"why": %b, "state": %b}' % (json.dumps(why).encode(), publisher.edition.encoded)
        return Response(body, status, mimetype="application/json")

    @app.post("/preview")
    def post_preview() -> dict[str, Any]:
        flow = companion.flow
        try:
            return {"differences": differences(flow.game, requests.try_out(request.get_json(), flow).game)}
        except Denied as denied:
            return {"differences": [], "why": words()(denied.why)}

    @app.post("/photo")
    def post_photo() -> tuple[dict[str, Any], int]:
        photo, edition = request.get_data(cache=False), publisher.edition
        try:
            found = requests.table_check.compare(photo, edition.flow)
        except Denied as denied:
            return {"why": words()(denied.why)}, 422
        return found | {"basis": basis(edition.flow, edition.number)}, 200

    @app.get("/moves")
    def get_moves() -> list[dict[str, Any]]:
        return listed_moves(companion.flow, words())

    @app.get("/map")
    def get_map() -> Response:
        flow = companion.flow
        if not (flow.started and (drawn := chart(flow.table))):
            return Response(status=204)
        return jsonify(framed([seen_map(drawn, flow.game, words().names_in(flow))]))

    # Any game

    @app.get("/history")
    def get_history() -> dict[str, Any]:
        return past_games(store.history(), words(), request.args.get("most", type=int))

    @app.get("/recap")
    def get_recap() -> dict[str, Any]:
        return recap(game_asked_for()[1], words())

    @app.get("/replay")
    def get_replay() -> dict[str, Any]:
        (number, flow), step = game_asked_for(), request.args.get("step", 0, int)
        if not 0 < step < len(flow.timeline.steps):
            abort(404, "There is no such move.")
        return instant_replay(flow, step, store.logbooks.read(number), words())

    @app.get("/record.txt")
    def get_record() -> Response:
        number, flow = game_asked_for()
        return _download(as_record(flow.timeline, words().language).encode(), f"guisantes-{number}.txt")

    @app.post("/report.zip")
    def post_report() -> Response:
        match request.get_json():
            case {"game": int(number), "remark": str(remark)}:
                packed = make_report(store, number, map(str, live_results(companion.flow, feed, extras.checks)), remark)
                return _download(packed or abort(404, _NO_GAME), f"guisantes-report-{number}.zip")
        raise BadCommand("a report needs a game and a remark")

    # Setting up

    @app.get("/camera.jpg")
    def get_camera() -> Response:
        if phone := request.args.get("phone"):
            loop.post(partial(requests.onlookers.still_there, phone))
        picture = camera_picture(feed.reader.time) if feed and feed.reader.latest else None
        return Response(picture, 200 if picture else 204, mimetype="image/jpeg")

    @app.get("/checks")
    def get_checks() -> list[dict[str, Any]]:
        flow = companion.flow
        return [listed_result(result, flow) for result in live_results(flow, feed, extras.checks)]

    @app.get("/<any(stickers, mat, deck, seats):sheet>.pdf")
    def get_sheet(sheet: str) -> Response:
        labels, only = _one_of("labels", *LABELS), named_stickers(request.args.get("only", ""), "only")
        paper = _one_of("paper", *PAPERS) or (LABELS[labels].paper if labels else "a4")  # labels come in one size
        small, backs = _one_of("size", "normal", "small") == "small", _one_of("backs", "0", "1") == "1"
        order = Order(sheet, words().language, paper, only if sheet == "stickers" else (), labels, small, backs)
        with printer:
            return Response(_kept_pdf_of(order), mimetype="application/pdf")

    @app.get("/pea.svg")
    def get_icon() -> Response:
        icon = ART.read_text().replace('aria-hidden="true"', 'viewBox="0 0 100 100"')
        return Response(icon.replace("</svg>", '<use href="#pea"/></svg>'), mimetype="image/svg+xml")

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
    @app.errorhandler(BadInput)
    @app.errorhandler(RecursionError)
    def refuse_nonsense(error: Exception) -> Response:
        return Response(str(error), 400, mimetype="text/plain")

    return app


def _download(data: bytes, name: str) -> Response:
    return send_file(BytesIO(data), as_attachment=True, download_name=name)


def _one_of(key: str, *values: str) -> str | None:
    if (value := request.args.get(key, "").lower()) and value not in values:
        abort(400, f"{key} is {' or '.join(values)}")
    return value or None


@cache
def _index() -> str:
    """With the pictures in it, so that none is missing when the network is."""
    pictures = ART.read_text() + (PAGE / "icons.svg").read_text()
    return (PAGE / "index.html").read_text(encoding="utf-8").replace("<!-- pictures -->", pictures)
