"""How the menu shows the settings, which `device/preferences.py` defines, and what it asks on the first start."""

from dataclasses import replace
from functools import partial

from device.dialogue.actions import back, close, opening, then
from device.dialogue.menus.checks import aiming, check_deck, findings_page
from device.dialogue.menus.items import choosing, item, picking_number, settings_of
from device.dialogue.menus.phone import phone_page
from device.dialogue.menus.setup import new_game_page
from device.dialogue.screen import Icon, Screen, Tune, say
from device.dialogue.state import Action, Flow, Mode, Prompt
from device.dialogue.wording import CHOOSE
from device.preferences import Setting

PHONE = item("phone", say("Connect a phone"), opening(phone_page, Mode.PATIENT))
# A choice that can be heard or seen is tried at once.
_AFTERWARDS = {"volume": then(back, partial(Flow.causing, effect=Tune.TURN)), "camera": aiming()}


def options_page(flow: Flow) -> list[Prompt]:
    items = [_entry(key, setting) for key, setting in settings_of(flow).items()]
    if flow.surroundings.camera:
        items += [item("camera", say("Aim the camera"), aiming()), item("deck", say("Check the deck"), check_deck)]
    return [*items, item("tick", say("Is everything working?"), opening(findings_page)), PHONE]


def _entry(key: str, setting: Setting) -> Prompt:
    icon, value = Icon(setting.icon), setting.value
    if setting.options is None:
        now, keys = say("Now: on") if value else say("Now: off"), replace(CHOOSE, ok=say("change"))
        return Prompt(Screen(icon, setting.title, None, now, keys), choosing(key, not value, then()))
    if isinstance(setting.options, range):
        picker = picking_number(icon, say("How many?"), setting.options, value, lambda n: choosing(key, n, back))
        return item(setting.icon, setting.title, picker)
    return item(setting.icon, setting.title, _asking(key, _AFTERWARDS.get(key, back)))


def _asking(key: str, afterwards: Action) -> Action:
    """The present choice comes first, even if a phone makes it while this is open: `ok` then keeps it."""

    def page(flow: Flow) -> list[Prompt]:
        setting = settings_of(flow).get(key)
        if not setting or not isinstance(options := setting.options, list):  # such as a camera that was unplugged
            return options_page(flow)
        first = next((n for n, option in enumerate(options) if option.value == setting.value), 0)
        prompts = []
        for option in options[first:] + options[:first]:
            screen = Screen(None, setting.title, option.art, option.name, CHOOSE)
            if not option.art:
                screen = Screen(Icon(setting.icon), option.name, keys=CHOOSE)
            screen = replace(screen, language=option.value) if key == "language" else screen
            prompts.append(Prompt(screen, choosing(key, option.value, afterwards)))
        return prompts

    return opening(page)


def first_start(flow: Flow) -> Flow:
    """The language, unless it is known; the view and aiming, if there is a camera; the players, or a phone."""
    rest = then(close, opening(lambda flow: [*new_game_page(flow), PHONE]))
    if flow.surroundings.camera:
        rest = then(close, _asking("view", then(close, aiming(rest))))
    return rest(flow) if flow.preferences.language else _asking("language", rest)(flow)
