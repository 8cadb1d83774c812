"""The open table's view. It keeps where each sticker stayed, and reads the game from that in hindsight.

In the order in which to read them: `stays` are what is seen, and `places` tell whose a spot is. `new_cards` finds the
flips, `clues` weighs them and `sharing` shares them out into turns. `moments` tells all that by seats instead of spots,
and `following` makes the moves that it shows. `hindsight` joins these steps, from the `settled` game on, and `table`
joins that to the timeline.
"""
