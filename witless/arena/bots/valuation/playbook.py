"""One seat's cached valuations for a match. Situations recur, so each is weighed only once."""

from functools import cache, cached_property, lru_cache
from math import fsum
from operator import attrgetter

from witless.arena.bots.valuation.clashes import Stakes, WeighedClash
from witless.arena.bots.valuation.footwork import Footwork
from witless.arena.bots.valuation.hands import finder_for
from witless.arena.bots.valuation.payoffs import Forecast, keep_worths, usual_forecast
from witless.arena.bots.valuation.stances import NEVER, Stance
from witless.arena.bots.valuation.threats import threats_for
from witless.arena.bots.valuation.weights import Weights
from witless.arena.cards import CODES, DECK, NO_CARD
from witless.arena.engine import moves
from witless.arena.engine.board import CLEAR
from witless.arena.engine.figures import Figure
from witless.arena.engine.formulas import NO_ABILITY, Aim, ability_reaches
from witless.arena.engine.match import Match
from witless.arena.engine.modifiers import FiguresTest, modifier_book
from witless.arena.engine.moves import Move
from witless.arena.engine.triggers import OwnedTrigger, possible_triggers
from witless.arena.engine.view import View
from witless.arena.schema import Constant, Weapon
from witless.arena.schema.invented import NUMBERS

_CACHE_SIZE = 20_000
# Without a limit, more Focus cards than this only thin the deck.
_USEFUL_FOCUS = 3
_BY_STATUS = attrgetter(*NUMBERS)
_NO_CONSTANT = Constant(name="")
_TYPICAL_AIM = Aim(Weapon(name="", kind="melee"), attack=1, defense=0, damage=2, armor=0)


