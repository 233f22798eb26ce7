"""A bot's choice of cards in a clash, and what an ability is worth there. Worths here are in Wounds."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from witless.arena.bots.valuation.abilities import Appraiser
from witless.arena.bots.valuation.hands import Combos, Holding, finder_for
from witless.arena.bots.valuation.weights import WEIGHTS
from witless.arena.cards import NO_CARD
from witless.arena.dungeon.bots.odds import odds_for
from witless.arena.dungeon.match import DungeonMatch
from witless.arena.dungeon.view import DelveView
from witless.arena.engine import moves
from witless.arena.engine.figures import Figure
from witless.arena.engine.formulas import NO_ABILITY, ability_reaches, aim, can_pay
from witless.arena.engine.moves import Move
from witless.arena.schema import Ability

# A stand-in for the best card of a hand that cannot be seen yet: a red 10.
_GOOD_CARD = 42
# A spill costs its victim about as much as this many Wounds.
_SPILL = 8.0


class Strike(NamedTuple):
    """The best attack on one foe: its weapon and cards, and what it should do."""

    wounds: float
    spill: float
    hit: float
    weapon: int
    card: int
    holding: Holding | None = None


class Fighting:
    """One seat's tables for one match."""

    def __init__(self, match: DungeonMatch, seat: int) -> None:
        arena, kit = match.arena, match.kits[seat]
        self.match, self.kit = match, kit
        self.odds = odds_for(arena)
        self.keep = self.odds.keep
        self._finder = finder_for(match, seat, self.keep)
        self.reach = min(match.board.light, max(weapon.reach for weapon in kit.weapons))
        self._estimates: dict[object, Strike | None] = {}
        self.harm = lru_cache(maxsize=1024)(self._harm)
        self.benefit = lru_cache(maxsize=None)(Appraiser(match, kit, kit, WEIGHTS, True).effects_on_user)

    def _harm(self, ability: Ability, foe: int, armor: int, beside: bool) -> float:
        return Appraiser(self.match, self.kit, self.match.kits[foe], WEIGHTS, beside).harm(ability, armor)

    def combos(self, view: DelveView) -> Combos:
        return self._finder.read(view)

    def estimate(self, me: Figure, foe: Figure, square: int) -> Strike | None:
        """Estimate an attack from a square with a good card, or return None if no weapon reaches."""
        # A match keeps one tuple of shots for each pair of seats, distance and sight.
        shots = self.match.shots(me.seat, foe.seat, square, foe.square)
        key: object = id(shots), me.attack, me.damage, foe.defense, foe.armor
        for shot in shots:
            for each in shot.conditional if shot else ():
                key = key, each.on_figures and each.on_figures(me, foe)
        if key not in self._estimates:
            strikes = []
            for weapon, shot in enumerate(shots):
                if shot:
                    hit, wounds, spill = self.odds.prospects(
                        aim(shot, me, foe), True, foe.seat in self.match.party
                    )
                    strikes.append(
                        Strike(wounds[_GOOD_CARD], spill[_GOOD_CARD], hit[_GOOD_CARD], weapon, NO_CARD)
                    )
            self._estimates[key] = max(strikes, default=None)
        return self._estimates[key]

    def strike(self, view: DelveView, foe: Figure, weapon: int, combos: Combos) -> Strike:
        """Choose the best cards for an attack. Wounds beyond the foe's last count for little."""
        me, keep, match = view.me, self.keep, self.match
        numbers, chosen = match.aim(me, foe, weapon), foe.seat in match.party
        hit, wounds, spill = self.odds.prospects(numbers, True, chosen)
        most = foe.wounds + 4

        def gain(card: int, hit: list[float], wounds: list[float]) -> float:
            return min(wounds[card], hit[card] * most) - keep[card]

        card = max(view.cards, key=lambda card: gain(card, hit, wounds))
        best, top = Strike(wounds[card], spill[card], hit[card], weapon, card), gain(card, hit, wounds)
        for holding in combos.attack:
            ability, lead = me.kit.abilities[holding.combo], holding.lead
            line = match.board.line(me.square, foe.square)
            if can_pay(me, ability) and ability_reaches(ability, *line):
                hit, wounds, spill = self.odds.prospects(numbers, True, chosen, ability)
                extra = self.harm(ability, foe.seat, foe.armor, line[0] == 1) + self._for_me(me, ability)
                if (worth := gain(lead, hit, wounds) + hit[lead] * (extra - holding.rest)) > top:
                    best, top = Strike(wounds[lead], spill[lead], hit[lead], weapon, lead, holding), worth
        return best

    def attack(self, view: DelveView, foe: Figure, strike: Strike) -> Move:
        move = Move(moves.ATTACK, strike.card, target=foe.seat, weapon=strike.weapon)
        return self._with_cards(view, move, strike.holding)

    def answer(self, view: DelveView) -> tuple[Move, float]:
        """Return the best answer, and the Wounds that it is expected to cost."""
        me, keep, match = view.me, self.keep, self.match
        attacker = view.figures[view.turn.seat]
        numbers = match.aim(attacker, me, view.turn.weapon)
        stake, cards = _SPILL * bool(view.pack), view.cards

        def losses(counter: Ability, cards: Sequence[int]) -> list[float]:
            if attacker.seat in match.party or match.blind:
                _, wounds, spill = self.odds.prospects(numbers, False, True, counter)
                return [wounds[card] + stake * spill[card] for card in cards]
            return [self.odds.against_the_omen(numbers, view.table.omen, card, counter) for card in cards]

        plain = losses(NO_ABILITY, cards)
        least, loss, card = min(
            [(loss + keep[card], loss, card) for loss, card in zip(plain, cards, strict=True)]
        )
        declared = None
        for holding in self.combos(view).defense:
            ability, lead = me.kit.abilities[holding.combo], holding.lead
            # An ability is shown only if the attack is about to hit.
            if can_pay(me, ability) and losses(NO_ABILITY, [lead])[0]:
                extra = self.harm(ability, attacker.seat, attacker.armor, True) + self._for_me(me, ability)
                if (cost := losses(ability, [lead])[0] + keep[lead] + (holding.rest - extra) / 2) < least:
                    card, declared, least = lead, holding, cost
        return self._with_cards(view, Move(moves.ANSWER, card), declared), loss

    def _for_me(self, me: Figure, ability: Ability) -> float:
        return self.benefit(ability) + me.healing(ability.heal)

    def _with_cards(self, view: DelveView, move: Move, holding: Holding | None) -> Move:
        if holding:
            cards = holding.pick(view.cards)
            move = move._replace(card=max(cards), combo=holding.combo, cards=cards)
        return move._replace(card=NO_CARD) if self.match.blind else move


fighting_for = lru_cache(maxsize=16)(Fighting)
