"""The default bot: it weighs each option in Wounds, from tables, and takes the best.

Balance runs spend most of their time here, so the common paths build as little as they can.
"""

from collections.abc import Sequence

from witless.arena import moves
from witless.arena.bots.base import Bot
from witless.arena.bots.hands import COUNT, Combos, Holding, Reading, card_of_rank
from witless.arena.bots.reasons import reason_for
from witless.arena.bots.tactics import NEVER, Clash, Stance, Tactics, tactics_for
from witless.arena.bots.weights import WEIGHTS, Weights
from witless.arena.cards import RANK
from witless.arena.combos import FOUR_OF_A_KIND, pick_cards
from witless.arena.match import Kit
from witless.arena.moves import ANSWERING, ESCAPING, STRIKING, Move
from witless.arena.view import Figure, View

WITHDRAW, STAY = Move(moves.WITHDRAW), Move(moves.STAY)
_ASSESS = Move(moves.ASSESS)


class HeuristicBot(Bot):
    title = "Heuristic"
    about = "Weighs each move by rules of thumb, saves towards combos, and knows when to Assess."
    batch_size = 1000

    tactics: Tactics

    def __init__(self, seed: int | str = 0, weights: Weights = WEIGHTS) -> None:
        super().__init__(seed)
        self.weights = weights
        self.counts_cards = False
        self._kit: Kit | None = None

    def choose(self, view: View) -> Move:
        me, turn = view.me, view.turn
        tactics = self.tactics if me.kit is self._kit else self.sit(view)
        weights, keep = self.weights, tactics.keep
        phase = turn.phase
        if phase == ANSWERING:
            clash: Clash | None = tactics.answer(view)
        else:
            stance = tactics.stance(view)
            clash = stance.clash

        # The best single card for the clash, found in the same pass as the hand's signature.
        if clash is None:
            score: Sequence[float] = keep
        else:
            if self.counts_cards:
                clash = self.forecast(view, clash)
            score = clash.score if me.wounds > weights.last_gasp else clash.wounds
        best, pick, signature = NEVER, 0, 0
        for card in view.hand:
            signature += COUNT[card]
            if score[card] > best:
                best = score[card]
                pick = card
        reading = tactics.readings.get(signature) or tactics.reader.read(signature, view.hand)
        combos = reading.combos
        if view.focus:
            for card in view.focus:
                signature += COUNT[card]
                if score[card] - weights.focus_cost > best:
                    best = score[card] - weights.focus_cost
                    pick = card
            combos = tactics.reader.combos(signature, view.hand, view.focus)

        hope = self.hope(view, combos) if combos.wanted else 0.0
        if clash is None:
            best, move = NEVER, _ASSESS
        else:
            if hope and RANK[pick] in combos.saved:
                best -= hope
                for card in view.hand:
                    if score[card] > best and RANK[card] not in combos.saved:
                        best, pick = score[card], card
            move = clash.moves[pick]
            for holding in combos.defense if phase == ANSWERING else combos.attack:
                if holding.combo in clash.combos:
                    wounds, shown, extra = clash.combos[holding.combo]
                    lead = holding.lead
                    worth = wounds[lead] - keep[lead] + shown[lead] * (extra - holding.rest)
                    if hope and holding.combo != combos.wanted and RANK[lead] in combos.saved:
                        worth -= hope
                    if worth > best:
                        best, move = worth, declare(view, clash, holding)
            if phase == ANSWERING or phase == STRIKING:  # noqa: SIM109 (a tuple would be built each time)
                return move
        if phase == ESCAPING:
            return walk_move(view, stance, reading) if stance.withdraw_worth > 0 else STAY
        return self._act(view, stance, reading, combos, hope, best + weights.pressure, move)

    def _act(
        self,
        view: View,
        stance: Stance,
        reading: Reading,
        combos: Combos,
        hope: float,
        best: float,
        move: Move,
    ) -> Move:
        """Set the best attack, and its worth, against the other actions."""
        tactics, weights, me = self.tactics, self.weights, view.me
        keep, kit = tactics.keep, me.kit

        if stance.charge_worth > 0 and reading.fare:
            # The attack that follows is as much better or worse than usual as this one would be.
            worth = stance.charge_worth - keep[reading.fare * 4] + (best if stance.clash else 0.0)
            if worth > best:
                best, move = (
                    worth,
                    Move(moves.MOVE_AND_ATTACK, card_of_rank(view.hand, reading.fare), stance.charge),
                )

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
                        best, move = worth, ability_move(view, stance, holding)
                elif worth > 0 and stance.clash and not view.turn.quick_used:
                    return ability_move(view, stance, holding)

        worth = -reading.stock * weights.assess_gain - hope
        if kit.constant.assess_heal:
            worth += min(kit.constant.assess_heal, kit.wounds - me.wounds)
        # With nothing to attack, one Assess after another would only invite a draw.
        if worth > best and (stance.clash or me.plays):
            best, move = worth, self.assess_move(view)

        if stance.withdraw_worth > best:
            best, move = stance.withdraw_worth, WITHDRAW
        relief = -keep[reading.worst * 4]
        if stance.walk_worth + relief > best:
            best, move = stance.walk_worth + relief, walk_move(view, stance, reading)
        if weights.focus_gain + relief > best and me.focus_count < tactics.focus_limit:
            best, move = weights.focus_gain + relief, focus_move(view, reading, combos)
        if tactics.defend_worth + relief > best and _under_attack(view):
            move = Move(moves.DEFEND, card_of_rank(view.hand, reading.worst), me.square)
        return move

    def explain(self, view: View, move: Move) -> str:
        return reason_for(view, move, self.clash_for(view, move), self.read(view)[1])

    def sit(self, view: View) -> Tactics:
        self._kit = view.me.kit
        self.tactics = tactics_for(view.match, view.seat, self.weights)
        return self.tactics

    def forecast(self, view: View, clash: Clash) -> Clash:
        """The clash weighed again for what the foe may hold, by a bot that counts cards."""
        return clash

    def clash_for(self, view: View, move: Move) -> Clash | None:
        if move.kind == moves.ANSWER:
            return self.forecast(view, self.tactics.answer(view))
        if move.kind == moves.ATTACK:
            return self.forecast(view, self.tactics.clash(view.me, view.figures[move.target], move.weapon))
        return None

    def read(self, view: View) -> tuple[Reading, Combos]:
        """The reading of the hand, and the combos of the hand and Focus together."""
        reader = self.tactics.reader
        signature = sum([COUNT[card] for card in view.hand])
        reading = reader.known.get(signature) or reader.read(signature, view.hand)
        signature += sum([COUNT[card] for card in view.focus])
        return reading, reader.combos(signature, view.hand, view.focus)

    def hope(self, view: View, combos: Combos) -> float:
        """What it is worth to keep the saved ranks together."""
        if view.me.wounds <= self.weights.last_gasp:
            return 0.0
        if combos.wanted == FOUR_OF_A_KIND:
            first = combos.saved[0] * 4
            for card in range(first, first + 4):
                if card in view.me.discards:
                    return 0.0
        return self.tactics.hopes[combos.wanted]

    def assess_move(self, view: View) -> Move:
        kept = self.tactics.reader.kept(view.hand)
        return Move(moves.ASSESS, cards=kept) if kept else _ASSESS


