"""Who sits where, and where the centre and the box are. Positions are complex numbers, in centimetres."""

import cmath
import math
from dataclasses import dataclass
from itertools import combinations

# How many sit at the near side, the left end, the far side and the right end, which is clockwise from above.
_ALONG_THE_SIDES = {
    2: [(1, 0, 1, 0)],
    3: [(2, 0, 1, 0), (1, 0, 2, 0)],
    4: [(2, 0, 2, 0)],
    5: [(2, 1, 2, 0), (2, 0, 2, 1)],
}
_WITH_ENDS = {
    2: [(0, 1, 0, 1), (1, 1, 0, 0), (0, 0, 1, 1)],
    3: [(1, 1, 0, 1), (1, 1, 1, 0), (1, 0, 1, 1)],
    4: [(1, 1, 1, 1), (2, 1, 1, 0)],
    5: [(2, 1, 1, 1), (1, 1, 2, 1), (2, 1, 2, 0)],
}
_SIDE_BY_SIDE = {2: [(2, 0, 0, 0)], 3: [(2, 1, 0, 0), (2, 0, 0, 1)], 4: [(2, 1, 0, 1)]}
_RIGHT_HANDS = (1, 1j, -1, -1j)
BOW = 6  # how much further in the middle of a curved row lies than its ends
MOVED_IN = 5  # how far a row is moved in
_PLAY = 2  # room at each end of a row, for pushing it along


@dataclass(frozen=True)
class Area:
    middle: complex
    reach: complex  # half its width and height
    turn: complex = 1  # the direction of its width

    def reach_towards(self, direction):
        local = direction / self.turn
        return abs(local.real) * self.reach.real + abs(local.imag) * self.reach.imag

    def clear_of(self, other, gap=0):
        return any(
            abs(((self.middle - other.middle) / way).real) >= self.reach_towards(way) + other.reach_towards(way) + gap
            for way in {self.turn, 1j * self.turn, other.turn, 1j * other.turn}
        )


@dataclass(frozen=True)
class Chair:
    edge: complex  # the point of the picture's edge that its player faces
    right: complex  # the direction of that player's right hand
    row: float  # from the edge to the middle of a stack's first card
    piles: float  # likewise, to the seat card and the piles beside it
    area: Area  # all that the player's cards may cover

    def spot(self, along, ahead):
        return self.edge + (along - 1j * ahead) * self.right


