"""Each game's inputs, kept so that a game can be watched again, reported and played through newer code.

The flow is a pure function of its inputs and their times, so a list of those is the whole game. `keeper` writes that
list as notes, `report` packs it for sending, and `replaying` feeds it to the flow again. A note is a time, a kind and
what happened, or only a time if nothing came but the clock's tick:

    [0, "opened", {"format": 1}]
    [0, "began", {"players": 2, "deck": 123, "series": "top", "robot": null, "flips": []}]
    [3.2, "mat", {"cards": [[0, 0, ["g3-07"]]]}]
    [3.2, "saved", {"entries": 2, "steps": 2}]
    [4.7]
    [9.1, "press", {"button": "ok", "at": null, "held": true, "prompt": null}]

No note holds a name, an address or a pixel. docs/formats.md lists the kinds.
"""

FORMAT = 1  # of the notes, and of the report that holds them