def declare(view: View, clash: Clash, holding: Holding) -> Move:
    """Commit the best card of a combo, with its ability declared in secret."""
    cards = pick_cards(view.cards, holding.ranks)
    kind, card, square, target, weapon, _, _ = clash.moves[
        max(cards, key=clash.combos[holding.combo][0].__getitem__)
    ]
    return Move(kind, card, square, target, weapon, holding.combo, cards)


def ability_move(view: View, stance: Stance, holding: Holding) -> Move:
    _, square, target = stance.abilities[holding.combo]
    return Move(moves.ABILITY, 0, square, target, 0, holding.combo, pick_cards(view.cards, holding.ranks))


def walk_move(view: View, stance: Stance, reading: Reading) -> Move:
    return Move(moves.MOVE, card_of_rank(view.hand, reading.worst), stance.walk)


def focus_move(view: View, reading: Reading, combos: Combos) -> Move:
    """Set aside part of a combo in the making, or else the worst card: it may yet make a pair."""
    card = combos.saved and card_of_rank(view.hand, combos.saved[0])
    return Move(moves.FOCUS, card or card_of_rank(view.hand, reading.worst))


def _under_attack(view: View) -> bool:
    """Whether a foe attacked on its last turn. Two fighters who both Defend get nowhere."""
    return any(_attacked(foe) for foe in view.foes)


def _attacked(foe: Figure) -> bool:
    return foe.wounds > 0 and bool(foe.plays) and foe.plays[-1][0] == moves.ATTACK
