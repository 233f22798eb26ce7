"""The default bot: it weighs each option in Wounds, from tables, and takes the best.

Balance runs spend most of their time here, so it looks at a hand once and builds only the move it makes.
"""

from collections.abc import Sequence

from witless.arena.bots import plays
from witless.arena.bots.base import Bot
from witless.arena.bots.reasons import reason_for
from witless.arena.bots.valuation.actions import best_action
from witless.arena.bots.valuation.clashes import WeighedClash
from witless.arena.bots.valuation.hands import Combos
from witless.arena.bots.valuation.playbook import Playbook, playbook_for
from witless.arena.bots.valuation.stances import NEVER, Stance
from witless.arena.bots.valuation.weights import WEIGHTS, Weights
from witless.arena.engine import moves
from witless.arena.engine.figures import Kit
from witless.arena.engine.formulas import can_pay
from witless.arena.engine.moves import ACTING, ANSWERING, ESCAPING, Move
from witless.arena.engine.view import View


class HeuristicBot(Bot):
    title = "Heuristic"
    about = "Weighs each move by rules of thumb, saves towards combos, and knows when to Assess."
    batch_size = 1000

    playbook: Playbook

    def __init__(self, seed: int | str = 0, weights: Weights = WEIGHTS) -> None:
        super().__init__(seed)
        self.weights = weights
        self.counts_cards = False
        self._kit: Kit | None = None

    def choose(self, view: View) -> Move:
        me, turn = view.me, view.turn
        phase = turn.phase
        playbook = self.playbook if me.kit is self._kit else self.load_playbook(view)
        answering = phase == ANSWERING
        if answering:
            clash = playbook.clash(view.figures[turn.seat], me, turn.weapon)
        else:
            stance = playbook.stance(view)
            if not stance.armed or phase == ESCAPING:
                return self._without_attack(view, stance)
            clash = playbook.clash(me, view.figures[stance.foe], stance.weapon)
        if self.counts_cards:
            clash = self.forecast(view, clash)

        # The best single card is found in the same pass that reads the ranks.
        score = clash.score if me.wounds > self.weights.last_gasp else clash.wounds
        finder = playbook.finder
        bits = finder.bits
        best, pick = NEVER, 0
        seen = held = 0
        for card in view.hand:
            bit = bits[card]
            held += bit
            seen |= bit
            if score[card] > best:
                best = score[card]
                pick = card
        best_in_hand = pick
        for card in view.focus:
            bit = bits[card]
            held += bit
            seen |= bit
            if (worth := score[card] - self.weights.focus_cost) > best:
                best = worth
                pick = card
        repeats = held - seen
        # Most answers need no more: there is no ability to declare, and no combo to break up.
        if answering and not (clash.combos or repeats & 3 * bits[pick] or finder.suited):
            return clash.moves[pick]
        combos = finder.combos(view, seen, repeats)

        hope = 0.0
        if combos.wanted and (answering or not stance.hunting):
            hope = self._hope(view, combos)
            if hope and pick in combos.saved:
                best -= hope
                for card in view.hand:
                    if score[card] > best and card not in combos.saved:
                        best, pick = score[card], card

        declared = None
        for holding in combos.defense if answering else combos.attack:
            if holding.combo in clash.combos and (
                not playbook.pays or can_pay(me, me.kit.abilities[holding.combo])
            ):
                wounds, shown, extra = clash.combos[holding.combo]
                lead = holding.lead
                if clash.by_suit:
                    lead = max(holding.pick(view.cards), key=wounds.__getitem__)
                worth = wounds[lead] - playbook.keep[lead] + shown[lead] * (extra - holding.rest)
                if hope and holding.combo != combos.wanted and lead in combos.saved:
                    worth -= hope
                if worth > best:
                    best, declared = worth, holding

        if phase == ACTING:
            best += clash.pressure
            may_assess = best < playbook.assess_ceilings[best_in_hand] or self.counts_cards
            ceiling = stance.spare_ceiling + hope if combos.by_suit else stance.spare_ceiling
            in_doubt = may_assess or best < ceiling or combos.action or stance.charge_worth > 0.0
            if in_doubt and (better := self._better_than(best, view, stance, combos, hope, may_assess)):
                return better
        return clash.moves[pick] if declared is None else plays.declare(view, clash, declared)

    def _without_attack(self, view: View, stance: Stance) -> Move:
        combos = self.playbook.finder.read(view)
        if view.turn.phase != ESCAPING:
            hope = self._hope(view, combos) if combos.wanted and not stance.hunting else 0.0
            # With nothing to attack, one Assess after another would only invite a draw.
            may_assess = bool(view.me.plays)
            return self._better_than(NEVER, view, stance, combos, hope, may_assess) or plays.ASSESS
        if stance.withdraw_worth <= 0:
            return plays.STAY
        return plays.go(moves.MOVE, plays.worst_card(view, self.playbook.keep, combos.saved), stance.walk)

    def _better_than(
        self, best: float, view: View, stance: Stance, combos: Combos, hope: float, may_assess: bool
    ) -> Move | None:
        """Return the best action other than a plain attack, if it is worth more than `best`."""
        playbook, me = self.playbook, view.me
        keep, kit = playbook.keep, me.kit
        kind = ""

        if stance.charge_worth > 0.0 and (payment := plays.charge_card(view, keep)):
            # The attack that follows is as much better or worse than usual as this one would be.
            worth = stance.charge_worth - keep[payment] + (best if stance.armed else 0.0)
            if worth > best:
                best, kind = worth, moves.MOVE_AND_ATTACK

        for holding in combos.action:
            ability = kit.abilities[holding.combo]
            if holding.combo in stance.abilities and (not ability.cost or can_pay(me, ability)):
                worth = stance.abilities[holding.combo][0] - holding.rest - keep[holding.lead]
                if ability.heal:
                    worth += me.healing(ability.heal)
                if hope and holding.combo != combos.wanted and holding.lead in combos.saved:
                    worth -= hope
                if not ability.quick:
                    if worth > best:
                        best, kind, used = worth, moves.ABILITY, holding
                elif worth > 0.0 and stance.armed and not view.turn.quick_used:
                    return plays.ability(view, stance, holding)

        if stance.actions and stance.armed and not view.turn.quick_used:
            worth, quick = best_action(view, playbook, stance, combos.saved, quick=True)
            if worth > 0.0:
                return quick

        if may_assess and (worth := self._assess_worth(view, keep) - hope) > best:
            best, kind = worth, moves.ASSESS

        # The remaining actions all part with the worst card, or with none.
        # Setting part of a suit aside makes room in the hand to draw the rest.
        making_room = hope if combos.by_suit else 0.0
        if best < stance.spare_ceiling + making_room:
            worst = plays.worst_card(view, keep, combos.saved)
            if stance.withdraw_worth > best:
                best, kind = stance.withdraw_worth, moves.WITHDRAW
            best += keep[worst]
            gain = self.weights.focus_gain + making_room
            if gain > best and gain > stance.walk_worth and me.focus_count < playbook.focus_limit:
                best, kind = gain, moves.FOCUS
            elif stance.walk_worth > best:
                best, kind = stance.walk_worth, moves.MOVE
            if stance.actions:
                worth, action = best_action(view, playbook, stance, combos.saved, quick=False)
                if worth + keep[worst] > best:
                    return action

        match kind:
            case "":
                return None
            case moves.MOVE_AND_ATTACK:
                return plays.go(kind, payment, stance.charge)
            case moves.ABILITY:
                return plays.ability(view, stance, used)
            case moves.FOCUS:
                return plays.focus(view, combos, worst)
            case moves.MOVE:
                return plays.go(kind, worst, stance.walk)
            case moves.ASSESS:
                return plays.assess(view, keep)
        return plays.WITHDRAW

    def _assess_worth(self, view: View, keep: Sequence[float]) -> float:
        me = view.me
        kit = me.kit
        stock = 0.0
        for card in view.hand:
            stock += keep[card]
        if kit.keeps:
            for card in plays.kept(view, keep):
                stock -= keep[card]
        worth = -stock * self.weights.assess_gain
        if self.counts_cards:
            worth += self.new_card(view) * (kit.hand_size - 1)
        if heal := kit.constant.assess_heal:
            worth += me.healing(heal)
        return worth

    def _hope(self, view: View, combos: Combos) -> float:
        """Return the worth of keeping the cards that the bot is saving towards a combo."""
        if view.me.wounds <= self.weights.last_gasp:
            return 0.0
        if combos.spare is not None and len(combos.core.intersection(view.me.discards)) > combos.spare:
            return 0.0
        return self.playbook.hopes[combos.wanted] * combos.nearness

    def explain(self, view: View, move: Move) -> str:
        return reason_for(view, move, self.clash_for(view, move), self.playbook.finder.read(view))

    def load_playbook(self, view: View) -> Playbook:
        """Fetch the cached tables for this seat and match."""
        self._kit = view.me.kit
        self.playbook = playbook_for(view.match, view.seat, self.weights)
        return self.playbook

    def forecast(self, view: View, clash: WeighedClash) -> WeighedClash:
        """Weigh a clash again for what the foe may hold. Only bots that count cards override this."""
        return clash

    def new_card(self, view: View) -> float:
        """Return how much better than average this seat's next draw is. Only counters override this."""
        return 0.0

    def clash_for(self, view: View, move: Move) -> WeighedClash | None:
        if move.kind == moves.ANSWER:
            return self.forecast(view, self.playbook.answer(view))
        if move.kind == moves.ATTACK:
            return self.forecast(view, self.playbook.clash(view.me, view.figures[move.target], move.weapon))
        return None
