"""The open table's view. It keeps where each sticker stayed, and reads the game from that in hindsight.

In the order in which to read them: `stays` are what is seen. `places` tells whose a spot is, and `learning` how that
is known. `flips` finds the new cards, `clues` weighs them and `sharing` shares them out into turns. `playing` plays a
turn against the cards' `whereabouts`, and `hindsight` does that for each turn that is still in doubt. `table` joins it
all to the timeline, with its `memory`, `telling`, the `referee` and `closing_time`.
"""
