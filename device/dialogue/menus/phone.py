"""Connect a phone: open the page to the home network, show how to reach it, and close it again."""

from functools import partial
from textwrap import wrap

from device.dialogue.actions import back, opening, prefer, then
from device.dialogue.effects import Errand
from device.dialogue.menus.items import item
from device.dialogue.screen import Icon, Link, Screen, say, verbatim
from device.dialogue.state import Flow, Prompt
from device.dialogue.wording import BROWSE, YES_NO


def phone_page(flow: Flow) -> list[Prompt]:
    """`Surroundings.link` is None while the page is closed to phones, and empty if it is open with no network."""
    link, chosen = flow.surroundings.link, flow.preferences.phone
    from_the_top = opening(phone_page, instead=True)
    if link is None and not chosen:
        turn_on = then(from_the_top, partial(prefer, phone=True))
        return [Prompt(Screen(Icon("phone"), say("Let phones connect?"), keys=YES_NO), turn_on)]
    turn_off = item("power", say("Turn off for phones"), then(partial(prefer, phone=False), back))
    if not link:
        title = say("One moment") if link is None else say("No network: check the Wi-Fi")
        return [Prompt(Screen(Icon("phone"), title, keys=BROWSE)), turn_off]
    address, _, token = link.removeprefix("http://").partition("/?t=")
    renew = then(from_the_top, partial(Flow.causing, effect=Errand.RENEW_LINK))
    return [
        Prompt(Screen(art=Link(link), keys=BROWSE)),
        Prompt(Screen(title=say("Or open {address}", address=address), keys=BROWSE)),
        Prompt(
            Screen(
                title=verbatim(" ".join(wrap(token, 4, break_on_hyphens=False))),
                note=say("Type this code"),
                keys=BROWSE,
            )
        ),
        item("lock", say("New code: shut out old phones"), renew),
        turn_off,
    ]