class Playbook:
    def __init__(self, match: Match, seat: int, weights: Weights) -> None:
        arena, kit = match.arena, match.kits[seat]
        self.match, self.seat, self.kit, self.weights = match, seat, kit, weights
        foes = match.foes[seat]
        self.usual_attack, self.usual_answer = (
            usual_forecast(match.values, 0.0 if match.blind else lean, weights.ace_lean)
            for lean in (weights.attack_lean, weights.answer_lean)
        )
        self.keep = (0.0,) * len(CODES) if match.blind else self._keep_worths()
        self.relief = -min(self.keep)
        # By card, the most that Assess can be worth to a hand that holds it.
        self.assess_ceilings = tuple(
            weights.assess_gain
            * ((kit.hand_size - 1) * self.relief - (min(0.0, kept) if kit.keeps else kept))
            + kit.constant.assess_heal
            for kept in self.keep
        )
        self.finder = finder_for(match, seat, self.keep)
        self.focus_limit = (
            _USEFUL_FOCUS if arena.focus_limit is None else min(arena.focus_limit, _USEFUL_FOCUS)
        )
        self.footwork = {
            (foe, hunting): Footwork(match, seat, foe, weights, hunting)
            for foe in foes
            for hunting in (False, True)
        }
        appraiser = self.footwork[foes[0], False].appraiser
        self.worths = {
            combo: max(0.0, appraiser.one_use(ability)) for combo, ability in kit.abilities.items()
        }
        self.hopes = {combo: worth * self._hope_share(combo) for combo, worth in self.worths.items()}
        self.pays = any(ability.cost for ability in kit.abilities.values())
        self._pace = 2 / arena.round_limit
        self._simple = len(match.seats) == 2 and not match.has_hazards
        self._tests = [[self._figure_tests(a, b) for b in match.seats] for a in match.seats]
        self._stances: dict[object, Stance] = {}
        self._clashes: dict[object, WeighedClash] = {}
        self._by_numbers = lru_cache(maxsize=2048)(self._weigh)

    def _keep_worths(self) -> tuple[float, ...]:
        """Return the worth of holding each card, counting what modifiers add to it in a usual clash."""
        match, weights = self.match, self.weights
        keep, foe = keep_worths(match.values, weights), match.foes[self.seat][0]
        for attacking, seats in (True, (self.seat, foe)), (False, (foe, self.seat)):
            threats = threats_for(match, *seats, weights)
            aim = threats.usual_aim(1, CLEAR)
            if aim and aim.by_clash:
                usual = self.usual_answer if attacking else self.usual_attack
                ruled, plain = (
                    threats.clash_value(each, beside=True).payoffs(usual, attacking).wounds
                    for each in (aim, aim._replace(by_clash=()))
                )
                mean = fsum(ruled[card] - plain[card] for card in DECK) / len(DECK)
                keep = tuple(
                    keep[card] + weights.keep_favoured * (ruled[card] - plain[card] - mean) * (card in DECK)
                    for card in CODES
                )
        return keep

    def _hope_share(self, combo: str) -> float:
        shape, weights = self.match.ladder.combos[combo], self.weights
        if shape.same_suit:
            return weights.hope_suit
        return weights.hope_groups if len(shape.groups) > 1 else weights.hope_set

    def _figure_tests(self, seat: int, target: int) -> tuple[FiguresTest, ...]:
        """List the tests of two figures on which a clash between them depends. They are part of its key."""
        if self.seat not in (seat, target) or seat == target:
            return ()
        book, kit, foe = modifier_book(self.match.arena), self.match.kits[seat], self.match.kits[target]
        tests = [
            each.on_figures
            for weapon in kit.weapons
            for each in book.between(kit.constant, weapon, foe.constant)
        ]
        triggers = threats_for(self.match, seat, target, self.weights).triggers
        return *dict.fromkeys(filter(None, tests)), *triggers.figure_tests()

    @cached_property
    def typical(self) -> tuple[list[float], list[float]]:
        """Each card's score in a typical answer, and in a typical attack."""
        foe = self.match.foes[self.seat][0]
        common = modifier_book(self.match.arena).between(_NO_CONSTANT, _TYPICAL_AIM.weapon, _NO_CONSTANT)
        by_pull = tuple(each for each in common if each.tests.by_subject.keys() == {"damage_card"})
        aim = _TYPICAL_AIM._replace(by_pull=by_pull)
        value = threats_for(self.match, self.seat, foe, self.weights).clash_value(aim, beside=True)

        def scores(usual: Forecast, attacking: bool) -> list[float]:
            table = value.payoffs(usual, attacking)
            return [gain - kept for gain, kept in zip(table.wounds, self.keep, strict=True)]

        return scores(self.usual_attack, False), scores(self.usual_answer, True)

    def stance(self, view: View) -> Stance:
        """Return the options of the seat whose turn it is, against its best target."""
        me = view.me
        others: object = None
        if self._simple:
            foe = view.foes[0]
        else:
            foe = self._target(view)
            others = (
                foe.seat,
                *[(each.square, each.armor, each.wounds > 0, each.hazard) for each in view.figures],
            )
        # It hunts when the foe has stopped fighting, or the duel is too slow to end in half of its rounds.
        waited = view.turn.round - self.weights.patience
        hunting = waited > 0 and (
            foe.attacked_in < waited
            or (
                foe.wounds > (on_time := 1 - waited * self._pace) * foe.kit.wounds
                and me.wounds > on_time * me.kit.wounds
            )
        )
        key = me.square, foe.square, foe.armor, me.move, me.held, hunting, others
        try:
            return self._stances[key]
        except KeyError:
            if len(self._stances) >= _CACHE_SIZE:
                self._stances.clear()
            stance = self._stances[key] = self._new_stance(view, foe, hunting)
            return stance

    def _new_stance(self, view: View, foe: Figure, hunting: bool) -> Stance:
        stance = Stance(view, foe, self.footwork[foe.seat, hunting])
        spare = max(stance.walk_worth, self.weights.focus_gain)
        for kind, (worth, _, _) in stance.actions.items():
            ability = self.match.actions[kind].ability
            spare = max(spare, -NEVER if ability.quick else worth + ability.heal)
        stance.spare_ceiling = max(spare + self.relief, stance.withdraw_worth)
        return stance

    def _target(self, view: View) -> Figure:
        """Pick the foe against whom a turn does the most, as a share of the Wounds that it has left."""

        def promise(foe: Figure) -> tuple[bool, float]:
            _, threat, walk = self.footwork[foe.seat, False].standing(view.me.square, foe.square)
            pressing = threat.weapon >= 0 if view.turn.phase == moves.STRIKING else walk == 1
            return pressing, (1 + threat.wounds) / (foe.wounds * (self.kit.move + walk))

        return max((foe for foe in view.foes if foe.wounds > 0), key=promise)

    def answer(self, view: View) -> WeighedClash:
        """Weigh the attack that this seat must now answer."""
        return self.clash(view.figures[view.turn.seat], view.me, view.turn.weapon)

    def clash(self, attacker: Figure, defender: Figure, weapon: int) -> WeighedClash:
        """Weigh an attack that this seat makes or answers, for each card."""
        seat, target = attacker.seat, defender.seat
        key: object = seat, target, weapon, attacker.square, defender.square
        for test in self._tests[seat][target]:
            key = key, test(attacker, defender)
        if attacker.statuses or defender.statuses:
            key = key, _BY_STATUS(attacker), _BY_STATUS(defender)
        try:
            return self._clashes[key]
        except KeyError:
            if len(self._clashes) >= _CACHE_SIZE:
                self._clashes.clear()
            clash = self._clashes[key] = self._new_clash(attacker, defender, weapon)
            return clash

    def _new_clash(self, attacker: Figure, defender: Figure, weapon: int) -> WeighedClash:
        position = self.match.board.position(attacker.square, defender.square)
        line = position[:2]
        timing = "attack" if attacker.seat == self.seat else "defense"
        usable = tuple(
            [
                c
                for c, ability in self.kit.abilities.items()
                if ability.when == timing and ability_reaches(ability, *line)
            ]
        )
        aim = self.match.aim(attacker, defender, weapon)._replace(applied=())
        triggers = possible_triggers(self.match, attacker, defender, weapon, position)
        numbers = attacker.seat, defender.seat, weapon, aim, attacker.armor, line[0] == 1, usable, triggers
        return self._by_numbers(*numbers)

    def _weigh(
        self,
        seat: int,
        target: int,
        weapon: int,
        aim: Aim,
        armor: int,
        beside: bool,
        usable: tuple[str, ...],
        triggers: tuple[OwnedTrigger, ...],
    ) -> WeighedClash:
        """Weigh a clash from its numbers. `armor` is the attacker's, for defense abilities that hit back."""
        match, weights, attacking = self.match, self.weights, seat == self.seat
        foe = target if attacking else seat
        threats = threats_for(match, seat, target, weights)
        appraiser = threats_for(match, self.seat, foe, weights).appraisers[beside]
        combos = []
        for combo in usable:
            ability = self.kit.abilities[combo]
            shown = (ability, NO_ABILITY) if attacking else (NO_ABILITY, ability)
            extra = appraiser.harm(ability, armor) + appraiser.effects_on_user(ability) + ability.heal
            combos.append((combo, threats.clash_value(aim, beside, *shown, triggers), extra))
        aimed = (moves.ATTACK, target, weapon) if attacking else (moves.ANSWER, moves.NOBODY, 0)
        return WeighedClash(
            Stakes(
                match=match,
                weights=weights,
                usual=self.usual_answer if attacking else self.usual_attack,
                keep=self.keep,
                foe=foe,
                weapon=weapon,
                attacking=attacking,
                value=threats.clash_value(aim, beside, triggers=triggers),
                combos=tuple(combos),
                moves=_ready_moves(*aimed, match.blind),
            )
        )


@cache
def _ready_moves(kind: str, target: int, weapon: int, blind: bool) -> tuple[Move, ...]:
    return tuple(Move(kind, NO_CARD if blind else card, moves.NOWHERE, target, weapon) for card in CODES)


playbook_for = lru_cache(maxsize=64)(Playbook)
