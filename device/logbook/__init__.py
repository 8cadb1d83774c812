"""Each game's inputs, kept so that a game can be watched again, reported and played through newer code.

The flow is a pure function of its inputs and their times, so a list of those is the whole game. `keeper` writes that
list as notes, and `replaying` feeds it to the flow again. A note is a time, a kind and its details:

    [0, "opened", null]
    [0, "began", {"players": 2, "deck": 123, "series": "top", "robot": null, "flips": []}]
    [3.2, "mat", {"Mat": [["g3-07"], …]}]
    [3.2, "saved", {"entries": 2, "steps": 2}]
    [4.7, "tick", null]
    [9.1, "press", {"button": "ok", "at": null, "held": true, "prompt": null}]

A report is a logbook that is packed for sending. docs/formats.md lists the kinds.
"""
