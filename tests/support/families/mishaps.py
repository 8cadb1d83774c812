"""All that a family does besides playing: before the game, between its turns, and after it."""

from tests.support.families.players import TORN, Player
from tests.support.table_camera import Cover

# What is done to the companion as a blind spell begins, and as it ends.
_BLIND_SPELLS = {
    "blocked": ("block", "unblock"),
    "camera off": ("unplug", "plug in"),
    "power cut": ("switch off", "switch on"),
}
_ONCE = (*_BLIND_SPELLS, "restart", "a break", "a drawing", "sun", "row moved in", "one leaves", "chairs changed")
_ONCE += ("box moved", "sorted in the end", "camera turned")


class Mishaps:
    def __init__(self, family):
        self._family, self._table, self._rng = family, family.table, family.rng
        # How many cards are left in the centre when each of these happens.
        self._due = {habit: len(family.centre) * self._rng.uniform(0.25, 0.9) for habit in _ONCE if family.does(habit)}
        self._blind = None  # since when, and what ends it
        self._rows_before = []  # it began
        self._hidden = {}  # for a player whose row is covered: by what, and until when
        self._cut_off = ()  # what hides a stack for the whole game
        self._borrowed = {}  # a card of each of these players

    @property
    def calm(self):
        return not (self._hidden or self._blind)

    def in_reach(self, player):
        return player not in self._hidden

    def shows(self, player):
        torn = any(card.sticker == TORN for stack in player.row.values() for card in stack[-1:])
        return self.in_reach(player) and not (self._blind or torn or player.full)

    def before_the_game(self):
        family, table = self._family, self._table
        if family.does("late start") or family.does("very late start"):
            self._go_blind("start")
        else:
            family.do("start")
        if family.does("last game's cards"):
            yield from self._clear_the_last_game()
        if family.does("rules explained"):
            yield from self._explain_the_rules()
        if family.does("false start"):
            yield from self._start_falsely()
        if family.does("dealt face up"):
            yield from self._deal_from_a_pile()
        if family.does("mixed face up"):
            yield from self._mix_face_up()
        if family.does("end cut off"):
            chair, along = table.chair(self._anybody().seat), self._rng.choice((2.5, -2.5)) * table.seating.pitch
            self._cut_off = (Cover(chair.spot(along, chair.row), 3.3 + 3.3j),)
            table.change(covers=self._cut_off)
        table.lay_out_backs(len(family.centre))
        for card in family.cards:
            card.shown = False
        for card in self._rng.sample(family.centre[-40:], 3) if family.does("face up among backs") else ():
            yield from table.put(card, table.in_centre(card), 1)
        yield from table.wait(self._rng.uniform(2, 5))

    def _explain_the_rules(self):
        family, table, parent = self._family, self._table, Player(self._anybody().seat)
        in_a_row = self._rng.random() < 0.5
        examples = sorted({card.value or card.face: card for card in family.cards}.values(), key=lambda c: c.value or 7)
        for card in examples:
            if card.value and in_a_row:
                yield from family.place(card, parent, parent.seat)
            else:
                yield from table.put(card, table.in_front(card, parent.seat), parent.seat)
            yield from table.wait(self._rng.uniform(1, 3 if card.value else 8))
        yield from self._mix_in(examples)

    def _start_falsely(self):
        family, table = self._family, self._table
        table.lay_out_backs(len(family.centre))
        cards = self._rng.sample([card for card in family.cards if card.value], 4 * self._rng.randint(1, 2))
        for seat, flips in enumerate(filter(None, (cards[:4], cards[4:])), 1):
            player = Player(seat)
            for card in flips:
                yield from table.put(card, table.in_centre(card), seat)
                yield from family.pause()
            for card in flips:
                yield from family.place(card, player, seat)
            yield from table.wait(self._rng.uniform(2, 6))
        yield from self._mix_in(cards)

    def _deal_from_a_pile(self):
        family, table, rng = self._family, self._table, self._rng
        at, cards = rng.choice(table.seating.centre), family.cards[:: rng.randint(1, 3)]
        for card in cards:
            table.lying[card] = table.drawn(card, at + complex(rng.random(), rng.random()) / 3, 0)
        table.redraw()
        yield from table.wait(rng.uniform(2, 10))
        for card in reversed(cards):
            yield from table.pick_up([card], 1)
            yield from table.wait(rng.uniform(0.3, 1))
        rng.shuffle(family.centre)

    def _mix_in(self, cards):
        for first in range(0, len(cards), 3):
            yield from self._table.pick_up(cards[first : first + 3], 1)
        yield from self._table.wait(self._rng.uniform(8, 30))

    def _clear_the_last_game(self):
        family, table = self._family, self._table
        old = [card for card in self._rng.sample(family.cards, min(len(family.cards), 24)) if card.value]
        players = [Player(player.seat) for player in family.players]
        for card in sorted(old, key=lambda card: card.value):
            player = self._rng.choice(players)
            list(table.make_room(player, card.value, player.seat))  # it happened before the film
            table.lying[card] = table.in_row(card, player.seat, len(player.row[card.value]))
            player.row[card.value].append(card)
        table.time = 0.0
        table.redraw()
        yield from table.wait(self._rng.uniform(4, 15))
        for player in players:
            for stack in player.row.values():
                yield from table.pick_up(stack, player.seat)
            table.lay_out_backs(len(family.centre) * player.seat // len(players))
            yield from family.pause()

    def _mix_face_up(self):
        family, table = self._family, self._table
        table.lay_out_backs(len(family.centre))
        face_up = self._rng.sample(family.cards, min(len(family.cards), self._rng.randint(6, 16)))
        for stirs in range(self._rng.randint(2, 5)):
            for card in self._rng.sample(face_up, len(face_up) // 2) if stirs else face_up:
                table.lying.pop(card, None)
                table.lying[card] = table.in_centre(card, self._rng.choice(table.seating.centre))
            table.redraw()
            yield from family.pause()
            for _ in range(3):
                yield from table.reach(self._anybody().seat, self._rng.choice(table.seating.centre))
        for card in face_up:
            yield from table.pick_up([card], self._anybody().seat)
            yield from table.wait(self._rng.uniform(0, 0.6))

    def before_turn(self, on_turn):
        family, table, rng, somebody = self._family, self._table, self._rng, self._anybody()
        chair = table.chair(somebody.seat)
        for player in [player for player, (_, until) in self._hidden.items() if table.time > until]:
            yield from self.uncover(player)
        if family.does("bumps", 0.08):
            table.change(bump=(complex(rng.uniform(-1.5, 1.5), rng.uniform(-0.6, 0.6)), rng.uniform(-0.7, 0.7)))
        if not self._blind and self._now("camera turned"):
            light = table.scene.light
            table.change(light=0)
            yield from table.wait(rng.uniform(1, 4))
            table.change(light=light, bump=(complex(rng.uniform(-1.5, 1.5), rng.uniform(-0.6, 0.6)), 180))
            yield from table.wait(rng.uniform(1, 6))
        if family.does("lamps", 0.15) and not self._blind:
            table.change(light=1.55 - table.scene.light)
        if family.does("idle undo", 0.1) and family.turns and not self._blind:
            family.do("undo")
            yield from table.wait(rng.uniform(1, 8))
            if rng.random() < 0.5:
                family.do("redo")
        if self.in_reach(somebody):
            yield from self._fidget(somebody, on_turn)
        if somebody is not on_turn and self.in_reach(somebody):
            over_the_row = chair.spot(rng.uniform(-7, 7), chair.row - 4)
            if family.does("heads", 0.3):
                self._cover(somebody, Cover(over_the_row, 9 + 10j, head=True), rng.uniform(5, 90))
            elif self._now("a drawing"):
                yield from table.reach(somebody.seat, over_the_row)
                self._cover(somebody, Cover(over_the_row, 15 + 10.5j if chair.right.real else 10.5 + 15j), 180)
                yield from table.wait(rng.uniform(20, 100))  # while it is admired
            elif (tops := [stack[-1] for stack in somebody.row.values() if stack]) and family.does("a cup", 0.2):
                yield from table.reach(somebody.seat, at := table.lying[rng.choice(tops)].at)
                self._cover(somebody, Cover(at, 3.5 + 3.5j), rng.uniform(20, 120))
            if len(family.players) > 2 and self._now("one leaves"):
                family.absent = somebody
        if not (self._blind or family.overlooked) and self._now("chairs changed"):
            for player in (pair := rng.sample(family.players, 2)):
                yield from self.uncover(player)
            yield from table.change_chairs(*pair)
            family.note("chairs changed", *(player.seat for player in pair))
        for player in family.players if self.calm and self._now("sorted in the end") else ():
            yield from table.sort_row(player)
        if self._now("box moved"):
            yield from table.move_box(somebody.seat)
        if self._now("sun"):
            table.change(sun=chair.spot(0, chair.row))
        if self._now("a break"):
            yield from table.wait(120)
        if not self._blind and self._now("restart"):
            self._go_blind("switch on")
            family.do("switch off")
            yield from table.wait(rng.uniform(20, 40))
            yield from self.after_turn()
        for habit, (beginning, end) in _BLIND_SPELLS.items():
            if not self._blind and self._now(habit):
                self._go_blind(end)
                family.do(beginning)

    def _fidget(self, player, on_turn):
        family, table, rng, seat = self._family, self._table, self._rng, player.seat
        if family.does("seat card moved", 0.08):
            yield from table.pick_up([card := table.seat_cards[seat]], seat)
            yield from table.wait(rng.uniform(0.4, 3))
            yield from table.put(card, table.on_pile(card, seat, "seat"), seat)
        if family.does("elbows", 0.15):
            chair, side = table.chair(seat), rng.choice((1, -1))
            elbow = chair.spot(26 * side, chair.row - 2)
            table.elbows = (chair.spot(20 * side, -14), elbow), (elbow, chair.spot(-10 * side, chair.row))
            yield from table.wait(rng.uniform(1, 20))
            table.elbows = ()
        if self._now("row moved in"):
            yield from table.move_row_in(player)
        for each in family.players if family.does("closed up") else ():
            yield from table.pack(each, each.seat) if self.in_reach(each) else ()
        if family.turns and family.does("backs stirred", 0.12):
            yield from self._stir_the_backs(seat)
        if family.does("straightening", 0.2):
            yield from table.push_row(player)
        greens = [stack[-1] for stack in player.row.values() if stack and not stack[-1].red]
        others = [other for other in family.players if other is not player and self.in_reach(other)]
        if greens and others and family.does("second thoughts", 0.15):
            card, other = rng.choice(greens), rng.choice(others)
            for giver, taker in ((player, other), (other, player)):
                yield from family.carry(card, giver, taker, on_turn.seat)
                yield from family.pause()
            family.note("second thoughts", seat, other.seat, card.sticker)
        if greens and family.does("fiddling", 0.2):
            card = rng.choice(greens)
            pushed = rng.random() < 0.5
            yield from table.put(card, table.in_front(card, seat), seat) if pushed else table.pick_up([card], seat)
            yield from table.wait(rng.uniform(1, 8))
            yield from family.carry(card, player, player, seat)
            family.note("fiddled", seat, card.sticker)
            yield from family.pause()

        if player not in family.overlooked and not self._blind:
            yield from self._upset_row(player, [other for other in others if other not in family.overlooked])

    def _stir_the_backs(self, seat):
        family, table, rng = self._family, self._table, self._rng
        backs = [card for card in family.centre if card not in table.lying]
        for _ in range(3):
            yield from table.reach(seat, rng.choice(table.seating.centre))
        for card in (shown := rng.sample(backs, min(len(backs), rng.randint(1, 4)))):
            table.lying[card] = table.in_centre(card)
            table.redraw()
            yield from table.reach(seat, rng.choice(table.seating.centre))
        yield from table.wait(rng.uniform(1, 4))
        for card in rng.sample(shown, len(shown)):
            yield from table.turn_back(card, seat, len(family.centre))
            family.note("peek", seat, card.sticker)
        yield from family.pause()

    def _upset_row(self, player, others):
        family, table, rng, seat = self._family, self._table, self._rng, player.seat
        stacks = [stack for stack in player.row.values() if stack]
        if stacks and family.does("row picked up", 0.1):
            yield from self._lift_and_lay(player, stacks)
        if len(stacks) == 5 and family.does("series fetched back", 0.5):
            yield from self._lift_and_lay(player, [stack[-1:] for stack in stacks], most_seconds=25)
        if stacks and family.does("row scattered", 0.08):
            yield from self._scatter(player)
        if (tops := [stack[-1:] for stack in stacks if stack[1:]]) and family.does("tops picked up", 0.2):
            yield from self._lift_and_lay(player, tops)
        for stack in (stack for stack in stacks if not stack[-1].red and any(card.red for card in stack)):
            if family.does("reds on top", 0.7):
                stack.append(stack.pop(max(n for n, card in enumerate(stack) if card.red)))
                yield from table.put(stack[-1], table.in_row(stack[-1], seat, len(stack) - 1), seat)
                family.note("red on top", seat, stack[-1].sticker)
        if (high := [stack for stack in stacks if stack[1:]]) and family.does("stack spread out", 0.2):
            for card in reversed(stack := rng.choice(high)):
                yield from table.put(card, table.in_front(card, seat), seat)
            yield from table.wait(rng.uniform(1, 6))
            for height, card in enumerate(stack):
                yield from table.put(card, table.in_row(card, seat, height), seat)
            family.note("spread out", seat)
        if player.mash and family.does("mash counted", 0.1):
            yield from self._count_mash(player)
        greens = [stack[-1] for stack in stacks if not stack[-1].red]
        if greens and others and family.does("a gift", 0.1):
            card, other = rng.choice(greens), rng.choice(others)
            yield from family.carry(card, player, other, seat)
            family.note("illegal theft", other.seat, seat, card.value)  # if that child has a thief, it looks like one
            yield from family.pause()
            yield from family.cash(other)
        elif player in self._borrowed:
            card = self._borrowed.pop(player)
            player.row[card.value].append(card)
            yield from family.carry(card, player, player, seat)
            family.note("brought back", seat, card.sticker)
            yield from family.cash(player)
        elif stacks and family.does("card borrowed", 0.15):
            self._borrowed[player] = card = rng.choice(stacks).pop()
            yield from table.pick_up([card], seat)
            family.note("borrowed", seat, card.sticker)
        elif stacks and family.does("card dropped", 0.06):
            yield from table.pick_up([card := rng.choice(stacks).pop()], seat)
            family.note("dropped", seat, card.sticker)
            yield from family.pause()

    def _scatter(self, player):
        table, seat = self._table, player.seat
        cards = [(card, height) for stack in player.row.values() for height, card in enumerate(stack)]
        yield from table.pick_up([card for card, _ in cards], seat)
        for card, _ in cards:
            table.lying[card] = table.in_centre(card)
        table.redraw()
        yield from table.wait(self._rng.uniform(2, 8))
        for card, height in cards:
            yield from table.put(card, table.in_row(card, seat, height), seat)
        self._family.note("laid again", seat)

    def _count_mash(self, player):
        table, (*lower, top) = self._table, player.mash
        for card in player.mash[::-1]:
            shown = card.shown
            yield from table.put(card, table.in_front(card, player.seat), player.seat)
            card.shown = shown
        yield from table.wait(self._rng.uniform(1, 5))
        pile, shown = table.on_pile(top, player.seat, "mash"), top.shown
        yield from table.put(top, pile, player.seat, lower * bool(pile.text))
        yield from table.pick_up(lower * (not pile.text), player.seat)
        top.shown = shown
        self._family.note("mash counted", player.seat)

    def _lift_and_lay(self, player, handfuls, most_seconds=6):
        """Each handful is the upper part of one stack."""
        table, seat = self._table, player.seat
        for cards in handfuls:
            yield from table.pick_up(cards, seat)
        yield from table.wait(self._rng.uniform(1, most_seconds))
        for *lower, top in handfuls:
            yield from table.put(top, table.in_row(top, seat, len(player.row[top.value]) - 1), seat, lower)
        self._family.note("laid again", seat)
        yield from self._family.pause()

    def _cover(self, player, cover, seconds):
        self._hidden[player] = cover, self._table.time + seconds
        self._table.change(covers=(*self._cut_off, *(cover for cover, _ in self._hidden.values())))

    def uncover(self, player):
        if self._hidden.pop(player, None):
            self._table.change(covers=(*self._cut_off, *(cover for cover, _ in self._hidden.values())))
            yield from self._family.pause()

    def _go_blind(self, end):
        self._blind = self._table.time, end, self._table.scene.light
        self._rows_before = [{v: list(stack) for v, stack in player.row.items()} for player in self._family.players]
        self._table.change(light=0)

    def after_turn(self):
        family, table = self._family, self._table
        too_soon = family.does("very late start") and len(family.turns) < 2 + family.seed % 4
        if self._blind and not too_soon:
            (since, end, light), self._blind = self._blind, None
            table.change(light=light)
            family.blind_spells.append((since, table.time))
            for player, row in zip(family.players, self._rows_before, strict=True):
                player.note_blind_spell(row)
            family.do(end)
            yield from table.wait(self._rng.uniform(1, 4))
        for player in family.players:
            player.note_what_shows()
            for pile in (*player.row.values(), player.mash):
                if pile and pile[-1] in table.lying and table.lying[pile[-1]].text not in ("", TORN):
                    pile[-1].shown = True

    def after_the_game(self):
        family, table = self._family, self._table
        for player in family.players:
            yield from self.uncover(player)
        most = max(player.mega_peas for player in family.players)
        tied = [player for player in family.players if player.mega_peas == most]
        tied = family.players if family.does("mash counted") else tied
        if (family.does("mash face down") or family.does("mash counted")) and len(tied) > 1:
            yield from table.wait(self._rng.uniform(3, 8))
            for player in tied:
                for card in player.mash[::-1]:
                    shown = card.shown
                    yield from table.put(card, table.in_front(card, player.seat), player.seat)
                    card.shown = shown or len(player.mash) <= 6  # the rest spill into the centre
            yield from table.wait(4)
        if any(map(family.does, ("swept up", "stopped early", "tidied card by card"))):
            yield from table.wait(self._rng.uniform(1, 6))
            yield from self._sweep_up()
        yield from table.wait(65)

    def _sweep_up(self):
        family, table = self._family, self._table
        family.note("sweeping")
        for player in self._rng.sample(family.players, len(family.players)):
            piles = [pile for pile in (*player.row.values(), player.mash, player.held, player.suffered) if pile]
            if family.does("tidied card by card"):
                piles = [[pile[-n]] for n in range(1, 12) for pile in piles if n <= len(pile)]
            to_the_centre, at_once = self._rng.random() < 0.5, self._rng.choice((1, 3, 9))
            at_once = 1 if family.does("tidied card by card") else at_once
            for first in range(0, len(piles), at_once):
                cards = [card for pile in piles[first : first + at_once] for card in pile]
                shown = cards[-1].shown
                if to_the_centre:
                    yield from table.put(cards[-1], table.in_centre(cards[-1]), player.seat, cards[:-1])
                else:
                    yield from table.box(cards, player.seat)
                cards[-1].shown = shown
        yield from family.pause()
        yield from table.pick_up(list(table.lying), 1)

    def _now(self, habit):
        """Whether it is time for something that happens once in a game."""
        return len(self._family.centre) < self._due.get(habit, 0) and self._due.pop(habit)

    def _anybody(self):
        return self._rng.choice(self._family.players)