class Seating:
    """Chairs are drawn by lot until no two places overlap. A family that does not fit raises the camera."""

    def __init__(self, players, habits, rng):
        self.card = 5.5 if "small cards" in habits else 7.5 if "large cards" in habits else 6.2
        self.pitch = self.card + (1.3 if "askew" in habits else rng.uniform(0.5, 1.2))
        self.pitch = 1.5 * self.card if "wide gaps" in habits else self.pitch
        narrowest = rng.choice((110, 110, 120, 130))
        for attempt in range(4000):
            self.view = min(140 if attempt < 2000 else 160, narrowest + attempt // 10 * 2) * (1 + 9j / 16)
            room = max(0, min(1, 2 - attempt / 200))  # a crowded family keeps closer to the edge
            self.fan = (3 + 5 * room) * (("fanned away" in habits) - ("fanned towards" in habits))
            self.fan = self.card + 1 if "in columns" in habits else self.fan
            sides = rng.choice((_WITH_ENDS if "table ends" in habits else _ALONG_THE_SIDES)[players])
            sides = rng.choice(_SIDE_BY_SIDE.get(players, [sides])) if "side by side" in habits else sides
            self.chairs = list(self._chairs(sides, habits, room, rng))
            taken = [chair.area for chair in self.chairs]
            if not all(one.clear_of(other, 1) for one, other in combinations(taken, 2)):
                continue
            has_box = not habits.isdisjoint(("box in view", "box in the centre", "box moved", "loose box"))
            self._box_reach = self.card * (1.8 if "loose box" in habits else 1.1)
            self.box = self._box(taken, "box in the centre" in habits, rng) if has_box else None
            if has_box and not self.box:
                continue
            self.next_box = self._box([*taken, self.box], False, rng) if "box moved" in habits else None
            boxes = filter(None, (self.box, self.next_box))
            middle = self._anywhere(self.view.imag / 5, rng) if "centre aside" in habits else self.view / 2
            self.centre = self._centre(middle, [*taken, *boxes], "wide centre" in habits, rng)
            if len(self.centre) >= 60:
                first = rng.randrange(players)
                self.chairs = (self.chairs[first:] + self.chairs[:first])[:: -1 if "anticlockwise" in habits else 1]
                self.order = list(range(1, players + 1))  # the seats, as they take turns
                if "own order" in habits:
                    rng.shuffle(self.order)
                    self.chairs = [self.chairs[self.order.index(seat)] for seat in range(1, players + 1)]
                return
        raise ValueError(f"{players} players with {sorted(habits)} do not fit")

    def _chairs(self, sides, habits, room, rng):
        half = (4 if "piles at the ends" in habits else 3) * self.pitch + _PLAY
        for count, right in zip(sides, _RIGHT_HANDS, strict=True):
            length, across = (self.view.real, self.view.imag)[:: 1 if right.real else -1]
            play = length / 2 - count * half - 1
            for nth in range(count):
                along = rng.uniform(-play, play) / 2 if count == 1 else (half + rng.uniform(0, play)) * (1 - 2 * nth)
                if count == 2 and sides[1] != sides[3]:  # they make room for the one at the end
                    along = (half + 0.6) * (1 - 2 * nth) + (play - 0.6) * (sides[1] - sides[3]) * right.real
                edge = self.view / 2 + (along + 1j * across / 2) * right
                piles = self.card / 2 + 2.5
                row = piles + self.card + 1.8 + max(0, -self.fan)
                row += rng.uniform(5, 9) * room if "deep rows" in habits else rng.uniform(0, 1)
                depth = row + self.card / 2 + 1 + max(0, self.fan) + MOVED_IN * ("row moved in" in habits)
                depth += BOW * ("curved rows" in habits) + (self.card + 1) * ("two lines" in habits)
                if "piles in front" in habits:
                    row, piles = row - self.card - 1.8, depth - self.card / 2 - 1
                chair = Chair(edge, right, row, piles, Area(edge - 1j * right * depth / 2, half + depth * 0.5j, right))
                yield self._aslant(chair, along, room, rng) if "rows aslant" in habits else chair

    def _aslant(self, chair, along, room, rng):
        """Turned towards the centre, and moved in until it is in the picture."""
        degrees = rng.uniform(15, 40) * room * -math.copysign(1, along)
        right = chair.right * cmath.rect(1, math.radians(degrees))
        turned, middle = Area(0, chair.area.reach, right), chair.area.middle
        x, y = turned.reach_towards(1), turned.reach_towards(1j)
        middle = complex(min(max(middle.real, x), self.view.real - x), min(max(middle.imag, y), self.view.imag - y))
        edge = middle + 1j * right * turned.reach.imag
        return Chair(edge, right, chair.row, chair.piles, Area(middle, turned.reach, right))

    def _box(self, taken, central, rng):
        reach = self._box_reach
        spots = (Area(self._anywhere(reach + 1, rng), reach * (1 + 1j)) for _ in range(60))
        free = [box for box in spots if all(box.clear_of(area, 1) for area in taken)]
        free = sorted(free if central else free[:4], key=lambda box: abs(box.middle - self.view / 2))
        return free[0 if central else -1] if free else None

    def _centre(self, middle, taken, wide, rng):
        """Spots at which a back may lie."""
        reach, across = self.card * 0.6 * (1 + 1j), 0.4 if wide else 0.25
        spots = (
            middle
            + complex(rng.uniform(-1, 1) * self.view.real * across, rng.uniform(-1, 1) * self.view.imag * across * 0.7)
            for _ in range(500)
        )
        spots = (at for at in spots if min(at.real, at.imag, (self.view - at).real, (self.view - at).imag) > self.card)
        return [at for at in spots if all(Area(at, reach).clear_of(area, -0.5 if wide else 1.5) for area in taken)]

    def _anywhere(self, margin, rng):
        return complex(rng.uniform(margin, self.view.real - margin), rng.uniform(margin, self.view.imag - margin))
