"""The addresses of the live map, the instant replay, the recap and the report. None of them waits for the loop."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

from flask import Flask, Response, abort, jsonify, request

from device.dialogue.screen import Text, say
from device.dialogue.state import Flow
from device.logbook.report import make_report
from device.saves.store import Store
from device.table.open_table.chart import chart
from device.table.timeline import Timeline
from device.table.views import table_for
from device.web.instant_replay import instant_replay
from device.web.maps import Players, framed, seen_map
from device.web.moves import listed_moves
from device.web.words import Wording
from rules.moves import End


def attach(app: Flask, store: Store, flow: Callable[[], Flow], findings: Callable[[], list[str]]) -> None:
    """`flow` gives the present one, and `findings` the doctor's."""

    def words() -> Wording:
        return Wording(flow().preferences.language or "en")

    def asked_for() -> tuple[int, Timeline]:
        number = request.args.get("game", store.number, int)
        if number == store.number and flow().started:
            return number, flow().timeline
        return number, (store.load(number) or abort(404, "There is no such game.")).timeline

    @app.get("/map")
    def get_map() -> Response:
        now = flow()
        if not (now.started and (drawn := chart(now.table))):
            return Response(status=204)
        return jsonify(framed([seen_map(drawn, now.game, Players(now.timeline.robot is not None, words()))]))

    @app.get("/replay")
    def get_replay() -> dict[str, Any]:
        (number, timeline), step = asked_for(), request.args.get("step", 0, int)
        if not 0 < step < len(timeline.steps):
            abort(404, "There is no such move.")
        return instant_replay(timeline, step, store.logbooks.read(number), words())

    @app.get("/recap")
    def get_recap() -> dict[str, Any]:
        return _recap(Flow(table_for(asked_for()[1])), words())

    @app.post("/report.zip")
    def post_report() -> Response:
        match request.get_json():
            case {"game": int(number), "remark": str(remark)}:
                packed = make_report(store, number, findings(), remark) or abort(404, "There is no such game.")
            case _:
                abort(400, "A report needs a game and a remark.")
        name = {"Content-Disposition": f"attachment; filename=guisantes-report-{number}.zip"}
        return Response(packed, mimetype="application/zip", headers=name)


def _recap(flow: Flow, words: Wording) -> dict[str, Any]:
    """Each player's mega-peas by how far the game had got, all moves, and what decided it."""
    timeline, path = flow.timeline, flow.timeline.path()
    games = [position.game for position in timeline.line]

    def peas(seat: int) -> list[dict[str, Any]]:
        won: list[dict[str, Any]] = []
        for n, (old, new) in enumerate(pairwise(game.player(seat).mega_peas for game in games)):
            won = won[:new] + [{"step": path[n], "at": round((n + 1) / len(path), 3)}] * (new - old)
        return won

    return {
        "players": [words.seat(flow.seat(seat)) | {"peas": peas(seat)} for seat in flow.game.seats],
        "moves": listed_moves(flow, words)[::-1],
        "decided": words(_decider(flow)),
    }


def _decider(flow: Flow) -> Text | None:
    game, line = flow.game, flow.timeline.line
    if len(game.winners) != 1:
        return say("Same peas, same mash") if game.over else None
    (seat,) = game.winners
    name, others = flow.seat(seat), [other for other in game.seats if other != seat]
    if level := [
        game.player(other).mash for other in others if game.player(other).mega_peas == game.player(seat).mega_peas
    ]:
        mash = game.player(seat).mash
        return say("The mega-peas were level, and {name} had more mash: {a} to {b}.", name=name, a=mash, b=max(level))
    leads = [
        all(one.game.player(seat).mega_peas > one.game.player(other).mega_peas for other in others) for one in line
    ]
    since = len(leads) - leads[::-1].index(False)
    turns = [isinstance(position.move, End) for position in line]
    return say("{name} took the lead for good in turn {a} of {b}.", name=name, a=sum(turns[:since]) + 1, b=sum(turns))
