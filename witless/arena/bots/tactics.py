"""What one seat has worked out about a match. Situations recur, so each is weighed only once."""

from copy import copy
from functools import cache, lru_cache

from witless.arena.bots import ability_values
from witless.arena.bots.clashes import Clash, Terms
from witless.arena.bots.footwork import Footwork, hit_damage
from witless.arena.bots.hands import reader
from witless.arena.bots.payoffs import (
    keep_worths,
    usual_forecast,
    usual_payoffs,
)
from witless.arena.bots.weights import Weights
from witless.arena.cards import CODES, NO_CARD
from witless.arena.combos import FOUR_OF_A_KIND, FULL_HOUSE
from witless.arena.engine import moves
from witless.arena.engine.board import BLOCKED
from witless.arena.engine.match import Match, Shot
from witless.arena.engine.moves import Move
from witless.arena.engine.view import Figure, View
from witless.limits import MAX_BOARD

NEVER = float("-inf")
_MAX_STANCES = 20_000
_SQUARES = MAX_BOARD**2
# Without a limit, more Focus cards than this only thin the deck.
_USEFUL_FOCUS = 3
_TYPICAL_DAMAGE = 9.0


class Stance:
    """A seat's options from one position. Each worth is the gain over standing still."""

    __slots__ = (
        "abilities", "charge", "charge_worth", "clash", "foe", "spare_ceiling",
        "walk", "walk_worth", "withdraw_worth",
    )  # fmt: skip

    def __init__(self, tactics: "Tactics", view: View, foe: Figure) -> None:
        me, match = view.me, view.match
        footwork = tactics.footwork[foe.seat]
        here, threat, _ = footwork.standing(me.square, foe.square)
        self.foe = foe.seat
        self.clash = tactics.clash(me, foe, threat.weapon) if threat.weapon >= 0 else None
        self.walk = self.charge = me.square
        self.walk_worth = self.charge_worth = self.withdraw_worth = NEVER
        if not me.held:
            self.walk, self.charge = footwork.best_squares(me.square, foe.square, view.routes())
            gain = footwork.standing(self.walk, foe.square)[0] - here
            if view.engaged_with():
                self.withdraw_worth = gain * tactics.escapes[foe.seat]
            else:
                if self.walk != me.square:
                    # With nothing to attack, waiting would only invite a draw.
                    self.walk_worth = gain if self.clash else max(0.0, gain)
                if self.charge != me.square:
                    there, strike, _ = footwork.standing(self.charge, foe.square)
                    self.charge_worth = there - here + strike.wounds - threat.wounds - tactics.weights.fare

        # No action that only parts with a spare card can be worth more than this.
        spare = max(self.walk_worth, tactics.weights.focus_gain, tactics.defend_worth) + tactics.relief
        self.spare_ceiling = max(spare, self.withdraw_worth)

        # Each action ability that is legal from here: its worth apart from healing, square and target.
        self.abilities: dict[str, tuple[float, int, int]] = {}
        distance = match.board.distance(me.square, foe.square)
        sight = match.board.sight(me.square, foe.square)
        for combo, ability in me.kit.abilities.items():
            if ability.when != "action" or (ability.harms and (distance > ability.reach or sight == BLOCKED)):
                continue
            gain, square = tactics.side_worths[foe.seat][combo], moves.NOWHERE
            if ability.step:
                square = me.square
                routes = () if me.held else view.routes(ability.step)
                end = footwork.best_squares(me.square, foe.square, routes)[ability.quick]
                there, strike, _ = footwork.standing(end, foe.square)
                better = there - here + ability.quick * (strike.wounds - threat.wounds)
                if better > 0:
                    gain, square = gain + better, end
            self.abilities[combo] = gain, square, foe.seat if ability.harms else moves.NOBODY


