"""The cards on a family's table, and the hands that move them. Each act yields scenes, with their seconds."""

import cmath
import math
import random
from dataclasses import replace

from tests.support.families.players import TORN, VALUES, Card
from tests.support.families.seating import BOW, MOVED_IN, Area
from tests.support.table_camera import TableScene
from vision.simulated.scene import DrawnCard
from vision.tag import SEAT_MARKS

_BESIDE = {"suffered": -2, "mash": -1, "seat": 0, "badluck": 1, "thief": 2}  # pitches from the middle of a place
_AT_THE_ENDS = {"mash": -3.6, "badluck": 3.6, "thief": 3.6}
_BACKS = 40  # more look the same
_PASSING = 0.16  # seconds; no two frames catch a moving card at one spot


class Tabletop:
    def __init__(self, seating, habits, rng):
        self.seating, self._habits, self._rng = seating, habits, rng
        self.time = self.moved_at = 0.0  # now, and when a card last came to rest or was picked up
        self.scene = TableScene(box=seating.box and (seating.box.middle, seating.box.reach))  # without cards or arms
        self.backs = []
        self.lying = {}  # how each card is drawn, from the bottom up
        self.elbows = ()
        self._drawn = ()
        self._boxed = []
        seats = range(1, len(seating.chairs) + 1)
        self._packed = not habits.isdisjoint(("packed rows", "closed up"))
        self._slots = {seat: {} if self._packed else {v: v - 3.5 for v in VALUES} for seat in seats}
        self._ways = {seat: rng.choice((1, -1, -1)) if "mirrored rows" in habits else 1 for seat in seats}
        for slots in self._slots.values() if not habits.isdisjoint(("unsorted rows", "sorted in the end")) else ():
            slots.update(zip(VALUES, rng.sample(list(slots.values()), 6), strict=True))
        self._pushed, self._moved_in = dict.fromkeys(seats, 0), dict.fromkeys(seats, 0)
        self._fan_step = math.copysign(rng.uniform(1.4, 3), seating.fan)
        self._fan_step = seating.fan if "in columns" in habits else self._fan_step
        self._piles = {seat: dict(_BESIDE) for seat in seats}
        self.seat_cards = {} if "no seat cards" in habits else {n: Card("seat", SEAT_MARKS[n - 1]) for n in seats}
        if "other seat cards" in habits:
            numbers = sorted(rng.sample(range(5), len(seats)))
            self.seat_cards = {seat: Card("seat", SEAT_MARKS[n]) for seat, n in zip(seats, numbers, strict=True)}
            for card in (Card("seat", mark) for n, mark in enumerate(SEAT_MARKS[:5]) if n not in numbers):
                self.lying[card] = self.in_centre(card)
        for seat, card in self.seat_cards.items():
            if "seat cards aside" in habits:
                self._piles[seat] = dict(zip(_BESIDE, rng.sample((-2.4, -1.2, 0, 1.2, 2.4), 5), strict=True))
            self.lying[card] = self.on_pile(card, seat, "seat")
        self.redraw()

    def chair(self, seat):
        return self.seating.chairs[seat - 1]

    def redraw(self):
        self._drawn = (*self.backs, *self.lying.values())

    def change(self, **changes):
        self.scene = replace(self.scene, **changes)

    # Where a card would lie

    def drawn(self, card, at, angle):
        return DrawnCard(card.sticker, at, angle + card.turned, card.corner, self.seating.card)

    def before(self, card, seat, along, ahead):
        off, askew = (1, 12) if "askew" in self._habits else (0.5, 6)
        chair, uniform = self.chair(seat), self._rng.uniform
        at = chair.spot(along + uniform(-off, off) / 2, ahead + uniform(-off, off))
        return self.drawn(card, at, math.degrees(cmath.phase(chair.right)) + uniform(-askew, askew))

    def on_pile(self, card, seat, pile):
        pile = "badluck" if pile == "thief" and "one pile" in self._habits else pile
        if pile == "mash" and "mash in one heap" in self._habits:
            return self.in_centre(card, self.seating.centre[-1])
        if pile == "spare":
            return self.before(card, seat, 3 * self.seating.pitch, self.chair(seat).piles)
        drawn = self.before(card, seat, self._piles[seat][pile] * self.seating.pitch, self.chair(seat).piles)
        if pile in _AT_THE_ENDS and "piles at the ends" in self._habits:
            drawn = self.before(card, seat, _AT_THE_ENDS[pile] * self.seating.pitch, self.chair(seat).row)
        if pile == "mash" and "mash in a line" in self._habits:
            pile_so_far = sum(other.face == "mash" and abs(at.at - drawn.at) < 14 for other, at in self.lying.items())
            return replace(drawn, at=drawn.at - self.chair(seat).right * min(12, 2.5 * pile_so_far))
        if pile == "seat" and "seat cards aside" in self._habits:
            return replace(drawn, angle=self._rng.uniform(0, 360))
        return replace(drawn, text="") if pile == "mash" and "mash face down" in self._habits else drawn

    def has_slot(self, card, player):
        """In a packed row, a value that was never laid has none."""
        return card.value in self._slots[player.seat]

    def in_row(self, card, seat, height):
        fan = math.copysign(min(abs(self._fan_step) * height, abs(self.seating.fan)), self._fan_step)
        slot, ahead = self._slots[seat][card.value], self.chair(seat).row + fan + self._moved_in[seat]
        if "two lines" in self._habits:
            slot, ahead = slot - math.copysign(1.5, slot), ahead + (self.seating.card + 1) * (slot > 0)
        ahead += BOW * (1 - (slot / 2.5) ** 2) * ("curved rows" in self._habits)
        return self.before(card, seat, slot * self.seating.pitch * self._ways[seat] + self._pushed[seat], ahead)

    def in_front(self, card, seat):
        """On the free spot of the centre's side of a row that is nearest to its player."""
        chair, size = self.chair(seat), self.seating.card
        ahead = 2 * abs(chair.area.middle - chair.edge) + size / 2 + 0.5
        for along in (-0.5, 0.5, -1.5, 1.5, -2.5, 2.5):
            drawn = self.before(card, seat, along * self.seating.pitch, ahead)
            others = [each.area for each in self.seating.chairs if each is not chair] + [self.seating.box]
            clear = all(Area(drawn.at, size * (0.5 + 0.5j)).clear_of(area) for area in others if area)
            if clear and self._room_at(drawn.at) > size * 0.95:
                return drawn
        return self.in_centre(card)

    def in_centre(self, card, at=None):
        at = at or max(self._rng.sample(self.seating.centre, 12), key=self._room_at)
        return self.drawn(card, at, self._rng.uniform(0, 360))

    def _room_at(self, at):
        return min((abs(at - drawn.at) for drawn in self.lying.values()), default=99)

    # Acts

    def wait(self, seconds, arm=None, carried=None):
        self.time += seconds
        scene, arms = self.scene, (*self.elbows, arm) if arm else self.elbows
        cards = (*self._drawn, carried) if carried else self._drawn
        yield seconds, TableScene(cards, arms, scene.bump, scene.covers, scene.box, scene.light, scene.sun)

    def arm(self, seat, hand):
        chair, side = self.chair(1 if "one pair of hands" in self._habits else seat), 10
        if "either hand" in self._habits:
            side = random.Random(f"hand {self.time // 2}").choice((-18, 18))
        if "walking about" in self._habits:
            chair = random.Random(f"{seat} {self.time // 40}").choice([chair, *self.seating.chairs])
        return chair.spot(side, -14), hand

    def reach(self, seat, at):
        shoulder, _ = self.arm(seat, at)
        quick = 0.6 if "hasty" in self._habits else 1
        yield from self.wait(_PASSING * quick, (shoulder, (shoulder + 2 * at) / 3))
        yield from self.wait(self._rng.uniform(0.2, 0.4) * quick, (shoulder, at))

    def hold(self, card, seat, at, seconds=_PASSING):
        """Face up at the fingertips, and never quite still."""
        for _ in range(round(seconds / _PASSING)):
            near = at + complex(self._rng.gauss(0, 0.6), self._rng.gauss(0, 0.6))
            shoulder, _ = self.arm(seat, near)
            hand = near + (shoulder - near) / abs(shoulder - near) * self.seating.card
            yield from self.wait(_PASSING, (shoulder, hand), self.drawn(card, near, self._rng.uniform(0, 360)))

    def pick_up(self, cards, by):
        """With one sweep of the hand."""
        if lying := [card for card in cards if card in self.lying]:
            for card in lying[:: max(1, len(lying) - 1)]:
                yield from self.reach(by, self.lying[card].at)
            for card in lying:
                del self.lying[card]
            self.redraw()
            self.moved_at = self.time

    def put(self, card, drawn, by, beneath=()):
        came_from = self.lying.get(card)
        yield from self.pick_up([*beneath, card], by)
        if came_from and drawn.text and abs(came_from.at - drawn.at) > 12:
            yield from self.hold(card, by, came_from.at + (drawn.at - came_from.at) * self._rng.uniform(0.3, 0.7))
            if "pushed halfway" in self._habits and not beneath and self._rng.random() < 0.5:
                yield from self._rest_on_the_way(card, by, (came_from.at + drawn.at) / 2)
        if "slow hands" in self._habits:
            yield from self.wait(self._rng.uniform(0.5, 4), self.arm(by, self.chair(by).spot(8, 2)))
        yield from self.reach(by, drawn.at)
        self.lying |= {other: replace(drawn, text=other.sticker, corner=other.corner) for other in beneath}
        self.lying[card] = drawn
        card.shown |= bool(drawn.text not in ("", TORN) and self.scene.light)
        self.redraw()
        self.moved_at = self.time
        yield from self.wait(_PASSING, self.arm(by, drawn.at))

    def slide_under(self, card, stack, by):
        """The stack is only nudged."""
        yield from self.pick_up([card], by)
        if drawn := self.lying.get(stack[0]):
            yield from self.reach(by, drawn.at)
            self.lying[card] = replace(drawn, text=card.sticker, corner=card.corner)
            for upper in (upper for upper in stack if upper in self.lying):
                old = self.lying.pop(upper)
                self.lying[upper] = replace(old, at=old.at + self._rng.uniform(-0.1, 0.1))
            self.redraw()
            self.moved_at = self.time

    def _rest_on_the_way(self, card, by, at):
        if self._room_at(at) > 1.2 * self.seating.card:
            self.lying[card] = self.in_centre(card, at)
            self.redraw()
            yield from self.wait(self._rng.uniform(0.5, 3))
            yield from self.pick_up([card], by)

    def lay_out_backs(self, count):
        spots = self._rng.sample(self.seating.centre, min(count, _BACKS))
        spots = self.seating.centre[:1] * min(count, 3) if "draw pile" in self._habits else spots
        self.backs = [DrawnCard("", at, self._rng.uniform(0, 90), 0, self.seating.card) for at in spots]
        self.redraw()

    def draw(self, by, left):
        """Take a back from the centre, in which `left` cards stay. Returns where it lay."""
        back = max(self._rng.sample(self.backs, min(8, len(self.backs))), key=lambda b: min(10, self._room_at(b.at)))
        yield from self.reach(by, back.at)
        if left < len(self.backs):
            self.backs.remove(back)
            self.redraw()
        if "draw pile" in self._habits:
            beside = sorted(self.seating.centre, key=lambda at: abs(at - back.at))
            free = (at for at in beside if min(abs(at - back.at), self._room_at(at)) > 1.3 * self.seating.card)
            return next(free, None)
        return back.at if self._room_at(back.at) > self.seating.card else None

    def turn_back(self, card, by, left):
        at = self.lying[card].at
        yield from self.pick_up([card], by)
        if len(self.backs) < min(left, _BACKS):
            self.backs.append(DrawnCard("", at, self._rng.uniform(0, 90), 0, self.seating.card))
            self.redraw()

    def box(self, cards, by):
        if "trophies" in self._habits:
            box = Area(self.chair(by).spot(3 * self.seating.pitch, self.chair(by).piles), 0)
        elif not (box := self.seating.box):
            yield from self.pick_up(cards, by)
            yield from self.wait(0.3, self.arm(by, self.chair(by).spot(8, 2)))
            return
        if "loose box" in self._habits:
            yield from self._throw_into(box, cards, by)
            return
        off = self.seating.card * (0.1 if "trophies" in self._habits else 0.4)
        at = box.middle + complex(self._rng.uniform(-off, off), self._rng.uniform(-off, off))
        yield from self.pick_up(cards, by)
        moved_at, shown = self.moved_at, cards[-1].shown
        yield from self.put(cards[-1], self.in_centre(cards[-1], at), by, cards[:-1])
        self.moved_at, cards[-1].shown = moved_at, shown  # the box does not show whose it was
        self._boxed += cards
        for deep in self._boxed[:-24] if self.seating.box else ():  # nothing of them shows any more
            self.lying.pop(deep, None)
        self.redraw()

    def _throw_into(self, box, cards, by):
        yield from self.pick_up(cards, by)
        yield from self.reach(by, box.middle)
        off = box.reach.real - self.seating.card * 0.7
        for card in cards:
            self.lying[card] = self.in_centre(card, box.middle + complex(*(self._rng.uniform(-off, off) for _ in "xy")))
        self._boxed += cards
        for deep in self._boxed[:-40]:
            self.lying.pop(deep, None)
        self.redraw()

    def move_box(self, by):
        old, new = self.seating.box, self.seating.next_box or self.seating.box
        inside = {card: drawn for card, drawn in self.lying.items() if card in self._boxed}
        yield from self.pick_up(list(inside), by)
        yield from self.reach(by, new.middle)
        self.lying |= {card: replace(drawn, at=drawn.at + new.middle - old.middle) for card, drawn in inside.items()}
        self.seating.box = new
        self.change(box=(new.middle, new.reach))
        self.redraw()

    def make_room(self, player, value, by):
        """Find a spot for a value that is new to the row, unless each has its own."""
        slots, there = self._slots[player.seat], self._values_lying(player)
        if value not in there and "first free spot" in self._habits:
            slots[value] = min({v - 3.5 for v in VALUES} - {slots[v] for v in there})
        elif value not in there and self._packed:
            yield from self.pack(player, by, value)

    def _values_lying(self, player):
        return [value for value, stack in player.row.items() if any(card in self.lying for card in stack)]

    def pack(self, player, by, value=None):
        """Slide the stacks side by side, with room for this value."""
        slots, values = self._slots[player.seat], sorted({value, *self._values_lying(player)} - {None})
        if not values:
            return
        first = min(max(-2.5, slots.get(values[0], min(slots.values(), default=-1.5))), 3.5 - len(values))
        wanted = {v: first + n for n, v in enumerate(values)}
        step = self.seating.pitch * self._ways[player.seat]
        yield from self._slide(player, {v: (wanted[v] - slots[v]) * step for v in values if v != value}, by)
        self._slots[player.seat] = wanted

    def push_row(self, player):
        pushed = self._rng.uniform(-2, 2)
        yield from self._slide(player, dict.fromkeys(VALUES, pushed - self._pushed[player.seat]), player.seat)
        self._pushed[player.seat] = pushed

    def change_chairs(self, one, other):
        """Each gathers all that lies in their place, and lays it out again at the other's."""
        own = {player: self._piles_lying(player) for player in (one, other)}
        for player, heaps in own.items():
            for cards in (*player.row.values(), *heaps.values()):
                yield from self.pick_up(cards, player.seat)
        chairs = self.seating.chairs
        chairs[one.seat - 1], chairs[other.seat - 1] = chairs[other.seat - 1], chairs[one.seat - 1]
        yield from self.wait(self._rng.uniform(5, 20))
        for player, heaps in own.items():
            for name, cards in (*player.row.items(), *heaps.items()):
                if cards:
                    top, seat = cards[-1], player.seat
                    drawn = self.in_row(top, seat, 0) if top.value else self.on_pile(top, seat, name)
                    yield from self.put(top, drawn, seat, cards[:-1])

    def _piles_lying(self, player):
        held = {face: [card for card in player.held if card.face == face] for face in ("thief", "badluck")}
        piles = {"mash": player.mash, "suffered": player.suffered, **held, "seat": [self.seat_cards.get(player.seat)]}
        return {name: [card for card in cards if card in self.lying] for name, cards in piles.items()}

    def sort_row(self, player):
        self._slots[player.seat] = {value: value - 3.5 for value in VALUES}
        for stack in player.row.values():
            yield from self.pick_up(stack, player.seat)
        yield from self._lay_row_again(player)

    def move_row_in(self, player):
        self._moved_in[player.seat] = MOVED_IN
        return self._lay_row_again(player)

    def _lay_row_again(self, player):
        for stack in filter(None, player.row.values()):
            shown = stack[-1].shown
            yield from self.put(stack[-1], self.in_row(stack[-1], player.seat, 0), player.seat, stack[:-1])
            stack[-1].shown = shown or stack[-1].shown

    def _slide(self, player, distances, by):
        """The stack in front goes first, so that none is pushed onto another."""
        right = self.chair(player.seat).right
        stacks = [([card for card in player.row[v] if card in self.lying], far) for v, far in distances.items() if far]
        stacks = [(stack, far) for stack, far in stacks if stack]
        for stack, far in sorted(stacks, key=lambda s: -(self.lying[s[0][0]].at / right).real * math.copysign(1, s[1])):
            yield from self.wait(0.25, self.arm(by, self.lying[stack[-1]].at))
            for card in stack:
                drawn = self.lying.pop(card)
                self.lying[card] = replace(drawn, at=drawn.at + far * right)
            self.redraw()
            yield from self.wait(0.15, self.arm(by, self.lying[stack[-1]].at))
