"""The page's own words, and how any text or seat is put for it."""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from device.dialogue.corrections import CORRECTIONS, FINISH_QUESTION
from device.dialogue.screen import Seat, Text, say
from device.dialogue.state import Flow
from device.dialogue.wording import COUNTS, face_name
from device.screens.language import name_of, translate
from device.screens.symbols import picture_name
from rules.cards import Face

PHOTO_OLD = say("The game has gone on since this photo. Take another.")
_NAME = "{name}"  # the page fills it in
_LABELS: dict[str, Text] = {
    # Everywhere
    "play": say("Game"),
    "history": say("Past games"),
    "print": say("Print"),
    "settings": say("Settings"),
    "sound_here": say("Sound on this phone"),
    "offline": say("Looking for the companion…"),
    "offline_about": say("Is it switched on, with phones turned on in its settings?"),
    "phones_off": say("Phones have been turned off on the companion."),
    "not_counting": say("Paused: no card counts"),
    "play_on": say("play on"),
    "yes": say("yes"),
    "hint": say("Hint"),
    "not_sent": say("This did not reach the companion."),
    "refused": say("The rules do not allow that now"),
    "retry": say("Try again"),
    "close": say("Close"),
    "save": say("save"),
    "back": say("back"),
    "next": say("Next"),
    "done": say("done"),
    # The scoreboard
    "left": say("Left"),
    "right": say("Right"),
    "ok": say("OK"),
    "undo": say("Undo"),
    "redo": say("Redo"),
    "mega_pea": say("Mega-pea!"),
    "protected": say("protected"),
    "turn_of": say("{name}'s turn", name=_NAME),
    "moves": say("Last moves"),
    "all_moves": say("All moves"),
    "assumed": say("assumed"),
    "record": say("The game's record"),
    "device": say("Screen and buttons"),
    "camera": say("What the camera sees"),
    # Putting things right
    "stack_text": say("The top card is on the right. Tap a card to take it away."),
    "add_green": say("Add a green"),
    "add_red": say("Add a red"),
    "remove_card": say("Take away"),
    "plus": say("One more"),
    "minus": say("One less"),
    "name": say("Name"),
    "leaves": say("{name} leaves the game", name=_NAME),
    "finish_now": FINISH_QUESTION,
    "finish_text": say("The scores count as they stand."),
    "assumed_text": say("Nobody confirmed this: the companion worked it out."),
    "remove_move": say("Remove this move"),
    "will_change": say("This will change:"),
    "no_change": say("No row or count changes."),
    "winners": say("Winner"),
    "coming_text": say("A pale card has just been flipped, and is counted already."),
    "give_turn": say("Give this whole turn to {name}", name=_NAME),
    "who_misses": say("Who misses a turn?"),
    "trade": say("Swap or steal"),
    "trade_text": say("For a swap, tap the cards of both sides. For a theft, tap only the stolen card."),
    "check_table": say("Check the table"),
    "take_photo": say("Take a photo"),
    "photo_text": say("Lay each seat card below its row, and take one photo of the whole table. It is not kept."),
    "photo_reading": say("Reading the photo…"),
    "photo_agrees": say("The table and the companion agree."),
    "photo_differs": say("The companion has what is on the left, and the photo what is on the right."),
    "photo_old": PHOTO_OLD,
    "take_over": say("Go by the photo"),
    # Games
    "new_game": say("New game"),
    "names": say("Names, oldest first"),
    "players": say("Players"),
    "with_robot": say("With a robot"),
    "no_robot": say("No robot"),
    "easy": say("Easy"),
    "clever": say("Clever"),
    "start": say("start"),
    "replace_game": say("Leave the game that is being played?"),
    "replace_text": say("Nothing is lost: every game stays under Past games."),
    "reopen": say("Reopen"),
    "this_game": say("Open now"),
    "more_games": say("Earlier games"),
    "no_games": say("No games yet"),
    "cat": say("Cat"),
    "rabbit": say("Rabbit"),
    "fish": say("Fish"),
    "frog": say("Frog"),
    "owl": say("Owl"),
    # The first evening, and settings
    "first_evening": say("First evening"),
    "welcome": say("Let's play!"),
    "welcome_text": say("A few steps get everything ready. You can come back to each under Settings."),
    "begin": say("Begin"),
    "skip": say("Skip"),
    "aim": say("Aim the camera"),
    "aim_text": say("Point the camera straight down at the table. Each sticker that it reads gets a green frame."),
    "corners_found": say("The mat's corners are found"),
    "forget_corners": say("Forget the mat's corners"),
    "check_deck": say("Check the deck"),
    "deck_text": say("Show every card to the camera, a handful at a time, to count the deck and find bad stickers."),
    "unread": say("Can't read that one"),
    "weak": say("Reads badly"),
    "reprint": say("Print these again"),
    "keep_deck": say("That is the whole deck"),
    "count_afresh": say("Count from the start"),
    "awake": say("Keep the screen on"),
    "companion": say("The companion"),
    "this_phone": say("This phone"),
    "tap_for_sound": say("Tap anywhere to hear the companion."),
    "tunes": say("Play the tunes here"),
    "voice": say("Speak here"),
    "no_voice": say("This browser has no voice of its own for this language."),
    "setting_up": say("Setting up"),
    "checks": say("Is everything working?"),
    "check_again": say("Check again"),
    # Printing
    "print_text": say("You need stickers for the boxed game, or else the deck to print. Print at 100%."),
    "paper": say("Paper"),
    "stickers": say("Stickers"),
    "stickers_about": say("One for each card of the boxed game, with spares."),
    "labels": say("Print on"),
    "plain_paper": say("Plain paper"),
    "size": say("Size"),
    "size_about": say("Small ones hide less of a card, but are too small for the whole table."),
    "deck": say("A deck to print"),
    "deck_about": say("All the cards with their codes, the seat cards and the mega-peas."),
    "backs": say("With backs, for printing on both sides"),
    "mat": say("Mat"),
    "mat_about": say("It shows the children, and the camera, where to lay cards."),
    "seats": say("Seat cards"),
    "seats_about": say("Lay yours with some cards to say that they are yours."),
    # The map, and looking back
    "map": say("The table, as the camera sees it"),
    "box": say("Box"),
    "covered": say("covered"),
    "doubted": say("in doubt"),
    "again": say("Watch again"),
    "look_back": say("Look back"),
    "tap": say("Tap a move to watch it again."),
    "thefts": say("Thefts"),
    "swaps": say("Swaps"),
    "wrong": say("Something was wrong"),
    "remark": say("What happened?"),
    "report_text": say("This saves the game as a file for the developers, without names or pictures. Nothing is sent."),
    "save_report": say("Save the report"),
    "correct_move": say("Correct this move"),
    # The pretend table
    "flip": say("Flip a card"),
    "clear": say("Clear the mat"),
    "auto": say("Play by itself"),
    "seat_card": say("Seat card"),
    **{name: correction.title for name, correction in CORRECTIONS.items()},
    **{str(name): title for name, (_, title) in COUNTS.items()},
    **{str(face): face_name(face) for face in Face},
    "play_bad_luck": CORRECTIONS["badluck"].title,  # "badluck" is the card
}


@dataclass(frozen=True)
class Wording:
    language: str

    @staticmethod
    def of(flow: Flow) -> "Wording":
        return Wording(flow.preferences.language or "en")

    def __call__(self, text: Text | None) -> str:
        return translate(text, self.language, _isolated) if text else ""

    def seat(self, seat: Seat) -> dict[str, str]:
        return {"name": name_of(seat, self.language), "picture": picture_name(seat)}

    def names_in(self, flow: Flow) -> Callable[[int], dict[str, str]]:
        return lambda number: self.seat(flow.seat(number))


@cache
def labels(words: Wording) -> dict[str, str]:
    return {key: words(text) for key, text in _LABELS.items()}


def _isolated(name: str) -> str:
    """A name that is written from the right would draw the numbers next to it to its other side."""
    from_the_right = any(unicodedata.bidirectional(letter) in ("R", "AL", "RLE", "RLO", "RLI") for letter in name)
    return f"\u2068{name}\u2069" if from_the_right else name