class Tactics:
    def __init__(self, match: Match, seat: int, weights: Weights) -> None:
        arena, kit = match.arena, match.kits[seat]
        self.match, self.seat, self.kit, self.weights = match, seat, kit, weights
        foes = {foe: match.kits[foe] for foe in match.foes[seat]}
        self.keep = (0.0,) * len(CODES) if match.blind else keep_worths(match.values, weights)
        self.relief = -min(self.keep)
        # By card, the most that Assess can be worth to a hand that holds it.
        self.assess_ceilings = tuple(
            weights.assess_gain
            * ((kit.hand_size - 1) * self.relief - (min(0.0, kept) if kit.keeps else kept))
            + kit.constant.assess_heal
            for kept in self.keep
        )
        self.usual_attack, self.usual_answer = (
            usual_forecast(match.values, 0.0 if match.blind else lean, weights.ace_lean)
            for lean in (weights.attack_lean, weights.answer_lean)
        )
        # Each card's score in a typical answer (0) and a typical attack (1).
        self.typical = self._typical(self.usual_attack, False), self._typical(self.usual_answer, True)
        timings = tuple(ability.when for ability in kit.abilities.values())
        self.reader = reader(timings, arena.straight_length, arena.ace_high_straights, self.keep)
        self.focus_limit = (
            _USEFUL_FOCUS if arena.focus_limit is None else min(arena.focus_limit, _USEFUL_FOCUS)
        )
        self.footwork = {foe: Footwork(match, seat, foe, weights) for foe in foes}
        self.escapes = {
            seat: ability_values.contest_chance(match, kit.agility + kit.constant.withdraw - foe.agility)
            for seat, foe in foes.items()
        }
        self.side_worths = {
            seat: {
                c: ability_values.side_worth(match, kit, foe, a, weights) for c, a in kit.abilities.items()
            }
            for seat, foe in foes.items()
        }
        first_foe = next(iter(foes.values()))
        self.worths = {
            combo: max(0.0, ability_values.full_worth(match, kit, first_foe, ability, weights))
            for combo, ability in kit.abilities.items()
        }
        self.hopes = {
            FULL_HOUSE: weights.hope_full_house * self.worths[FULL_HOUSE],
            FOUR_OF_A_KIND: weights.hope_four * self.worths[FOUR_OF_A_KIND],
        }
        braced = arena.statuses[arena.defend_status]
        self.defend_worth = ability_values.status_worth(braced, weights) if arena.defend_action else NEVER
        self._duel = len(match.seats) == 2
        self._stances: dict[object, Stance] = {}
        self._grounds: dict[object, Stance] = {}
        self._answers: dict[object, Clash] = {}
        self._clashes: dict[object, Clash] = {}

    def stance(self, view: View) -> Stance:
        """The options of the seat whose turn it is, against the foe that it should go for."""
        me = view.me
        place: object
        if self._duel:
            foe = view.foes[0]
            place = me.square * _SQUARES + foe.square
        else:
            foe = self._target(view)
            place = foe.seat, tuple([(figure.square, figure.wounds > 0) for figure in view.figures])
        key = (place, me.attack - foe.defense, me.held) if me.conditions or foe.conditions else place
        try:
            return self._stances[key]
        except KeyError:
            stance = self._stances[key] = self._new_stance(view, foe, place)
            return stance

    def _new_stance(self, view: View, foe: Figure, place: object) -> Stance:
        """Statuses that only change the odds of a clash leave the rest of a stance as it was."""
        if len(self._stances) >= _MAX_STANCES:
            self._stances.clear()
            self._grounds.clear()
        ground = place, view.me.held
        if ground not in self._grounds:
            self._grounds[ground] = Stance(self, view, foe)
            return self._grounds[ground]
        stance = self._grounds[ground]
        if (
            stance.clash
            and (clash := self.clash(view.me, foe, stance.clash.terms.weapon)) is not stance.clash
        ):
            stance = copy(stance)
            stance.clash = clash
        return stance

    def answer(self, view: View) -> Clash:
        """The attack that this seat must now answer."""
        turn, me = view.turn, view.me
        foe = view.figures[turn.seat]
        key = foe.seat, foe.square, me.square, turn.weapon, foe.attack - me.defense
        try:
            return self._answers[key]
        except KeyError:
            if len(self._answers) >= _MAX_STANCES:
                self._answers.clear()
            clash = self._answers[key] = self.clash(foe, me, turn.weapon)
            return clash

    def _typical(self, usual: tuple[float, ...], attacking: bool) -> list[float]:
        per_margin = int(self.match.arena.margin_adds_damage)
        table = usual_payoffs(self.match.values, usual, attacking, 1, _TYPICAL_DAMAGE, per_margin)
        return [gain - kept for gain, kept in zip(table.wounds, self.keep, strict=True)]

    def _target(self, view: View) -> Figure:
        """The foe against whom a turn does the most, as a share of what it has left."""

        def promise(foe: Figure) -> tuple[bool, float]:
            _, threat, walk = self.footwork[foe.seat].standing(view.me.square, foe.square)
            pressing = threat.weapon >= 0 if view.turn.phase == moves.STRIKING else walk == 1
            return pressing, (1 + threat.wounds) / (foe.wounds * (self.kit.move + walk))

        return max((foe for foe in view.foes if foe.wounds > 0), key=promise)

    def clash(self, attacker: Figure, defender: Figure, weapon: int) -> Clash:
        attacking = attacker.seat == self.seat
        shots = self.match.shots(attacker.seat, defender.seat, attacker.square, defender.square)
        shot = shots[weapon]
        assert shot is not None
        shot = Shot(shot.attack + attacker.attack, shot.defense + defender.defense, shot.damage)
        distance = self.match.board.distance(attacker.square, defender.square)
        usable = tuple(
            combo
            for combo, ability in self.kit.abilities.items()
            if ability.when == ("attack" if attacking else "defense")
            and (not ability.reach or distance <= ability.reach)
        )
        key = attacker.seat, defender.seat, weapon, shot, usable
        if key not in self._clashes:
            self._clashes[key] = Clash(self._terms(*key))
        return self._clashes[key]

    def _terms(self, seat: int, target: int, weapon: int, shot: Shot, usable: tuple[str, ...]) -> Terms:
        match, attacking = self.match, seat == self.seat
        foe, edge = target if attacking else seat, shot.attack - shot.defense
        damage = hit_damage(match, match.kits[seat], match.kits[target], weapon, shot)
        armor = max(0, match.kits[target].armor.value - match.kits[seat].weapons[weapon].pierce)
        combos = []
        for combo in usable:
            ability = self.kit.abilities[combo]
            extra = self.side_worths[foe][combo] + ability.heal
            if attacking:
                boosted = damage + ability.damage + min(armor, ability.pierce)
                combos.append((combo, edge + ability.accuracy, boosted, extra))
            else:
                combos.append((combo, edge - ability.guard, max(0.0, damage - ability.block), extra))
        aim = (moves.ATTACK, target, weapon) if attacking else (moves.ANSWER, moves.NOBODY, 0)
        ready = _ready_moves(*aim, match.blind)
        return Terms(self, foe, weapon, attacking, edge, damage, tuple(combos), ready)


@cache
def _ready_moves(kind: str, target: int, weapon: int, blind: bool) -> tuple[Move, ...]:
    return tuple(Move(kind, NO_CARD if blind else card, moves.NOWHERE, target, weapon) for card in CODES)


tactics_for = lru_cache(maxsize=64)(Tactics)
