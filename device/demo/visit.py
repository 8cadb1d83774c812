"""A visitor at the pretend table: what their taps do, and what they are told to do next."""

from collections import Counter
from typing import Any

from device.app.companion import Companion, Moment
from device.demo.autoplay import Autoplay
from device.demo.table import PretendTable
from device.dialogue import foreground
from device.dialogue.commands import notice_command
from device.dialogue.effects import Errand
from device.dialogue.inputs import Command, Press
from device.dialogue.screen import Text, say
from device.dialogue.state import Flow
from device.screens.language import translate
from device.table.account.holders import Holder
from rules.moves import Swap
from vision.tag import seat_of

ONLY_A_DEMO = notice_command("pea", say("This is only a demo"))


class Visit:
    def __init__(self, companion: Companion, seed: int | None = None) -> None:
        self._companion, self._view = companion, companion.flow.preferences.view
        self.table = PretendTable(seed)
        self.autoplay = Autoplay(self.table)
        self._not_here = False  # something was asked for that only a real companion does
        companion.listeners.append(self._listen)
        self.table.follow(companion.flow)

    def tend(self, now: float) -> None:
        """Call often."""
        if self._not_here:
            restored = (
                Command("prefer", {"key": "phone", "value": None}),
                Command("prefer", {"key": "view", "value": self._view}),
            )
            for command in (Command("close"), *restored, ONLY_A_DEMO):
                self._companion.handle(command, now)
            self._not_here = False
        if self._view == "table":
            return
        self.table.follow(self._companion.flow)
        if button := self.autoplay.act(self._companion.flow):
            self._companion.handle(Press(button), now)

    def grant(self, wish: dict[str, Any]) -> bool:
        """Whether the wish was one for the table. Whoever does anything to the game takes over from the autoplay."""
        table, flow = self.table, self._companion.flow
        self.autoplay.playing &= wish.get("do") == "prefer"
        match wish:
            case _ if self._view == "table":  # its film cannot follow to another game
                self._not_here = wish.get("do") in ("start", "reopen")
                return self._not_here
            case {"do": "flip"} if _sum_is_asked(flow):
                self._companion.handle(notice_command("sums", say("First choose the sum")), flow.now)
            case {"do": "flip"}:
                table.flip()
            case {"do": "clear"}:
                self._refuse()
                table.clear()
            case {"do": "bring" | "choose", "seat": int(seat), "value": int(value)} if 0 <= value <= 6:
                taken = [card for card, stack in table.chosen.items() if stack == (seat, value)]
                if taken and wish["do"] == "choose":
                    table.take_back(taken[-1], lay_again=self._refuse())
                else:
                    table.bring((seat, value))
                    self._introduce()
            case {"do": "take", "card": str(name)}:
                cards = [card for card in table.on_mat if str(card) == name]
                table.take_back(*cards, lay_again=bool(cards) and self._refuse())
            case {"do": "seat", "seat": int(seat)} if seat in flow.game.seats:
                if table.seat:
                    table.take_back(lay_again=self._refuse())
                table.lay_seat_card(None if seat == table.seat else seat)
            case {"do": "auto", "on": bool(on)}:
                if on and flow.game.over:
                    self._companion.handle(Command("rematch"), flow.now)
                self.autoplay.playing = on
            case _:
                if wish.get("button") == "back" and foreground.front(flow).kind == "question":
                    self._companion.handle(Press("back"), flow.now)
                    table.clear()  # or the refused cards would spoil the next swap
                    return True
                return False
        return True

    def describe(self, moment: Moment) -> dict[str, Any]:
        if self._view == "table":
            watching = say("Pretend children play by themselves. This map is what the camera makes of their table.")
            return {"open": True, "watching": translate(watching, moment.language)}
        table = self.table
        wanted, text = self._next(moment.flow)
        return {
            "mat": [
                {"card": str(card), "seat": seat_of(drawn.text), "angle": drawn.angle}
                for card, drawn in table.on_mat.items()
            ],
            "chosen": Counter(f"{seat}-{value}" for seat, value in table.chosen.values()),
            "seat": table.seat,
            "auto": self.autoplay.playing,
            "busy": table.busy,
            "wanted": wanted,
            "next": translate(text, moment.language),
        }

    def _listen(self, moment: Moment) -> None:
        chosen = moment.flow.preferences
        self._not_here |= Errand.SWITCH_OFF in moment.effects or bool(chosen.phone) or chosen.view != self._view

    def _introduce(self) -> None:
        """Say whose a card is if the camera cannot know: it was typed in, or the robot took it or an equal one."""
        chosen, counted = self.table.chosen.items(), self.table.counted
        if unsure := {str(card): seat for card, (seat, _) in chosen if counted.get(card) != Holder((seat,))}:
            self._companion.handle(Command("locate", {"cards": unsure}), self._companion.flow.now)

    def _refuse(self) -> bool:
        """Cards that are taken back must not make their offer by silence."""
        flow = self._companion.flow
        if asked := bool(flow.offer) and not flow.dialogs and bool(self.table.chosen or self.table.seat):
            self._companion.handle(Press("back"), flow.now)
        return asked

    def _next(self, flow: Flow) -> tuple[str, Text]:
        """The control to use next, and the words for it."""
        game = flow.game
        if self.autoplay.playing:
            return "", say("The children are playing. Tap the pile to take over.")
        if flow.dialogs:
            return "", say("The companion's menu is open. Use its four buttons.")
        if game.over:
            return "", say("The game is over. Start a new one, or let it play by itself.")
        if flow.offer:
            return "ok", say("Tap the yellow button for yes, or the cross for no.")
        if self.table.seat:
            return "", say("That is a seat card. Alone, it gives its player the turn. With cards, it claims them.")
        if self.table.chosen:
            return "", say("A swap needs the same sum from two players. A second tap takes a card back.")
        if game.flips_due:
            return "pile", say("Tap the pile to flip a card.")
        if game.centre:
            return "pile", say("Tap cards in the rows to swap or steal, or the pile for the next turn.")
        return "ok", say("Tap cards for a last swap, or the yellow button to finish.")


def _sum_is_asked(flow: Flow) -> bool:
    swap = flow.offer is not None and isinstance(flow.offer.move, Swap)
    return swap and flow.preferences.help_for(flow.game.on_turn.name).sums
