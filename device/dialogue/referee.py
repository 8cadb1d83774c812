"""What the referee says when something is amiss on the table."""

from device.dialogue.screen import Icon, Screen, say, strip
from device.dialogue.state import Flow
from device.dialogue.wording import ARROW, faces
from device.table.account.news import Irregularity
from rules.cards import Face


def referees_screen(flow: Flow, irregularity: Irregularity) -> Screen:
    seat, cards, n = irregularity.seat, irregularity.cards, irregularity.number
    name = flow.seat(seat or flow.game.turn)
    match irregularity.kind:
        case "owed":
            return Screen(None, say("{name} is owed {n}", name=name, n=n), strip(str(n), ARROW, name))
        case "protected":
            speech = say("That {n} is protected. It goes back to {name}", n=cards[0].face.points, name=name)
            art = strip(Icon("lock"), cards[0].face, ARROW, name)
            return Screen(None, say("That {n} is protected", n=cards[0].face.points), art, speech=speech)
        case "thief kept":
            speech = say("{name}, if that was a theft, the thief goes to the box", name=name)
            return Screen(None, say("A theft?"), strip(name, Face.THIEF, ARROW, Icon("box")), speech=speech)
        case "uncashed":
            speech = say("{name}, your row is full! Take a mega-pea", name=name)
            art = strip(name, Icon("stack"), ARROW, Icon("box"))
            return Screen(None, say("A full row!"), art, speech=speech)
        case "goes back":
            to_centre = say("Please put that back in the centre")
            speech = say("Please give that back to {name}", name=name) if seat else to_centre
            art = strip(*faces(cards, 3), ARROW, name if seat else Icon("deck"))
            return Screen(None, say("Put it back"), art, speech=speech)
        case "printed twice":
            speech = say("A sheet of stickers was printed twice. Both cards count")
            return Screen(None, say("Both count"), strip(cards[0].face, "=", cards[0].face), speech=speech)
        case "whose row":
            speech = say("I can't tell the rows apart. Lay your seat cards beside them")
            return Screen(None, say("Lay your seat card"), strip(Icon("eye"), Icon("stack"), "?"), speech=speech)
        case "out of picture":
            speech = say("{name}, I can't see all of your row. Move it towards the middle", name=name)
            art = strip(name, Icon("stack"), ARROW, Icon("eye"))
            return Screen(None, say("Move your row in"), art, speech=speech)
        case "show mash":
            speech = say("The mash decides! Spread yours out, face up")
            return Screen(None, say("Show your mash"), strip(Icon("eye"), *[Face.MASH] * 3), speech=speech)
