"""Put the right prompt on the screen, and sound and speak each one once."""

from dataclasses import replace

from device.dialogue import announcements, foreground
from device.dialogue.effects import Spoken
from device.dialogue.screen import Kind, Tune
from device.dialogue.state import Flow
from device.table.account.news import Noticed, Played
from rules.moves import Flip, Steal, Swap

_FLASH = 0.12  # seconds


def present(flow: Flow, by_press: bool) -> Flow:
    """Number each new prompt, and sound its tune once. Whatever sounds also flashes."""
    flow = announcements.take_news(_paced(flow))
    flow = announcements.advance(flow, foreground.yielding(flow))
    front = foreground.front(flow)
    if (pace := flow.pace.showing(front.cue, flow.now)) is not flow.pace:
        flow = replace(flow, pace=pace)
        front = foreground.front(flow)
    showing = flow.showing
    if (front.kind, front.gist) != showing.gist:
        # A wrong total is answered by a notice, after which the same total must still be the one shown.
        choice = showing.choice if front.kind == "announcement" or front.gist == showing.question else 0
        question = showing.question if front.kind == "announcement" else front.gist
        since = showing.since if by_press else flow.now
        showing = replace(showing, number=showing.number + 1, since=since, gist=(front.kind, front.gist))
        showing = replace(showing, question=question, choice=choice)
    if front.kind != "dialog":
        first = front.prompts[0]
        if first.tune and first.screen != showing.sounded and not (showing.choice and front.kind != "announcement"):
            flow, showing = flow.causing(first.tune), replace(showing, sounded=first.screen)
        elif not first.tune and showing.sounded:
            showing = replace(showing, sounded=None)
    if any(isinstance(effect, Tune) for effect in flow.effects):
        flow = replace(flow, flash_until=flow.now + _FLASH)
    return _speak(flow if showing is flow.showing else replace(flow, showing=showing), front)


def _speak(flow: Flow, front: foreground.Front) -> Flow:
    screen = foreground.prompt(flow, front).screen
    if screen.speech == flow.showing.spoken or foreground.asleep(flow):
        return flow
    flow = replace(flow, showing=replace(flow.showing, spoken=screen.speech))
    if not screen.speech:
        return flow
    if screen.kind == "winner":
        flow = replace(flow, pace=replace(flow.pace, winner=screen.speech))
    if front.kind == "question" and (offer := flow.offer):
        return flow.causing(Spoken(screen.speech, "question", offer.seat))
    usual: Kind = "referee" if front.kind == "question" else "question" if len(front.prompts) > 1 else "notice"
    return flow.causing(Spoken(screen.speech, screen.kind or usual, screen.about))


def _paced(flow: Flow) -> Flow:
    """Beep once for each flip, and learn how long the family thinks."""
    news, offer = flow.table.news, flow.offer
    flips = sum(isinstance(item, Played) and isinstance(item.move, Flip) for item in news)
    if (Noticed() in news or flips > flow.pace.beeped) and Tune.CARD not in flow.effects:
        flow = flow.causing(Tune.CARD)
    pace = flow.pace.after(news)
    if offer and isinstance(offer.move, Swap | Steal) and not offer.robots:
        pace = pace.after_offer(offer.move)
    if flow.table.busy:
        pace = replace(pace, busy_at=flow.now)
    elif pace.beeped:  # a card was only peeked at
        pace = replace(pace, beeped=0)
    return flow if pace is flow.pace else replace(flow, pace=pace)
