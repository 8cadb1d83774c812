"""The sheets to print, in the family's language. The commands and the page order them alike."""

from dataclasses import dataclass

from device.dialogue.screen import Text, say
from device.dialogue.wording import face_name
from device.errors import BadInput
from device.screens.language import translate
from rules.cards import DECK_WITH_SPARES, PRINTED_DECK, Card, Face, numbered
from rules.notation import Unreadable, parse_card
from vision.sheets.deck import deck_pdf, seats_pdf
from vision.sheets.mat import mat_pdf
from vision.sheets.page import CODE, Captions
from vision.sheets.stickers import SMALL_CODE, stickers_pdf
from vision.tag import card_of


@dataclass(frozen=True)
class Order:
    sheet: str  # stickers, deck, mat or seats
    language: str = "en"
    paper: str = "a4"
    cards: tuple[Card, ...] = ()  # instead of the usual stickers or deck
    labels: str | None = None  # for stickers
    small: bool = False  # for stickers
    backs: bool = False  # for the deck


def pdf_of(order: Order) -> bytes:
    def words(how: Text) -> Captions:
        faces = {face: translate(face_name(face), order.language) for face in Face}
        ruler = say("This line must be 10 cm long: print at 100%")
        return Captions(faces, translate(ruler, order.language), translate(how, order.language))

    if order.sheet == "stickers":
        how = say("One sticker on a corner of each card's face. Keep the white border. Spare ones do no harm.")
        cards, code = list(order.cards) or numbered(DECK_WITH_SPARES), SMALL_CODE if order.small else CODE
        return stickers_pdf(cards, words(how), order.paper, order.labels, code)
    if order.sheet == "deck":
        how = say("Print on thick card that hides the faces, and cut along the lines.")
        if order.backs:
            how = say("Print on both sides of thick card, turning on the long edge, and cut along the lines.")
        return deck_pdf(list(order.cards) or numbered(PRINTED_DECK), words(how), order.paper, order.backs)
    if order.sheet == "mat":
        return mat_pdf(words(say("Lay this sheet under the camera, with all four corners in view.")), order.paper)
    how = say("Each player takes a seat card, in order from the oldest, and lays it upright before them.")
    return seats_pdf(words(how), order.paper)


def named_stickers(typed: str, where: str) -> tuple[Card, ...]:
    """Such as `g3-07, PEA1-MA-02`. `where` names the flag, for the error."""
    try:
        cards = tuple(card_of(word.upper()) or parse_card(word) for word in typed.replace(",", " ").split())
    except Unreadable as error:
        raise BadInput(f"{where}: {error}") from None
    if card := next((card for card in cards if not card.copy), None):
        raise BadInput(f"{where}: `{card}` needs the copy number from the sticker's caption, as in {card}-07")
    return cards
