"""Saved games and remembered choices, in one SQLite table that only grows.

A save never changes what is on the disk: it adds an entry, so a power cut can cost only the save that was under way.
An entry holds the steps that are new since the one before, and says which step the game stands at. Ana flips two
cards, takes the second back, and flips another:

    entry 1: steps 0 (the start) and 1 (flip g3)   head 1
    entry 2: step 2 (flip mash, after step 1)      head 2
    entry 3: no step                               head 1, and redo leads to 2
    entry 4: step 3 (flip r5, after step 1)        head 3

To load the game is to join the steps of its entries, and to take the head of the last. Each step carries the whole
state that it leads to, and each entry a copy of its head. So loading replays no move, and a change of the rules cannot
spoil an old game. If entry 2 is ever destroyed, entry 4 alone still says how the game stands: it is recovered as the
flip of g3, and one correction that leads to that state.

`store` is what the companion uses. `entries` gives an entry's JSON, `packing` its bytes, `database` the file, and
`recovery` makes games of the entries in a wreck. `logbooks` keeps each game's inputs in files beside the database.
"""
