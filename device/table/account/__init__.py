"""The companion's account of a game, whichever view it comes from.

A `line` is one way in which the game may have gone, with the `holders` of the stickers after each move. `turns`
bends a line round turns that did not go by the book. The `timeline` keeps every line that was ever believed, for undo
and the saves, and `news` is the difference between two of them.
"""
