"""What each slip costs a reading of the mat. The cheapest reading is believed.

A cost is roughly how surprising the slip is: 1 more is about a third as likely. The costs were set so that each
comparison in the comments holds, and are checked by `benchmarks.children`.
"""

# Where a turn ends. The first three apply in proportion to the pause before a card.
PAUSE_IN_TURN = 1.5  # with SPLIT it stays under SHORT: a flip that comes late is first the same player's
PAUSE_SINGLY = 2.75  # instead, between cards shown singly, where nothing else tells
NO_PAUSE_BETWEEN = 1.0
SPLIT = 2.0  # a turn goes on although some of it was taken away; free if cards are shown singly
SINGLE_FIRST = 3.5  # a card alone, then the rest of its turn; above SPLIT, since a lone card is oftener a late one
LEFT_ON_MAT = 2.5  # a turn begins beside all of the last; with no pause still under FIFTH, so count first
AFTER_SPLIT = 1.5  # on top, in a handful that began by finishing the last turn; so SHORT wins at its second card
AT_ONCE = 4.0  # a turn begins among cards that were laid at the same instant
TAKEN_TOGETHER = 4.5  # an unfinished turn is swept up with the last; lifts LEFT_ON_MAT over UNSEEN_BONUS
LAST_TOGETHER = 2.0  # instead, if it had emptied the centre; then the pause before it decides
OK_PRESSED = 2.5  # added if a turn goes on after ok, and taken off if it ends

# How many cards it has.
SHORT = 4.0  # a flip forgotten, or never shown
SHORTER = 2.5  # each further one
BONUS_FORGOTTEN = 4.5  # all three flips of a bonus; above SPLIT and a pause, since they may come as a second handful
FIFTH = 4.0  # a card too many, kept
UNSEEN_BONUS = 4.25
UNSEEN_APART = 4.0  # on top, if the six did not lie together, so that two short turns are cheaper
LATE_BONUS = 2.0  # a bonus is laid after the cards that it gave
PUT_BACK = 4.5  # above FIFTH: a card wrongly kept is found out when it is flipped again, but not the reverse
PUT_BACK_FIRST = -2.5  # it was taken while the turn's cards stayed
PUT_BACK_LATER = 3.0  # it was not, or flips or a seat card came beside it
FLIPPED_AGAIN = 1.0  # a card of a turn with one too many proves to have been put back
SHOWN_FOR_NOTHING = 2.5  # such a card lies among flips, or alone, and is no flip
ENTERED_NOW = 1.5  # a new sticker is a card entered by buttons in this turn; under LEFT_ON_MAT
ENTERED_BEFORE = 3.0
BEYOND_CENTRE = 3.0  # a card comes although the centre seemed empty

# Whose it is.
OUT_OF_TURN = 2.0  # a seat card overrules the order of play
OTHER_HANDFUL = 4.0  # on top, if it speaks for flips that were gone before it came
SEAT_IGNORED = 8.0  # the strongest evidence; given back if the seat card proves to be part of a claim

# Offers.
NOT_MADE = 3.0  # an offer that left in silence was taken back
MIXED_UP = 1.0  # a sticker is with its next likeliest holder
LATE_SWAP = 4.5  # it is the last turn's; above SHORT, so a swap that fits both players is the one's on turn
LATE_THEFT = 2.5  # a theft or a pea is the last turn's; so a reading in which that turn still goes on gains
WHOLE_TURN = 2.0  # a claim shows most of another player's turn
PART_OF_TURN = 5.0  # or a little of it, before its cards are placed
MOVED_UNSEEN = 7.0  # above SHORT, so that a miscounted turn is suspected first
