"""A family plays one game, by its own rules and habits. It never looks at the companion.

`Family("packed rows+eager", seed=3).play()` yields scenes with their seconds. As it goes, `moves` and `turns` record
what truly happened, and `doings` what was done to the companion.
"""

import random

from rules.cards import PRINTED_DECK, numbered
from tests.support.families import mishaps
from tests.support.families.habits import habits_of
from tests.support.families.players import TORN, VALUES, Card, Player, swaps
from tests.support.families.seating import Seating
from tests.support.families.tabletop import Tabletop
from tests.support.table_camera import Lens
from vision.tag import text_of


class Family:
    def __init__(self, habits, seed, players=None, deck=123, keen=1):
        """A family shows its occasional habits `keen` times as often, which suits a short game."""
        self._keen = keen
        self.shown = {}  # for each habit that there has been a chance to show, whether it has been
        self.seed, self.habits, self.rng = seed, habits_of(habits, seed), random.Random(f"{habits} {seed}")
        self.players = [Player(seat) for seat in range(1, (players or 2 + seed % 4) + 1)]
        self.table = Tabletop(Seating(len(self.players), self.habits, self.rng), self.habits, self.rng)
        self.lens = Lens(
            view=self.table.seating.view.real,
            slant=self.rng.uniform(0.06, 0.13) * self.does("tripod"),
            sway=0.2 * self.does("boom"),
            cloth=self.does("checked cloth"),
        )
        self.series = "row" if self.does("whole row") or self.does("row set in vain") else "top"  # as it is set
        self._takes_row = not self.habits.isdisjoint(("whole row", "whole row untold"))
        self.cards = [Card(str(card.face), text_of(card)) for card in self.rng.sample(numbered(PRINTED_DECK), deck)]
        for card in self.cards:
            card.corner = self.rng.randrange(4) * self.does("any way round")
            card.turned = 90 * self.rng.randrange(4) * self.does("any way round")
        if self.does("printed twice"):
            for face in ("g2", "g3", "g5"):
                alike = [card for card in self.cards if card.face == face]
                twins = random.Random(seed).sample(alike, min(2, len(alike)))
                for card in twins:
                    card.sticker = twins[0].sticker
        for card in self.rng.sample(self.cards, 3) if self.does("torn stickers") else ():
            card.sticker = TORN
        self.centre = self.cards[self.rng.randint(1, deck // 12) if self.does("cards lost") else 0 :]
        if self.does("mean cards left out"):
            self.centre = [card for card in self.centre if card.face not in ("thief", "badluck")]
        self.deck = deck - (self.rng.randint(1, deck // 6) if self.does("deck set too small") else 0)  # as it is set
        self._stops_at = deck * self.rng.uniform(0.3, 0.7) if self.does("stopped early") else 0  # cards left
        self.moves = []  # the time at which its last card came to rest, its kind, and the seat and details
        self.turns = []  # the time at which each ended, its seat, and every player's state in words
        self.in_view = []  # as each turn ended, the top cards of the rows that the camera could see
        self.doings = []  # a time, and one of the keys of `harness.DOINGS`
        self.blind_spells = []  # from when until when the companion could see nothing
        self.overlooked = []  # players whose full rows nobody has noticed
        self.absent = None  # the player who has stopped playing, or has not begun
        self._late_fiddlers, self._spares = [], set()
        self._late_cards, self._late_thieves, self._late_series, self._late_traders = [], [], [], []

    def does(self, habit, chance=1):
        does = habit in self.habits and self.rng.random() < chance * self._keen
        self.shown[habit] = does or self.shown.get(habit, False)
        return does

    def note(self, kind, *details):
        self.moves.append((self.table.moved_at, kind, *details))

    def do(self, doing):
        self.doings.append((self.table.time, doing))

    def pause(self, thinking=False):
        if self.table.scene.light and self.does("idle taps", 0.03):
            self.do(self.rng.choice(("ok", "back", "left", "right")))
        if thinking and self.does("slow", 0.5):
            return self.table.wait(self.rng.uniform(3, 10))
        return self.table.wait(self.rng.uniform(0.2, 0.5) if self.does("hasty") else self.rng.uniform(0.6, 1.4))

    def play(self):
        trouble = mishaps.Mishaps(self)
        yield from trouble.before_the_game()
        player = self.rng.choice(self.players[1:]) if self.does("another starts") else self.players[0]
        late = len(self.players) > 2 and self.does("one joins late")
        self.absent = self.rng.choice(self._others(player)) if late else None
        while len(self.centre) > self._stops_at:
            if late and len(self.turns) == 2 * (len(self.players) - 1):
                self.absent = None
            if not self._unfinished:
                yield from trouble.before_turn(player)
            if player in self.overlooked:
                self.overlooked.remove(player)
                yield from self.cash(player)
            yield from trouble.uncover(player)
            if trouble.calm and not self._unfinished and player.holds("thief") and self.does("thief first"):
                yield from self._catch_up()
                yield from self._steal(player, self._others(player))
            if trouble.calm and not self._unfinished and self.turns and self.does("swaps first", 0.6):
                yield from self._swaps(player, self._others(player))
            mega_peas = player.mega_peas
            yield from self._flips(player, may_linger=trouble.calm)
            if not self._unfinished and self._can_wait(player, [], trouble.calm) and self.does("swapped late", 0.5):
                self._late_traders.append(player)
            if not self._unfinished:
                if self.table.scene.light and self.does("ok after turns", 0.15):
                    self.do("ok")
                yield from self._trades(player, [p for p in self._others(player) if trouble.in_reach(p)])
                if trouble.calm and not self.overlooked and self.does("out of turn", 0.25):
                    yield from self._swaps(other := self.rng.choice(self._others(player)), self._others(other), False)
                yield from self.pause(thinking=True)
                if self.table.scene.light and self.does("ok after turns", 0.7):
                    self.do("ok")
                yield from self.pause()
            self.turns.append((self.table.time, player.seat, [str(each) for each in self.players]))
            self.in_view.append({each.seat: each.tops_in_words for each in self.players if trouble.shows(each)})
            yield from trouble.after_turn()
            if not (player.mega_peas > mega_peas and self.does("goes again")):
                player = yield from self._next_after(player)
        yield from self._catch_up()
        yield from trouble.after_the_game()

    @property
    def _unfinished(self):
        """Whether the last player will finish only once the next has flipped."""
        return bool(self._late_cards or self._late_series or self._late_traders)

    def _others(self, player):
        others = self.players[player.seat :] + self.players[: player.seat - 1]
        return [other for other in others if other not in self.overlooked]

    def _following(self, player):
        order = self.table.seating.order
        following = self.players[order[(order.index(player.seat) + 1) % len(order)] - 1]
        return self._following(following) if following is self.absent else following

    def _next_after(self, player):
        if len(self.players) > 2 and not self._late_cards and self.does("passed over", 0.06):
            player = self._following(player)
            self.note("passed over", player.seat)
        while (player := self._following(player)).suffered and self.centre:
            self.note("pea ignored" if (ignored := self.does("pea ignored", 0.5)) else "missed", player.seat)
            if (pea := player.suffered.pop()) in self.table.lying and not self.does("used cards stay"):
                yield from self.table.box([pea], player.seat)
                yield from self.pause()
            if ignored:
                break
        return player

    # Flipping and placing

    def _flips(self, player, may_linger):
        table, seat, waiting = self.table, player.seat, []
        due = 3 if self.does("three flips", 0.08) or self.does("always three") else 4
        heap = self.does("one heap") and table.in_centre(self.centre[-1]).at
        due += self.does("five flips", 0.1)
        if (bonus := player.holds("bonus")) and not self._unfinished:
            player.held.remove(bonus)
            yield from table.box([bonus], seat)
            due += 3
        at_once = self.does("cashed at once") or self.does("turned in place") or self.does("draw pile")
        all_lie = self.does("laid out first") or self.does("sorted at the end") or self.does("all at once")
        in_hand = not (at_once or heap or all_lie or self._unfinished) and self.rng.random() < 0.4
        in_hand |= self.does("from the hand") and not self._unfinished
        while due and self.centre:
            if self.does("peeking", 0.04):
                yield from self._peek(seat)
            if may_linger and not self._unfinished and self._others(player) and self.does("restless", 0.15):
                yield from self._fiddle(self.rng.choice(self._others(player)))
            card, due = self.centre.pop(), due - 1
            by = self._flipper(player)
            at = None if card in table.lying else (yield from table.draw(by, len(self.centre)))
            if self.does("held up", 0.4) and card not in table.lying:
                yield from table.hold(card, by, table.in_front(card, seat).at, self.rng.uniform(0.5, 2))
            if card not in table.lying and (not in_hand or self._shown_anyway(card)):
                at, laid_out = heap or at, self.does("laid out first")
                yield from table.put(card, table.in_front(card, seat) if laid_out else table.in_centre(card, at), by)
                if not (due % 2 and self.does("both hands")) and not (due and self.does("all at once")):
                    yield from self.pause()
                else:  # the hand is still on it, so it shows only if it stays face up
                    card.shown = False
            self.moves.append((table.time, "flip", seat, card.sticker))
            if self._late_fiddlers and (not (due and self.centre) or not card.value or self.rng.random() < 0.4):
                yield from self._put_fiddled_back()
            if self._unfinished and (not due or not (self.does("sorted late", 0.7) or self.does("swapped late", 0.6))):
                yield from self._catch_up()
            due += 3 * (card.face == "bonus" and not (self.does("bonus forgotten", 0.6) or self.does("bonus saved")))
            if self.does("sorted at the end") or self.does("all at once"):
                waiting.append(card)
                continue
            if not card.value and may_linger and card in table.lying and self.does("played unkept"):
                yield from self._play_unkept(player, card)
            elif not card.value:
                yield from self._keep(player, card)
            elif at_once and due and self.centre and (not card.red or self.does("green on red")):
                yield from self.place(card, player, seat)
                if player.full and not waiting and self.does("cashed at once"):
                    yield from self.cash(player)
            else:
                waiting.append(card)
                continue
            yield from self.pause()
            if card.face == "thief" and not at_once and self.does("thief at once"):
                yield from self._steal(player, [other for other in self._others(player) if may_linger])
        if self.does("fifth card", 0.1) and self.centre:
            yield from self._peek(seat)
        if self.centre and self.centre[-1] not in table.lying and self.does("left face up", 0.1):
            at = yield from table.draw(seat, len(self.centre) - 1)
            yield from table.put(self.centre[-1], table.in_centre(self.centre[-1], at), seat)
        for card in [card for card in waiting if not card.value]:
            waiting.remove(card)
            yield from self._keep(player, card)
            yield from self.pause()
        yield from self._sort_into_row(player, waiting[::-1] if heap else waiting, in_hand, may_linger)

    def _flipper(self, player):
        """The seat whose hand turns over this player's next card."""
        helped = player.seat == 2 and self.does("youngest helped", 0.5)
        return 1 if helped or self.does("parent flips") else player.seat

    def _shown_anyway(self, card):
        """Whether a card that would never lie face up is shown to the others, in a turn played from the hand."""
        if card.face == "bonus":
            return not self.does("unseen bonus", 0.7)
        hidden = self.does("mash face down") if card.face == "mash" else not card.value and self.does("kept in hand")
        return hidden and self.rng.random() < 0.6

    def _fiddle(self, player):
        """While somebody else flips."""
        tops = [stack[-1] for stack in player.row.values() if stack]
        if tops and self.rng.random() < 0.7:
            yield from self.table.pick_up([card := self.rng.choice(tops)], player.seat)
            self._late_fiddlers.append((card, player))
        else:
            yield from self.table.push_row(player)

    def _put_fiddled_back(self):
        while self._late_fiddlers:
            card, player = self._late_fiddlers.pop()
            yield from self.table.put(
                card, self.table.in_row(card, player.seat, len(player.row[card.value]) - 1), player.seat
            )
            self.note("fiddled", player.seat, card.sticker)

    def _peek(self, seat):
        if (card := self.rng.choice(self.centre)) in self.table.lying:
            return
        at = yield from self.table.draw(seat, len(self.centre) - 1)
        yield from self.table.put(card, self.table.in_centre(card, at), seat)
        yield from self.table.wait(self.rng.uniform(0.6, 2.5))
        yield from self.table.turn_back(card, seat, len(self.centre))
        card.shown = False
        self.note("peek", seat, card.sticker)
        yield from self.pause()

    def _play_unkept(self, player, card):
        others = self._others(player)
        if not others or card.face not in ("thief", "badluck") or self._unfinished:
            yield from self._keep(player, card)
            return
        player.held.append(card)
        yield from self._steal(player, others) if card.face == "thief" else self._play_pea(player, others[0])
        if card in player.held:  # there was nothing to steal
            player.held.remove(card)
            yield from self._keep(player, card)

    def _keep(self, player, card):
        if card.face == "bonus" and self.does("bonus saved"):
            player.held.append(card)
            return self.table.put(card, self.table.on_pile(card, player.seat, "thief"), player.seat)
        if card.face == "bonus" and self.does("bonuses kept"):
            return self.table.put(card, self.table.on_pile(card, player.seat, "thief"), player.seat)
        if card.face == "bonus":
            return self.table.box([card], player.seat)
        if card.face in ("thief", "badluck") and self.does("mean cards boxed"):
            return self.table.box([card], player.seat)
        own_pea = card.face == "badluck" and self.does("own pea")
        (player.mash if card.face == "mash" else player.suffered if own_pea else player.held).append(card)
        if card.face == "mash" and self.does("mash boxed"):
            return self.table.box([card], player.seat)
        if card.face != "mash" and self.does("kept in hand"):
            return self.table.pick_up([card], player.seat)
        return self.table.put(card, self.table.on_pile(card, player.seat, card.face), player.seat)

    def _sort_into_row(self, player, cards, in_hand, may_linger):
        if self._unfinished:
            yield from self._catch_up()
        if not (self.does("green on red") or self.does("one heap")):
            cards.sort(key=lambda card: card.red)
        yield from self._leave_doubles_unplaced(player, cards)
        if not in_hand and self.does("series from the centre"):
            yield from self._cash_unlaid(player, cards)
        if cards and self.does("slow"):
            yield from self.pause(thinking=True)
        if cards and self._can_wait(player, cards, may_linger) and self.does("sorted late", 0.4):
            for card in cards:
                yield from self.table.put(card, self.table.in_front(card, player.seat), player.seat)
            self._late_cards += [(card, player, player.seat) for card in cards[::-1]]
            return
        if cards and may_linger and self.turns and not self._unfinished and self.does("jumped the queue", 0.12):
            yield from self._lay_with_the_next_player(player, cards)
        if not in_hand and self.does("swapped unlaid") and (swap := self._swap_for_a_flip(player, cards, may_linger)):
            yield from self._sort_into_row(player, [card for card in cards if card is not swap[0]], True, False)
            yield from self._swap_unlaid(player, *swap)
            return
        while cards:
            card = cards.pop(0)
            beneath = [other for other in cards if other.face == card.face][:1]
            beneath = beneath if in_hand and self.does("laid together", 0.5) else []
            cards = [other for other in cards if other not in beneath]
            if not (cards or beneath) and self._can_wait(player, [card], may_linger) and self.does("eager", 0.4):
                self._late_cards.append((card, player, player.seat))
                return
            if may_linger and not beneath:
                yield from self._misplace(card, player)
            yield from self.place(card, player, player.seat, last=not cards, beneath=beneath)
            yield from self.pause()
        yield from self._catch_up()
        if not player.full and may_linger and self.centre and self.does("card put back", 0.1):
            yield from self._lay_and_put_back(player)
        following = self._following(player)
        if player.full and may_linger and self.centre and not following.suffered and self.does("series boxed late"):
            self._late_series.append((player, self.table.moved_at))
        else:
            yield from self.cash(player)

    def _cash_unlaid(self, player, cards):
        """Those that complete the row are gathered up with it, from where they were turned over."""
        needed = {card.value: card for card in cards if not player.row[card.value]}
        if len(needed) == sum(not stack for stack in player.row.values()):
            for card in needed.values():
                cards.remove(card)
                player.row[card.value].append(card)
            yield from self.cash(player, self.table.time)

    def _leave_doubles_unplaced(self, player, cards):
        """By the Spanish leaflet, a point card may be placed and need not be."""
        table, seat = self.table, player.seat
        for card in [card for card in cards if player.row[card.value]]:
            if self.does("doubles boxed", 0.5):
                yield from table.box([card], seat)
            elif card in table.lying and len(self.centre) > 20 and self.does("doubles turned back", 0.3):
                yield from table.turn_back(card, seat, len(self.centre))
                self.centre.insert(self.rng.randrange(len(self.centre)), card)
                card.shown = False
            else:
                continue
            cards.remove(card)
            self.note("unplaced", seat, card.sticker)
            yield from self.pause()

    def _can_wait(self, player, cards, calm):
        """Whether these may be placed after the next player has flipped."""
        completes = all(player.row[value] or any(card.value == value for card in cards) for value in VALUES)
        following = self._following(player)
        return calm and self.centre and not (completes or following.suffered or following in self.overlooked)

    def _lay_with_the_next_player(self, player, cards):
        wrong = self._following(player)
        for card in cards:
            yield from self.place(card, wrong, wrong.seat)
            yield from self.pause()
        yield from self.table.wait(self.rng.uniform(2, 8))
        for card in cards[::-1]:
            wrong.row[card.value].remove(card)
            yield from self.table.pick_up([card], player.seat)
        self.note("handed over", wrong.seat, player.seat)

    def _lay_and_put_back(self, player):
        card = self.rng.choice(self.centre)
        if card.value and card not in self.table.lying and self._can_wait(player, [card], True):
            yield from self.place(card, player, player.seat)
            yield from self.table.wait(self.rng.uniform(2, 6))
            player.row[card.value].remove(card)
            yield from self.table.pick_up([card], player.seat)
            card.shown = False
            self.note("put back", player.seat, card.sticker)

    def _misplace(self, card, player):
        table, beside = self.table, player.row.get(card.value + 1)
        if beside and beside[-1] in table.lying and self.does("wrong stack", 0.1):
            spot = table.in_row(beside[-1], player.seat, len(beside))
        elif self.does("wrong row", 0.06) and (others := [o for o in self._others(player) if o.row[card.value]]):
            other = self.rng.choice(others)
            spot = table.in_row(card, other.seat, len(other.row[card.value]))
        else:
            return
        yield from table.put(card, table.drawn(card, spot.at, spot.angle), player.seat)
        yield from table.wait(self.rng.uniform(1, 7))

    def _swap_for_a_flip(self, player, cards, calm):
        """A green flip that the row has no need of, another player, and the values that it is worth there."""
        values = [card.value for card in cards]
        spare = [card for card in cards if not card.red and player.row[card.value] and values.count(card.value) == 1]
        if not calm or all(player.row[value] or value in values for value in VALUES):
            return None
        offers = ((card, other) for card in spare for other in self._others(player))
        swaps = ((card, other, take) for card, other in offers for take in other.handfuls().get(card.value, ()))
        return next((swap for swap in swaps if len(swap[2]) > 1), None)

    def _swap_unlaid(self, player, card, other, take):
        coming = other.tops(take)
        yield from self.place(card, other, player.seat)
        for each in coming:
            yield from self.pause()
            yield from self.carry(each, other, player, player.seat)
        self.note("swap", player.seat, other.seat, (card.value,), take)
        yield from self.pause()
        yield from self.cash(player)
        yield from self.cash(other)

    def _catch_up(self):
        """What the last player had left undone."""
        while self._late_cards:
            yield from self.place(*self._late_cards.pop())
        while self._late_series:
            yield from self.cash(*self._late_series.pop())
        while self._late_traders:
            if (player := self._late_traders.pop()).holds("thief"):
                yield from self._steal(player, self._others(player))
            yield from self._swaps(player, self._others(player))
        while self._late_thieves:
            yield from self.table.box(*self._late_thieves.pop())

    def place(self, card, player, by, last=False, beneath=()):
        stack = player.row[card.value]
        completes = not stack and sum(map(bool, player.row.values())) == 5
        if last and completes and not beneath and self.does("last card not laid", 0.8):
            yield from self.table.pick_up([card], by)
        elif stack and stack[-1].red and not (card.red or beneath) and by == player.seat and self.does("tucked under"):
            yield from self.table.put(stack[-1], self.table.in_row(stack[-1], player.seat, len(stack)), by, [card])
            stack.insert(-1, card)
            return
        elif stack and not (card.red or beneath) and by == player.seat and self.does("slid under"):
            yield from self.table.slide_under(card, stack, by)
            stack.insert(0, card)
            return
        elif stack and not beneath and self.does("spare pile"):
            yield from self.table.put(card, self.table.on_pile(card, player.seat, "spare"), by)
            self._spares.add(card)
            stack.insert(0, card)
            return
        else:
            self._spares.discard(card)
            yield from self.table.make_room(player, card.value, by)
            yield from self.table.put(card, self.table.in_row(card, player.seat, len(stack)), by, beneath)
        stack += [*beneath, card]

    def carry(self, card, giver, taker, by, last=False):
        (stack := giver.row[card.value]).remove(card)
        in_hand = bool(stack) and giver is not taker and card in self.table.lying and self.does("stack in hand", 0.6)
        yield from self.table.pick_up([*stack, card] if in_hand else [], by)
        yield from self.place(card, taker, by, last)
        if in_hand:
            yield from self.pause()
            yield from self.table.put(
                stack[-1], self.table.in_row(stack[-1], giver.seat, len(stack) - 1), by, stack[:-1]
            )

    def _lay_spares(self, player):
        """In the row's gaps."""
        for stack in (stack for stack in player.row.values() if stack and stack[-1] in self._spares):
            self._spares.remove(card := stack[-1])
            yield from self.table.make_room(player, card.value, player.seat)
            yield from self.table.put(card, self.table.in_row(card, player.seat, 0), player.seat)
            yield from self.pause()

    def cash(self, player, completed_at=None):
        yield from self._lay_spares(player)
        table, completed_at = self.table, completed_at or self.table.moved_at
        while player.full or (sum(map(bool, player.row.values())) == 5 and self.does("series too soon", 0.05)):
            all_laid = all(stack and stack[-1] in table.lying for stack in player.row.values())
            if all_laid and len(self.centre) > 14 * len(self.players) and self.does("row not cashed", 0.25):
                self.overlooked.append(player)
                self.note("overlooked", player.seat)
                yield from table.wait(self.rng.uniform(1, 8))
                return
            self.moves.append((completed_at, "series", player.seat))
            yield from table.wait(self.rng.uniform(3, 9) if self.does("slow series", 0.4) else 0.5)
            stacks = [stack[0 if self._takes_row else -1 :] for stack in player.row.values()]
            if self.does("reds kept"):
                stacks = [[card for card in stack if not card.red][-1:] or stack[-1:] for stack in player.row.values()]
            player.mega_peas += 1
            player.hidden_mega_peas += not table.scene.light and sum(s[-1].shown for s in stacks if s) < 3
            at_once = 1 if self.does("slow gathering") else self.rng.choice((1, 3, 6))
            if self.does("series stacked"):
                *rest, top = [card for stack in stacks for card in stack]
                laid = (
                    stack[-1] for stack in (*stacks[2:], *stacks[:2]) if stack and table.has_slot(stack[-1], player)
                )
                middle = table.in_row(next(laid), player.seat, 0)
                yield from table.put(top, table.drawn(top, middle.at, middle.angle), player.seat, rest)
                yield from table.wait(self.rng.uniform(1, 6))
                at_once = 6
            if self.does("series shown off"):
                for *lower, top in filter(None, stacks):
                    yield from table.put(top, table.in_front(top, player.seat), player.seat, lower)
                yield from table.wait(self.rng.uniform(2, 8))
            for first in range(0, 6, at_once):
                yield from table.pick_up([card for s in stacks[first : first + at_once] for card in s], player.seat)
                if self.does("slow gathering"):
                    yield from table.wait(self.rng.uniform(1, 3))
            for stack, taken in zip(player.row.values(), stacks, strict=True):
                stack[:] = [card for card in stack if card not in taken]
            if sum(each.mega_peas for each in self.players) <= 2 and self.centre and self.does("series reused"):
                for card in (card for stack in stacks for card in stack):
                    self.centre.insert(self.rng.randrange(len(self.centre)), card)
                    card.shown = False
            else:
                yield from table.box([card for stack in stacks for card in stack], player.seat)
            self.note("boxed", player.seat)
            yield from self.pause()
            yield from self._lay_spares(player)
            completed_at = table.moved_at

    # Thieves, peas and swaps

    def _trades(self, player, others):
        if player in self.overlooked:
            return
        if player.holds("thief") and self.rng.random() < (0.3 if "thief first" in self.habits else 0.8):
            yield from self._steal(player, others)
        yield from self._swaps(player, others)
        others = [other for other in others if other not in self.overlooked and player not in self.overlooked]
        if others and player.holds("badluck") and self.rng.random() < 0.7:
            yield from self._play_pea(player, max(others, key=lambda other: (other.mega_peas, self.rng.random())))

    def _swaps(self, player, others, on_turn=True):
        for _ in range(3):
            others = [other for other in others if other not in self.overlooked and player not in self.overlooked]
            miscount = self.rng.choice((1, -1)) * self.does("uneven swap", 0.08)
            choices = swaps(player, others, miscount)
            if len(others) > 1 and self.does("swap across rows", 0.3):
                yield from self._swap_across_rows(player, *self.rng.sample(others, 2))
                break
            if self.does("from under a red", 0.3):
                yield from self._swap_from_under_a_red(player, others)
                break
            if self.does("protected card", 0.08) and (reds := self._swaps_for_a_red(player, others)):
                choices, miscount = reds, "red"
            elif self.rng.random() > 0.08:  # otherwise on a whim
                gains = [player.gain(give, take) for _, give, take in choices]
                best = max([1, *gains])
                choices = [swap for swap, gain in zip(choices, gains, strict=True) if gain == best]
            if not choices or self.rng.random() < 0.3:
                break
            yield from self.pause(thinking=True)
            kind = "swap" if on_turn and not miscount else "illegal swap"
            yield from self._swap(player, *self.rng.choice(choices), kind)

    def _swap_across_rows(self, player, one, other):
        """One card goes to `one`, and its worth is taken partly from that row and partly from the `other`."""
        free = [[value for value in VALUES if each.unprotected(value)] for each in (player, one, other)]
        if sums := [(a, b) for a in free[1] for b in free[2] if a + b in free[0] and player.gain((a + b,), (a, b)) > 0]:
            a, b = self.rng.choice(sums)
            for giver, taker, value in ((player, one, a + b), (one, player, a), (other, player, b)):
                yield from self.carry(giver.row[value][-1], giver, taker, player.seat)
                yield from self.pause()
            self.note("illegal swap", player.seat, one.seat, (a + b,), (a,))
            self.note("illegal theft", player.seat, other.seat, b)
            yield from self.cash(player)
            yield from self.cash(one)

    def _swap_from_under_a_red(self, player, others):
        """They think that only the red itself is protected."""
        stacks = [(other, stack) for other in others for stack in other.row.values() if stack[1:] and stack[-1].red]
        greens = [(other, stack[-2]) for other, stack in stacks if not (stack[-2].red or player.row[stack[-2].value])]
        offers = [(*pair, give) for pair in greens for give in player.handfuls().get(pair[1].value, ())]
        if offers:
            other, green, give = self.rng.choice(offers)
            for card in player.tops(give):
                yield from self.carry(card, player, other, player.seat)
                yield from self.pause()
            yield from self.carry(green, other, player, player.seat)
            self.note("illegal swap", player.seat, other.seat, give, (green.value,))
            yield from self.pause()
            yield from self.cash(player)
            yield from self.cash(other)

    def _swaps_for_a_red(self, player, others):
        wanted = [(other, v) for other in others for v in VALUES if other.row[v] and other.row[v][-1].red]
        return [(other, give, (v,)) for other, v in wanted for give in player.handfuls().get(v, ()) if len(give) > 1]

    def _swap(self, player, other, give, take, kind):
        yield from self._exchange(player, other, give, take)
        self.note(kind, player.seat, other.seat, give, take)
        yield from self.pause()
        if not (player.full or other.full) and self.table.scene.light and self.does("swap taken back", 0.2):
            yield from self.table.wait(self.rng.uniform(3, 5))
            self.do("undo")
            yield from self.table.wait(self.rng.uniform(1, 4))
            yield from self._exchange(player, other, take, give)
            self.note("swap back", player.seat, other.seat, take, give)
            yield from self.pause()
        yield from self.cash(player)
        yield from self.cash(other)

    def _exchange(self, player, other, give, take):
        going = [(card, player, other) for card in player.tops(give, self.does("lowest green"))]
        coming = [(card, other, player) for card in other.tops(take, self.does("lowest green"))]
        if self.does("all picked up"):
            for card, _, _ in going + coming:
                yield from self.table.pick_up([card], player.seat)
            yield from self.pause()
        if player.gain(give, take) == sum(not stack for stack in player.row.values()) and self.does(
            "swapped into the box"
        ):
            for card, _, _ in going:
                yield from self.carry(card, player, other, player.seat)
                yield from self.pause()
            for card, _, _ in coming:
                other.row[card.value].remove(card)
                if player.row[card.value] or take.count(card.value) > 1:
                    yield from self.place(card, player, player.seat)
                else:
                    yield from self.table.pick_up([card], player.seat)
                    player.row[card.value].append(card)
            return
        if self.does("offered first", 0.7):
            for card, _, _ in going + coming:
                yield from self.table.put(card, self.table.in_centre(card), player.seat)
            yield from self.table.wait(self.rng.uniform(1, 8))
        while going or coming:
            card, giver, taker = self.rng.choice([side for side in (going, coming) if side]).pop(0)
            side = going if giver is player else coming
            if side and side[0][0].face == card.face and self.does("carried as one"):
                giver.row[card.value].remove(lower := side.pop(0)[0])
                giver.row[card.value].remove(card)
                yield from self.place(card, taker, player.seat, beneath=[lower])
            else:
                yield from self.carry(card, giver, taker, player.seat, last=not (going or coming))
            if going or coming:
                if self.does("rename", 0.15):
                    self.do("rename")
                yield from self.pause(thinking=self.rng.random() < 0.2)

    def _steal(self, player, others):
        table, seat, red = self.table, player.seat, self.does("protected card", 0.4)
        loot = [(other, stack[-1]) for other in others for stack in other.row.values() if stack]
        loot = [(other, card) for other, card in loot if card.red == red and not player.row[card.value]]
        if not loot or not player.holds("thief") or player in self.overlooked:
            return
        (other, card), thief = self.rng.choice(loot), player.holds("thief")
        player.held.remove(thief)
        yield from self.pause(thinking=True)
        handed, late = self.does("thief handed over"), self.does("thief boxed late", 0.5)
        stays = self.does("used cards stay") and not self.does("thief on its loot")
        first = not (handed or late or stays) and self.rng.random() < 0.5
        if self.does("thief on its loot"):
            yield from table.put(thief, table.drawn(thief, table.lying[card].at, table.lying[card].angle), seat)
            yield from table.wait(self.rng.uniform(1, 4))
            yield from table.pick_up([thief], seat)
        if handed:
            yield from table.put(thief, table.on_pile(thief, other.seat, "suffered"), seat)
        elif first:
            yield from table.box([thief], seat)
        yield from self.carry(card, other, player, seat, last=True)
        if late and not stays:
            self._late_thieves.append(([thief], other.seat if handed else seat))
        elif not (first or stays):
            yield from self.pause()
            yield from table.box([thief], other.seat if handed else seat)
        self.note("illegal theft" if red else "theft", seat, other.seat, card.value)
        yield from self.pause()
        if not (player.full or late or stays) and self.does("theft given back", 0.5):
            yield from table.wait(self.rng.uniform(2, 10))
            yield from self.carry(card, player, other, seat)
            yield from self._keep(player, thief)
            self.note("given back", seat, other.seat, card.value)
            yield from self.pause()
        yield from self.cash(player)

    def _play_pea(self, player, victim):
        table, pea = self.table, player.holds("badluck")
        player.held.remove(pea)
        victim.suffered.append(pea)
        if self.does("pea waved"):
            yield from table.pick_up([pea], player.seat)
            chair = table.chair(victim.seat)
            yield from table.hold(pea, player.seat, chair.spot(0, chair.row + 6), self.rng.uniform(0.5, 1.5))
            yield from table.box([pea], player.seat)
        elif (tops := [stack[-1] for stack in victim.row.values() if stack]) and self.does("pea on the row"):
            yield from table.put(pea, table.in_centre(pea, table.lying[self.rng.choice(tops)].at), player.seat)
        else:
            yield from table.put(pea, table.on_pile(pea, victim.seat, "suffered"), player.seat)
        self.note("pea", player.seat, victim.seat)
        yield from self.pause()
