"""What the page is told of the companion and the game in hand."""

import zlib
from collections import Counter
from typing import Any

from device.dialogue import findings, foreground
from device.dialogue.corrections import CORRECTIONS, on_their_way
from device.dialogue.menus.hints import hint_possible
from device.dialogue.menus.items import settings_of
from device.dialogue.screen import Icon, Screen, Seat, Sides, say, say_count
from device.dialogue.state import Flow, Mode
from device.dialogue.wording import face_name, winner_screen
from device.preferences import Setting
from device.screens.render import render
from device.screens.symbols import picture_name
from device.web.move_list import listed_moves
from device.web.words import Translator, page_words
from rules.cards import VALUES, Face
from rules.row import free
from rules.state import Game, as_json
from vision.sources.photos import PHONE

_LAST_MOVES = 12  # the page asks for the rest


def basis(flow: Flow, number: int) -> dict[str, Any]:
    """What a request names as the game and state that it was made on. It outlasts a restart."""
    timeline = flow.timeline
    state = f"{len(timeline.steps)}-{timeline.head}-{zlib.crc32(repr(flow.game).encode()):x}"
    return {"game": number, "state": state, "prompt": flow.prompt_number}


def board(flow: Flow, screen: Screen, number: int) -> dict[str, Any]:
    """`number` is the game's."""
    timeline, words = flow.timeline, Translator.of(flow)
    unnamed = not any(flow.seat(seat).name for seat in flow.game.seats)
    to_add = _to_add(screen)
    return {
        "basis": basis(flow, number),
        "asked": flow.prompt_number,
        "language": words.language,
        "words": page_words(words),
        "game": _game(flow, words) if flow.started else None,
        "first_evening": not flow.started or (number == 1 and len(timeline.steps) == 1 and unnamed),
        "under_way": flow.running and bool(timeline.head),
        "centre": words(say("Centre: {n}", n=flow.game.centre)),
        "pixels": render(screen, words.language).tobytes().hex(),
        "picture": _picture(screen),
        "headline": words(screen.speech or screen.title),
        "note": f"{' + '.join(map(str, to_add[1]))} = ?" if to_add else words(screen.note),
        "to_add": [f"{to_add[0].number}-{value}" for value in to_add[1]] if to_add else [],
        "speech": words(screen.speech),
        "answers": _answers(flow, screen, words),
        "faults": [words(findings.FAULTS[fault].sentence) for fault in sorted(flow.surroundings.faults)],
        "undo": bool(timeline.head),
        "redo": bool(timeline.undone),
        "camera": flow.surroundings.sees,
        "no_camera": words(unseeing.sentence) if (unseeing := findings.of_camera(flow.surroundings)) else "",
        "phones_off": flow.preferences.phone is False,
        "has_camera": flow.surroundings.camera,
        "moves": listed_moves(flow, words, _LAST_MOVES),
        "settings": [_setting(key, setting, words) for key, setting in settings_of(flow).items()],
        "photo": {
            "most": PHONE.bytes,
            "too_large": words(say("A photo may have {n} MB at most.", n=PHONE.bytes // 10**6)),
        },
        "aim": _aim(flow, words) if flow.mode is Mode.AIM else None,
        "census": _census(flow, words) if flow.mode is Mode.DECK else None,
    }


def _game(flow: Flow, words: Translator) -> dict[str, Any]:
    game, told = flow.game, as_json(flow.game)
    for number, player in enumerate(told["players"], 1):
        seat = flow.seat(number)
        player |= words.seat(seat) | {
            "typed": seat.name,
            "stacks": [_stack(game, number, value, words) for value in VALUES],
            "help": f"help:{game.player(number).name.casefold()}",  # the key of that setting
        }
    due = say_count("Flip {n} card", "Flip {n} cards", game.flips_due) if game.flips_due else None
    # Once the flips are done the companion calls the next player, although this one may still act.
    whose = say("{name}'s turn", name=flow.player) if game.flips_due else say("{name} has flipped", name=flow.player)
    won = winner_screen(flow) if game.over else None
    return told | {
        "flipped": [] if game.over else [card.face for card in flow.flips],
        "due": words(due),
        "whose": words(won.title if won else whose),
        "why": words(won.note if won else None),
        "robot": flow.timeline.robot,
        "may": {name: bool(correction.possible(game)) for name, correction in CORRECTIONS.items()}
        | {
            "hint": hint_possible(flow),
            "trade": flow.running and (not game.flips_due or bool(game.on_turn.thieves)),
        },
    }


def _stack(game: Game, seat: int, value: int, words: Translator) -> dict[str, Any]:
    stack, unprotected = game.player(seat).row[value - 1], free(game.player(seat).row)[value - 1]
    return {
        "cards": [
            {"face": f"{colour}{value}", "locked": n < len(stack) - unprotected} for n, colour in enumerate(stack)
        ],
        "coming": [f"{colour}{value}" for colour in on_their_way(game, seat, value)],
        "free": unprotected,
        "height": words(say_count("{n} card", "{n} cards", len(stack))),
    }


def _to_add(screen: Screen) -> tuple[Seat, tuple[int, ...]] | None:
    """Whose cards, and which, a child is being asked to add up."""
    art = screen.art
    return art.sides[0] if isinstance(art, Sides) and len(art.sides) == 1 and not art.totals else None


def _picture(screen: Screen) -> str:
    match screen.picture:
        case Seat() as seat:
            return picture_name(seat)
        case Icon(name):
            return name
    return "pea"


def _answers(flow: Flow, screen: Screen, words: Translator) -> dict[str, Any]:
    """What ok and back would do, where that is not something that the page has a better way to do."""
    keys, asking = screen.keys, foreground.front(flow).kind in ("dialog", "question")
    if not keys or not (asking or flow.running):
        return {}
    ok = words.seat(keys.ok) if isinstance(keys.ok, Seat) else keys.ok and {"name": words(keys.ok)}
    if _to_add(screen):  # "no" to a total is no refusal of the swap
        return {"ok": ok, "back": words(say("no")), "no_presses": "right", "more": False}
    return {
        "ok": ok,
        "back": words(keys.back) if asking or keys.back == say("no") else "",
        "more": asking and bool(keys.more),
    }


def _setting(key: str, setting: Setting, words: Translator) -> dict[str, Any]:
    options = setting.options
    return {
        "key": key,
        "title": words(setting.title),
        "about": words(setting.about),
        "question": words(say(setting.question, n="{n}")) if setting.question else "",
        "value": setting.value,
        "options": [[each.value, words(each.name)] for each in options] if isinstance(options, list) else None,
        "most": options[-1] if isinstance(options, range) else None,
    }


def _aim(flow: Flow, words: Translator) -> dict[str, Any]:
    verdict = findings.of_sight(sight := flow.surroundings.sight)
    return {"verdict": words(verdict.sentence), "good": verdict is findings.GOOD_SIGHT, "bounded": sight.bounded}


def _census(flow: Flow, words: Translator) -> dict[str, Any]:
    census = flow.census
    counts = Counter(card.face for card in census.shown)
    return {
        "total": words(say_count("{n} card", "{n} cards", len(census.shown))),
        "size": len(census.shown),
        "counts": {face: counts[face] for face in Face if counts[face]},
        "unread": flow.table.unread,
        "weak": [
            {"card": str(card), "name": f"{words(face_name(card.face))} · {card.copy:02}"}
            for card in sorted(census.weak)
        ],
    }
