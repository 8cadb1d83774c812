"""What a family chooses on the device or the page."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from rules.state import SeriesRule

LANGUAGES = {"es": "Español", "en": "English", "de": "Deutsch", "fr": "Français", "it": "Italiano", "nl": "Nederlands"}
LOUDEST = 5

View = Literal["mat", "table"]
HelpLevel = Literal["none", "hints", "sums"]


@dataclass(frozen=True)
class Help:
    """How the companion helps one player."""

    hints: bool  # it says unasked when a series can be made
    sums: bool  # the player adds up each swap


@dataclass(frozen=True)
class Preferences:
    """What is chosen on the device, and remembered."""

    language: str | None = None
    volume: int = 3
    series: SeriesRule = "top"
    deck: int | None = None
    sums: bool = False
    child_lock: bool = True  # the menu and undo open only to a held button
    always_confirm: bool = False  # no offer is made by silence
    series_alert: bool = False  # say unasked when a series can be made
    help: Mapping[str, HelpLevel] = field(default_factory=dict)  # by a player's name, casefolded
    # None leaves each of these to the settings file.
    view: View | None = None
    camera: str | None = None
    phone: bool | None = None  # whether the page is open to the home network

    def help_for(self, name: str) -> Help:
        """A player who has no help of their own gets what is set for everybody."""
        if own := self.help.get(name.casefold()):
            return Help(hints=own == "hints", sums=own == "sums")
        return Help(hints=self.series_alert, sums=self.sums)
