"""The mat's view: what cards that are shown to the camera mean for the game.

- `table` is the way in, and `state` what it knows.
- `handfuls` turns what the camera reports into `evidence`.
- Flips: `explain` keeps rival readings of the evidence. `meanings` extends each, at the costs in `slips`.
- Cards that are shown again: `proposals` and `two_goes` find their offer, or `objections` why there is none. `making`
  makes it, and `claims` moves cards that have changed hands unseen.
"""
