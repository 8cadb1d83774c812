"""What families do who have read the game's leaflet and not our manual.

A family with no habit has seat cards, lays rows near the edge with a gap for each missing value, keeps its piles face
up beside the seat card, and has the box out of view. It turns cards over in the centre, or takes them straight to
their place.
"""

import random

HABITS = {
    # Rows
    "deep rows": "The rows lie a hand further in.",
    "table ends": "Some players sit at the table's ends.",
    "packed rows": "A row has no gaps, and is slid aside for a new value.",
    "fanned away": "Each card of a stack lies a little nearer to the centre.",
    "fanned towards": "Each card of a stack lies a little nearer to its player.",
    "in columns": "The second card of a value lies beside the first, nearer to the centre, and does not touch it.",
    "small cards": "The cards are 55 mm wide.",
    "large cards": "The cards are 75 mm wide.",
    "mirrored rows": "Some rows run from 6 down to 1.",
    "unsorted rows": "Each value has its own spot in the row, in no order.",
    "row moved in": "Once, a whole row is laid out afresh a few centimetres further in.",
    "tucked under": "A green goes beneath the red that tops its stack.",
    "askew": "Cards land up to a centimetre off and 12 degrees askew.",
    "any way round": "Cards lie any way up, with their stickers in any corner.",
    "straightening": "Now and then a whole row is pushed along by a few centimetres.",
    "green on red": "Cards are laid as they come, so a green may land on the same turn's red.",
    # Seat cards
    "no seat cards": "They were never printed.",
    "seat cards aside": "They lie anywhere near their player, any way round.",
    "seat card moved": "One is picked up and put down again.",
    # Turns
    "another starts": "The first turn is not that of seat card 1.",
    "anticlockwise": "Play goes the other way round.",
    "passed over": "Now and then a player is forgotten.",
    "three flips": "Now and then a player flips one card too few.",
    # The centre
    "one heap": "A turn's cards are turned over onto one spot, and sorted from the top down.",
    "held up": "A card is shown around in the hand before it is laid.",
    "left face up": "One card too many is turned over, and the next player takes it.",
    "wide centre": "Backs reach up to the rows.",
    "turned in place": "Every card is turned over where it lay, and placed at once.",
    "laid out first": "A turn's cards go in front of their player before they are sorted.",
    "both hands": "Two cards are turned over at once.",
    "peeking": "A card is turned over, and back.",
    "fifth card": "One card too many is turned over, and back.",
    "unseen bonus": "A bonus goes to the box without being shown.",
    "laid together": "Two equal cards are laid as one.",
    # Piles and the box
    "kept in hand": "Thieves and peas are kept in the hand.",
    "one pile": "Thieves and peas share a pile.",
    "mash face down": "Mash lies face down, and is spread out at the end if there is a tie.",
    "pea waved": "A pea is waved at its victim and boxed.",
    "thief on its loot": "A thief is laid on the card that it will take, and both are picked up.",
    "thief at once": "A thief is played between two flips.",
    "thief first": "A thief from an earlier turn is played before the flips.",
    "thief boxed late": "A thief stays until the next player has flipped.",
    "thief handed over": "The victim is handed the thief, and boxes it.",
    "box in view": "The box stands on the table, and its cards lie face up.",
    "box in the centre": "Boxed cards go face up onto a heap among the backs.",
    "trophies": "Each player keeps their own boxed cards, face up, beside their piles.",
    "mash in a line": "Mash is fanned out, so that all can count it.",
    "slow gathering": "A series goes to the box card by card.",
    "series stacked": "A series is pushed together into one pile on its row, and lies there a while.",
    "whole row": "By the house rule, a series takes the whole row.",
    # Hands
    "all picked up": "A swap's cards are all picked up before any is laid.",
    "swapped unlaid": "A flip that is to be swapped goes from the centre straight to the other row.",
    "last card not laid": "The card that completes a row goes straight to the box.",
    "eager": "The next player flips before the last card is placed.",
    "slow": "Players think for up to 10 seconds.",
    "hasty": "Players never pause.",
    "second thoughts": "A card goes to another row, and back.",
    "fiddling": "A row's card is held for some seconds, or pushed into the centre, and put back.",
    "slow series": "A full row lies for some seconds before it is boxed.",
    "a break": "Everybody leaves the table for two minutes.",
    # Before and after
    "mixed face up": "Cards lie face up while they are mixed.",
    "last game's cards": "The rows of the last game still lie there.",
    "late start": "The companion is started after the first turn.",
    "swept up": "The table is swept up within seconds.",
    # The camera
    "tripod": "The camera leans in.",
    "boom": "The camera sways.",
    "bumps": "The camera is knocked.",
    "checked cloth": "The table has a checked cloth.",
    "lamps": "A lamp is switched on and off.",
    "sun": "A patch of sun lies on a row.",
    "elbows": "An arm lies along a row.",
    "heads": "A head hides part of a row while others play.",
    "a drawing": "A sheet of paper lies on a row for minutes.",
    "blocked": "Something covers the lens for a turn.",
    "camera off": "The camera is unplugged for a turn.",
    # Illegal moves
    "uneven swap": "A swap's sums differ by one, and nobody notices.",
    "protected card": "A red card is stolen or swapped.",
    "row not cashed": "A full row is overlooked until its player's next turn.",
    "printed twice": "Some stickers are on two cards.",
    # The companion
    "ok after turns": "Somebody presses ok when a turn seems over, and sometimes too soon.",
    "idle taps": "A child taps any button at any time.",
    "idle undo": "Somebody presses undo, and perhaps redo, and the cards stay.",
    "swap taken back": "A swap is undone, and its cards go back.",
    "rename": "A player is renamed in the middle of a move.",
    "restart": "The companion is restarted while the family waits.",
    "power cut": "The companion is off for a turn.",
}
# These are not drawn for `mixed`, so that each of its seeds stays the same game.
ODD_HABITS = {
    # Rows
    "rows aslant": "Rows lie at up to 40 degrees to the picture's edges, as on a round table.",
    "curved rows": "A row is an arc around its player.",
    "two lines": "The 4, 5 and 6 lie in front of the 1, 2 and 3.",
    "piles in front": "The row lies at the edge, and the piles and the seat card on the centre's side of it.",
    "first free spot": "A new value goes to the first gap in the row, so no value has a spot of its own.",
    "sorted in the end": "The values lie in no order, until a parent sorts every row.",
    "closed up": "A row has no gaps, and is pushed together after every turn.",
    "wide gaps": "Half a card's width lies between the stacks.",
    "piles at the ends": "The mash lies at one end of the row, and the thieves and peas at the other.",
    "row picked up": "A whole row is taken into the hand, and laid out again.",
    "tops picked up": "A row's tops are lifted to see what lies beneath them, and put back.",
    "wrong stack": "A card is laid on the next value's stack, and moved when somebody notices.",
    "wrong row": "A flip is laid in another player's row, and moved when somebody notices.",
    "row scattered": "A row's cards are knocked all over the centre, and fetched back one by one.",
    "a cup": "A cup stands on one stack for a while.",
    "card borrowed": "A toddler walks off with a row's card, and it is back some turns later.",
    "chairs changed": "Once, two players change chairs, and take all their cards with them.",
    "stack spread out": "A stack's cards are laid side by side to be looked at, and piled up again.",
    "reds on top": "Now and then a red is drawn out of its stack and laid on top.",
    "other seat cards": "The seat cards have any of the five numbers, and the spare ones lie among the backs.",
    # Piles and hands
    "sorted at the end": "Mash, thieves, peas and bonuses lie in the centre until the turn's last flip.",
    "mash counted": "Now and then somebody spreads out their mash, and at the end everybody does.",
    "used cards stay": "Thieves and peas that have been played stay where they lie.",
    "lowest green": "A swap takes the lowest of a stack's unprotected greens.",
    "reds kept": "A series takes a green from beneath a red, and the red stays.",
    "series boxed late": "A series is gathered up after the next player's first flip.",
    "mash in one heap": "Everybody's mash goes face up onto one heap among the backs.",
    "pea on the row": "A pea is laid on one of its victim's stacks.",
    "offered first": "A swap's cards are laid side by side in the centre and added up, before they are taken.",
    "series shown off": "A series is laid out in front of its row and admired, before it is boxed.",
    "slow hands": "A card is in the hand for up to four seconds on each way.",
    "carried as one": "A swap's equal cards are carried and laid as one.",
    "stack in hand": "A whole stack is picked up to give its top away, and the rest is put back afterwards.",
    "bonuses kept": "A bonus stays face up on its player's pile of thieves.",
    "mash boxed": "Mash goes into the box.",
    "swapped late": "A player still swaps, and steals, when the next has begun to flip.",
    "cashed at once": "Each card is placed as it is turned over, and a series is boxed between two flips.",
    "box moved": "The box stands on the table, and is put elsewhere with its cards.",
    "pushed halfway": "A card is pushed across the table, and rests on its way.",
    "sorted late": "A turn's cards lie in front of their row until the next player has flipped.",
    "theft given back": "A stolen card goes back after a protest, and so does the thief.",
    # Turns
    "from the hand": "The backs lie out of view, so every card comes straight to its place.",
    "face up among backs": "Three cards lie face up in the centre from the start, until somebody takes them.",
    "backs stirred": "Now and then the centre is stirred, and a few cards show until they are turned back.",
    "card put back": "One card too many is laid in the row, and then put back among the backs.",
    "draw pile": "The backs are one pile, and every card is turned over beside it and placed at once.",
    "five flips": "Now and then a player flips one card too many, and keeps it.",
    "swaps first": "A player swaps before flipping.",
    "goes again": "Whoever wins a mega-pea has another turn.",
    "own order": "Seat cards are handed out anyhow, so turns go round the table and not by their numbers.",
    "one joins late": "One player has no turn in the first two rounds.",
    "one leaves": "One player stops playing, and leaves the row lying.",
    "always three": "Every turn has three flips.",
    "bonus forgotten": "A bonus often gives no more flips.",
    "jumped the queue": "The wrong player lays a turn's cards, and has to hand them to the right one.",
    "own pea": "Whoever flips a pea misses a turn.",
    "pea ignored": "A pea's victim often has a turn all the same.",
    "all at once": "A turn's cards are all turned over before anybody looks at them.",
    "restless": "The others fiddle with their rows while somebody flips.",
    "series from the centre": "The flips that complete a row are gathered up with it, from where they were turned.",
    "swapped into the box": "The cards that a swap brings for a series are gathered up with it, and never laid.",
    "side by side": "Nobody sits at the far side of the table.",
    "centre aside": "The backs lie off the picture's middle.",
    "camera turned": "Once, the camera is turned half round.",
    "end cut off": "One stack lies where the camera never sees it.",
    "deck set too small": "The companion has been told of fewer cards than there are.",
    "mean cards left out": "The thieves and peas stay in the box, and the companion has not been told.",
    "spare pile": "A value that the row has already goes on one pile of spares, from which gaps are filled.",
    "loose box": "Cards are thrown into a large box on the table, where many of them show.",
    "mean cards boxed": "Thieves and peas are boxed as soon as they are flipped.",
    "slid under": "A green is slid beneath its stack, which is not lifted.",
    # Other readings of the leaflet
    "whole row untold": "A series takes the whole row, and the companion has not been told.",
    "row set in vain": "The companion is set to series of whole rows, and the family takes only the tops.",
    "doubles boxed": "A flip of a value that the row has already often goes to the box.",
    "doubles turned back": "A flip of a value that the row has already often goes back among the backs.",
    "played unkept": "A thief or a pea is played from where it was turned over.",
    "bonus saved": "A bonus is kept, and gives its flips in that player's next turn.",
    "swap across rows": "A swap takes cards from two rows.",
    "from under a red": "A green is drawn from beneath a red, and swapped.",
    # The deck, the start and the end
    "rules explained": "First a parent lays out a series and the other kinds of card, and gathers them up again.",
    "dealt face up": "The cards come from a pile that lies face up, and are turned down one by one.",
    "false start": "After a turn or two all cards are mixed again, and the game begins anew.",
    "very late start": "The companion is started after a round or so.",
    "tidied card by card": "The rows are cleared one top card at a time.",
    "cards lost": "Up to a twelfth of the deck is missing, and the companion has not been told.",
    "torn stickers": "Three cards cannot be read.",
    "series reused": "The first two series are turned down and mixed into the centre again.",
    "stopped early": "The children have had enough halfway, and the table is swept up.",
    # Illegal moves
    "series too soon": "A row that lacks a value is boxed, for a mega-pea.",
    "series fetched back": "A row that lacks a value is boxed, and laid out again after a protest.",
    "out of turn": "Somebody swaps during another player's turn.",
    "a gift": "A parent gives a child a card for nothing.",
    "card dropped": "A row's card falls to the floor, and stays there.",
}
# With these an arm does not tell whose turn it is. They are drawn for no mix, so that each seed stays the same game.
ARM_HABITS = {
    "one pair of hands": "A parent moves every card, for everybody.",
    "parent flips": "A parent turns over everybody's cards, and each player places their own.",
    "youngest helped": "Half of one player's cards are turned over by the player before.",
    "either hand": "Players reach in with the left hand as often as with the right.",
    "walking about": "The children get up, and reach in from any side.",
}
ALL_HABITS = HABITS | ODD_HABITS | ARM_HABITS
_EITHER = (
    {"rows aslant", "curved rows", "two lines", "in columns", "row moved in"},
    {"two lines", "packed rows", "closed up", "first free spot"},
    {"unsorted rows", "sorted in the end", "packed rows", "closed up", "first free spot"},
    {"piles at the ends", "wide gaps", "piles in front", "trophies", "mash in a line", "seat cards aside"},
    {"cashed at once", "sorted at the end", "from the hand", "laid out first", "one heap"},
    {"two lines", "fanned away", "fanned towards"},
    {"draw pile", "turned in place", "laid out first", "one heap"},
    {"five flips", "three flips", "always three"},
    {"other seat cards", "no seat cards", "own order"},
    {"reds kept", "whole row", "whole row untold", "row set in vain"},
    {"all at once", "from the hand", "draw pile", "turned in place", "cashed at once", "one heap", "both hands"},
    {"bonus saved", "bonuses kept", "unseen bonus", "bonus forgotten"},
    {"sorted at the end", "from the hand", "draw pile", "turned in place", "one heap"},
    {"from the hand", "laid out first"},
    {"box moved", "box in the centre", "trophies", "loose box"},
    {"spare pile", "doubles boxed", "doubles turned back"},
    {"spare pile", "slid under", "tucked under"},
    {"spare pile", "piles at the ends", "trophies", "mash in a line", "seat cards aside"},
    {"side by side", "table ends"},
    {"mean cards left out", "mean cards boxed", "played unkept"},
    {"deck set too small", "cards lost", "mean cards left out"},
    {"late start", "very late start", "rules explained", "false start", "dealt face up", "face up among backs"},
    {"mash in one heap", "mash boxed", "mash face down", "mash in a line"},
    {"mash in one heap", "mash boxed", "mash counted"},
    {"series shown off", "series stacked"},
    {"offered first", "all picked up"},
    {"one leaves", "one joins late"},
    {"no seat cards", "own order"},
    {"no seat cards", "one joins late"},
    {"fanned away", "fanned towards", "in columns"},
    {"small cards", "large cards"},
    {"no seat cards", "seat cards aside", "seat card moved"},
    {"turned in place", "laid out first", "one heap"},
    {"no seat cards", "another starts"},
    {"box in view", "box in the centre", "trophies"},
    {"mash in a line", "mash face down"},
    {"fifth card", "left face up"},
    {"row moved in", "deep rows", "fanned away", "in columns"},
    {"kept in hand", "one pile"},
    {"slow", "hasty"},
    {"slow gathering", "series stacked"},
    {"tripod", "boom"},
    {"mixed face up", "late start", "very late start"},
    {"last game's cards", "late start", "very late start"},
)
_SLOPPY = {"askew", "any way round", "one pile", "second thoughts", "slow series", "thief boxed late"}
_SLOPPY |= {"elbows", "bumps", "seat card moved"}
_UNSEEN = {"unseen bonus", "laid together"}
MIXES = {"tidy": set(), "sloppy": _SLOPPY, "tidy, unseen": _UNSEEN, "sloppy, unseen": _SLOPPY | _UNSEEN}


def habits_of(name, seed):
    """`name` is a habit, several joined by `+`, or one of `MIXES`.

    `mixed` is seven at random, and `odd` is seven of which three are `ODD_HABITS`. Others may be joined to those.
    """
    drawn, _, others = name.partition("+")
    if drawn in ("mixed", "odd") and others:
        return habits_of(drawn, seed) | habits_of(others, seed)
    if name in ("mixed", "odd"):
        rng, odd = random.Random(f"habits {seed}"), 3 * (name == "odd")
        while True:
            habits = frozenset(rng.sample(list(HABITS), 7 - odd) + rng.sample(list(ODD_HABITS), odd))
            if all(len(habits & either) < 2 for either in _EITHER):
                return habits
    habits = frozenset(MIXES.get(name, name.split("+")))
    if unknown := habits - ALL_HABITS.keys():
        raise ValueError(f"no such habit: {', '.join(sorted(unknown))}")
    return habits
