"""A script of cards, presses and seconds, played through the real companion."""

from device.app.companion import Companion
from device.app.listeners import transcript
from device.dialogue import foreground
from device.dialogue.actions import do, start
from device.dialogue.inputs import Press
from device.saves.store import Store
from device.screens.language import translate
from device.screens.render import render
from rules import record
from rules.notation import parse_card
from vision.mat import Mat

# Ana's flips are done. She holds a thief and a bad-luck pea; Luis's 2s lie under a red.
MIDGAME = """
flip g1-01 g3-01 thief-01 badluck-01
end
flip g4-01 g2-01 r2-01 g5-01
end
flip g6-01 mash-01 g4-02 g1-02
end
flip g3-02 mash-02 mash-03 g2-02
"""


def cards(text):
    """A seat card is written as its seat, such as p2."""
    return tuple(int(word[1]) if word[0] == "p" else parse_card(word) for word in text.split())


def mat_of(pieces):
    seats = tuple(piece for piece in pieces if isinstance(piece, int))
    return Mat(tuple(piece for piece in pieces if piece not in seats), seats=seats)


class Table:
    def __init__(self, lines="", players="Ana, Luis, Eva", robot=None, folder=None, camera=True):
        self.companion = Companion(Store(folder), camera)
        self.now, self.mat, self.log, self.tunes = 0.0, (), [], []
        self.spoken = []
        self.companion.listeners.append(self._listen)
        if lines is None:
            self.companion.resume(0)
            return
        typed = record.read(f"players {players}\n{lines}")
        self.send(lambda flow: start(flow, typed.start, robot)).send(Mat())
        for move in typed.moves:
            self.send(lambda flow, move=move: do(flow, [move]))
        self.wait(0.2).settle()
        self.log, self.tunes, self.spoken = [], [], []

    def _listen(self, moment):
        self.log += [line for _, line in moment.saved]
        self.tunes += moment.tunes
        transcript(lambda line: self.spoken.append(line["text"]))(moment)

    @property
    def flow(self):
        return self.companion.flow

    @property
    def game(self):
        return self.flow.game

    @property
    def screen(self):
        return self.companion.moment.screen

    @property
    def says(self):
        render(self.screen, "en")
        return " / ".join(translate(text, "en") for text in (self.screen.title, self.screen.note) if text)

    def send(self, happening):
        self.companion.handle(happening, self.now)
        return self

    def wait(self, seconds):
        """Ten ticks a second, but two in the middle of a long wait, which keeps the tests quick."""
        tenths = round(seconds * 10)
        halves = max(0, tenths - 20) // 5
        for tick in [0.1] * min(10, tenths) + [0.5] * halves + [0.1] * (tenths - 10 - 5 * halves):
            self.now += tick
            self.send(None)
        return self

    def settle(self):
        """Let the announcements pass, and return what they said."""
        said = []
        while foreground.announcing(self.flow):
            said += [self.says] if [self.says] != said[-1:] else []
            self.wait(0.1)
        return said

    def lay(self, text):
        self.mat += cards(text)
        return self.send(mat_of(self.mat)).wait(0.2)

    def one_by_one(self, text):
        for word in text.split():
            self.lay(word).wait(0.8)
        return self

    def turn(self, text):
        """A handful, laid card by card and then swept up."""
        return self.one_by_one(text).take().wait(3)

    def singly(self, text):
        for word in text.split():
            self.lay(word).wait(0.6).take().wait(0.4)
        return self

    def tap(self, buttons):
        for button in buttons.split():
            self.send(Press(button, self.now, held=False)).wait(0.7)
        return self

    def take(self, text=""):
        self.mat = tuple(card for card in self.mat if text and card not in cards(text))
        return self.send(mat_of(self.mat)).wait(0.2)

    def press(self, buttons, gap=0.7):
        for button in buttons.split():
            self.send(Press(button)).wait(gap)
        return self

    def choose(self, *wanted):
        """Go right to each of these screens in turn, and press ok."""
        for words in wanted:
            seen = []
            while words not in self.says:
                seen.append(self.says)
                assert len(seen) < 30, f"no {words!r} among {seen}"
                self.press("right")
            self.press("ok")
        return self
