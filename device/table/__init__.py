"""What happened at the table, as plain data. No words, screens or menus.

- `table` is what the rest of the companion sees, and `views` picks its implementation: `mat/` or `open_table/`.
- Both keep an `account/` of the game, may put an `offer` to the players, and share the rules for an `ending`.
- `comparison/` finds and closes the gaps between that account and the cards, for both views and for a `photo`.
"""
