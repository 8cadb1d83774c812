"""The open table's view. It keeps where each sticker stayed, and reads the game from that in hindsight.

`stays` is the memory. `places` learns whose spot is whose, `flips` finds the new cards, `sharing` shares them out into
turns, and `playing` plays each turn and compares it with the table. `table` joins all that to the timeline.
"""
