"""The open table's view. It keeps where each sticker stayed, and reads the game from that in hindsight.

In the order in which to read them:

1. `stays` are what is seen, and `places` tell whose a spot is. `learning` adds to those, and reviews them.
2. `mixing` drops what came before the game, `chairs` notices players who change them, and `uncovering` follows the tops
   of a series. `new_cards` and `leftovers` list what may be flips, `clues` weighs them, and `sharing` shares them out
   into turns, in the family's `order`. `shoulders` tells it whose arm has turned a card over.
3. `seats` and `moments` tell all that by seats instead of spots. `following` takes a `situation` through the moments,
   with `trading` for the legal moves and `mending` for what they leave. `series`, `house_rule`, `closing_time` and
   `counting_mash` advise it. After a blind spell it has `catching_up`, which `blind_spells` advises.
4. `hindsight` joins these steps, from the `settled` game on. `table` joins that to the timeline, as `believing`
   allows. It keeps a `memory`, and has `telling` and the `referee` choose what to say. `afterwards` is for what follows
   a game's end.

`writing` has the moves that all of them add to a line, and `chart` is for the page.

A pea is the bad-luck card. What a series wins is always called a mega-pea.
"""
