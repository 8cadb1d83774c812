"""What the referee says when something is amiss on the table."""

from device.dialogue.screen import Icon, Screen, say, strip
from device.dialogue.state import Flow
from device.dialogue.wording import ARROW, faces
from device.table import news
from rules.cards import Face


def finding_screen(flow: Flow, finding: news.Finding) -> Screen:
    match finding:
        case news.Owed(seat, points):
            name = flow.seat(seat)
            return Screen(None, say("{name} is owed {n}", name=name, n=points), strip(str(points), ARROW, name))
        case news.Protected(seat, card):
            speech = say("That {n} is protected. It goes back to {name}", n=card.face.points, name=flow.seat(seat))
            art = strip(Icon("lock"), card.face, ARROW, flow.seat(seat))
            return Screen(None, say("That {n} is protected", n=card.face.points), art, speech=speech)
        case news.ThiefKept(seat):
            speech = say("{name}, if that was a theft, the thief goes to the box", name=flow.seat(seat))
            return Screen(None, say("A theft?"), strip(flow.seat(seat), Face.THIEF, ARROW, Icon("box")), speech=speech)
        case news.Uncashed(seat):
            speech = say("{name}, your row is full! Take a mega-pea", name=flow.seat(seat))
            art = strip(flow.seat(seat), Icon("stack"), ARROW, Icon("box"))
            return Screen(None, say("A full row!"), art, speech=speech)
        case news.GoesBack(cards, seat):
            to_centre = say("Please put that back in the centre")
            speech = say("Please give that back to {name}", name=flow.seat(seat)) if seat else to_centre
            art = strip(*faces(cards, 3), ARROW, flow.seat(seat) if seat else Icon("deck"))
            return Screen(None, say("Put it back"), art, speech=speech)
        case news.PrintedTwice(card):
            speech = say("A sheet of stickers was printed twice. Both cards count")
            return Screen(None, say("Both count"), strip(card.face, "=", card.face), speech=speech)
        case news.WhoseRow():
            speech = say("I can't tell the rows apart. Lay your seat cards beside them")
            return Screen(None, say("Lay your seat card"), strip(Icon("eye"), Icon("stack"), "?"), speech=speech)
        case news.OutOfPicture(seat):
            speech = say("{name}, I can't see all of your row. Move it towards the middle", name=flow.seat(seat))
            art = strip(flow.seat(seat), Icon("stack"), ARROW, Icon("eye"))
            return Screen(None, say("Move your row in"), art, speech=speech)
        case news.ShowMash():
            speech = say("The mash decides! Spread yours out, face up")
            return Screen(None, say("Show your mash"), strip(Icon("eye"), *[Face.MASH] * 3), speech=speech)
