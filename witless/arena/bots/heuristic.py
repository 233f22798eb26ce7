"""The default bot: it weighs each option in Wounds, from tables, and takes the best.

Balance runs spend most of their time here, so it looks at a hand once and builds only the move it makes.
"""

from collections.abc import Sequence

from witless.arena import moves
from witless.arena.bots import plays
from witless.arena.bots.base import Bot
from witless.arena.bots.clashes import Clash
from witless.arena.bots.hands import Combos
from witless.arena.bots.reasons import reason_for
from witless.arena.bots.tactics import NEVER, Stance, Tactics, tactics_for
from witless.arena.bots.weights import WEIGHTS, Weights
from witless.arena.cards import RANK
from witless.arena.combos import FOUR_OF_A_KIND
from witless.arena.match import Kit
from witless.arena.moves import ACTING, ANSWERING, ESCAPING, Move
from witless.arena.view import View


class HeuristicBot(Bot):
    title = "Heuristic"
    about = "Weighs each move by rules of thumb, saves towards combos, and knows when to Assess."
    batch_size = 1000

    tactics: Tactics

    def __init__(self, seed: int | str = 0, weights: Weights = WEIGHTS) -> None:
        self.seed = seed
        self.weights = weights
        self.counts_cards = False
        self._kit: Kit | None = None

    def choose(self, view: View) -> Move:
        me, phase = view.me, view.turn.phase
        tactics = self.tactics if me.kit is self._kit else self.sit(view)
        weights, reader = self.weights, tactics.reader
        if phase == ANSWERING:
            clash = tactics.answer(view)
        else:
            stance = tactics.stance(view)
            if stance.clash is None or phase == ESCAPING:
                return self._without_attack(view, stance)
            clash = stance.clash
        if self.counts_cards:
            clash = self.forecast(view, clash)

        # The best single card is found in the same pass that reads the ranks.
        score = clash.score if me.wounds > weights.last_gasp else clash.wounds
        bits = reader.bits
        best, pick = NEVER, 0
        seen = held = 0
        for card in view.hand:
            held += bits[card]
            seen |= bits[card]
            if score[card] > best:
                best = score[card]
                pick = card
        best_in_hand = pick
        for card in view.focus:
            held += bits[card]
            seen |= bits[card]
            if score[card] - weights.focus_cost > best:
                best = score[card] - weights.focus_cost
                pick = card
        repeats = held - seen
        # Most answers need no more: there is no ability to declare, and no combo to break up.
        if phase == ANSWERING and not (clash.combos or repeats & 3 * bits[pick]):
            return clash.moves[pick]
        combos = reader.combos(view, seen, repeats)

        hope = 0.0
        if combos.wanted:
            hope = self._hope(view, combos)
            if hope and RANK[pick] in combos.saved:
                best -= hope
                for card in view.hand:
                    if score[card] > best and RANK[card] not in combos.saved:
                        best, pick = score[card], card

        declared = None
        for holding in combos.defense if phase == ANSWERING else combos.attack:
            if holding.combo in clash.combos:
                wounds, shown, extra = clash.combos[holding.combo]
                lead = holding.lead
                worth = wounds[lead] - tactics.keep[lead] + shown[lead] * (extra - holding.rest)
                if hope and holding.combo != combos.wanted and RANK[lead] in combos.saved:
                    worth -= hope
                if worth > best:
                    best, declared = worth, holding

        if phase == ACTING:
            best += clash.pressure
            beatable = best < stance.spare_ceiling or best < tactics.assess_ceilings[best_in_hand]
            if beatable or combos.action or stance.charge_worth > 0.0 or self.counts_cards:
                better = self._better_than(best, view, stance, combos, hope)
                if better:
                    return better
        return clash.moves[pick] if declared is None else plays.declare(view, clash, declared)

    def _without_attack(self, view: View, stance: Stance) -> Move:
        combos = self.tactics.reader.read(view)
        if view.turn.phase != ESCAPING:
            hope = self._hope(view, combos) if combos.wanted else 0.0
            return self._better_than(NEVER, view, stance, combos, hope) or plays.ASSESS
        if stance.withdraw_worth <= 0:
            return plays.STAY
        return plays.go(moves.MOVE, plays.worst_card(view, self.tactics.keep, combos.saved), stance.walk)

    def _better_than(
        self, best: float, view: View, stance: Stance, combos: Combos, hope: float
    ) -> Move | None:
        """The best action other than a plain attack, if it is worth more than `best`."""
        tactics, me, move = self.tactics, view.me, None
        keep, kit = tactics.keep, me.kit

        if stance.charge_worth > 0.0 and (fare := plays.fare(view, keep)):
            # The attack that follows is as much better or worse than usual as this one would be.
            worth = stance.charge_worth - keep[fare] + (best if stance.clash else 0.0)
            if worth > best:
                best, move = worth, plays.go(moves.MOVE_AND_ATTACK, fare, stance.charge)

        for holding in combos.action:
            if holding.combo in stance.abilities:
                ability = kit.abilities[holding.combo]
                worth = stance.abilities[holding.combo][0] - holding.rest - keep[holding.lead]
                if ability.heal:
                    worth += min(ability.heal, kit.wounds - me.wounds)
                if hope and holding.combo != combos.wanted and RANK[holding.lead] in combos.saved:
                    worth -= hope
                if not ability.quick:
                    if worth > best:
                        best, move = worth, plays.ability(view, stance, holding)
                elif worth > 0.0 and stance.clash and not view.turn.quick_used:
                    return plays.ability(view, stance, holding)

        # With nothing to attack, one Assess after another would only invite a draw.
        if (stance.clash or me.plays) and (worth := self._assess_worth(view, keep) - hope) > best:
            best, move = worth, plays.assess(view, keep)
        if best >= stance.spare_ceiling:
            return move

        # The remaining actions all part with the worst card, or with none.
        worst = plays.worst_card(view, keep, combos.saved)
        if stance.withdraw_worth > best:
            best, move = stance.withdraw_worth, plays.WITHDRAW
        best += keep[worst]
        if self.weights.focus_gain > max(best, stance.walk_worth) and me.focus_count < tactics.focus_limit:
            best, move = self.weights.focus_gain, plays.focus(view, combos, worst)
        elif stance.walk_worth > best:
            best, move = stance.walk_worth, plays.go(moves.MOVE, worst, stance.walk)
        if tactics.defend_worth > best and _under_attack(view):
            move = plays.go(moves.DEFEND, worst, me.square)
        return move

    def _assess_worth(self, view: View, keep: Sequence[float]) -> float:
        me = view.me
        stock = 0.0
        for card in view.hand:
            stock += keep[card]
        if me.kit.keeps:
            for kept in sorted(map(keep.__getitem__, view.hand))[-me.kit.keeps :]:
                if kept > 0.0:
                    stock -= kept
        worth = -stock * self.weights.assess_gain
        if self.counts_cards:
            worth += self.new_card(view) * (me.kit.hand_size - 1)
        if heal := me.kit.constant.assess_heal:
            worth += min(heal, me.kit.wounds - me.wounds)
        return worth

    def _hope(self, view: View, combos: Combos) -> float:
        """What it is worth to keep the saved ranks together."""
        if view.me.wounds <= self.weights.last_gasp:
            return 0.0
        if combos.wanted == FOUR_OF_A_KIND:
            first = combos.saved[0] * 4
            if not {first, first + 1, first + 2, first + 3}.isdisjoint(view.me.discards):
                return 0.0
        return self.tactics.hopes[combos.wanted]

    def explain(self, view: View, move: Move) -> str:
        return reason_for(view, move, self.clash_for(view, move), self.tactics.reader.read(view))

    def sit(self, view: View) -> Tactics:
        self._kit = view.me.kit
        self.tactics = tactics_for(view.match, view.seat, self.weights)
        return self.tactics

    def forecast(self, view: View, clash: Clash) -> Clash:
        """The clash weighed again for what the foe may hold, by a bot that counts cards."""
        return clash

    def new_card(self, view: View) -> float:
        """How much better than usual a card from this seat's deck is, to a bot that counts cards."""
        return 0.0

    def clash_for(self, view: View, move: Move) -> Clash | None:
        if move.kind == moves.ANSWER:
            return self.forecast(view, self.tactics.answer(view))
        if move.kind == moves.ATTACK:
            return self.forecast(view, self.tactics.clash(view.me, view.figures[move.target], move.weapon))
        return None


def _under_attack(view: View) -> bool:
    """Whether a foe attacked on its last turn. Two fighters who both Defend get nowhere."""
    return any(foe.wounds > 0 and foe.plays and foe.plays[-1][0] == moves.ATTACK for foe in view.foes)
