"""Put the right prompt on the screen, and sound and speak each one once.

The screen is worked out afresh at every step, so a question that stays for ten seconds comes up a hundred times.
`Flow.showing` remembers what was last shown, sounded and spoken, and only a change causes an effect:

    a swap is laid       prompt 41, a tune, "Swap 1 plus 3 for 4?"
    time passes          prompt 41, nothing
    ok is pressed        prompt 42, a tune, "Ana swaps 1 plus 3 for 4"
"""

from dataclasses import replace

from device.dialogue import announcements, foreground
from device.dialogue.effects import Spoken
from device.dialogue.screen import Kind, Tune
from device.dialogue.state import Flow
from rules.moves import Steal, Swap

_FLASH = 0.12  # seconds


def present(flow: Flow, by_press: bool) -> Flow:
    flow = announcements.take_news(_paced(flow))
    flow = announcements.advance(flow, foreground.yielding(flow))
    front = foreground.front(flow)
    if (pace := flow.pace.showing(front.cue, flow.now)) is not flow.pace:  # a cue is worded aloud only the first time
        flow = replace(flow, pace=pace)
        front = foreground.front(flow)
    return _speak(_sound(_number(flow, front, by_press), front), front)


def _number(flow: Flow, front: foreground.Front, by_press: bool) -> Flow:
    """A prompt that a press has brought up is not too new for the next press, so it keeps the old one's time."""
    showing = flow.showing
    if (front.kind, front.gist) == showing.gist:
        return flow
    # A wrong total is answered by an announcement, after which the same total must still be the one shown.
    question = showing.question if front.kind == "announcement" else front.gist
    showing = replace(
        showing,
        number=showing.number + 1,
        since=showing.since if by_press else flow.now,
        gist=(front.kind, front.gist),
        question=question,
        choice=showing.choice if question == showing.question else 0,
    )
    return replace(flow, showing=showing)


def _sound(flow: Flow, front: foreground.Front) -> Flow:
    """Menus are silent, and so is going through a question's answers. Whatever sounds also flashes."""
    if front.kind != "dialog":
        first, showing = front.prompts[0], flow.showing
        browsing = showing.choice and front.kind != "announcement"
        if first.tune and first.screen != showing.sounded and not browsing:
            flow = replace(flow.causing(first.tune), showing=replace(showing, sounded=first.screen))
        elif not first.tune and showing.sounded:
            flow = replace(flow, showing=replace(showing, sounded=None))
    sounds = any(isinstance(effect, Tune) for effect in flow.effects)
    return replace(flow, flash_until=flow.now + _FLASH) if sounds else flow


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
    if flow.pace.beeps_for(news) and Tune.CARD not in flow.effects:
        flow = flow.causing(Tune.CARD)
    pace = flow.pace.after(news)
    if offer and isinstance(offer.move, Swap | Steal) and not offer.robots:
        pace = pace.after_offer(offer.move)
    if flow.table.busy:
        pace = replace(pace, busy_at=flow.now)
    elif pace.beeped:  # a card was only peeked at
        pace = replace(pace, beeped=frozenset())
    return flow if pace is flow.pace else replace(flow, pace=pace)
