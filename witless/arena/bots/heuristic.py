"""The default bot: it weighs each option in Wounds, from tables, and takes the best."""

from witless.arena import moves
from witless.arena.bots.base import Bot
from witless.arena.bots.hands import PRIME, Holding, Reading
from witless.arena.bots.reasons import reason_for
from witless.arena.bots.tactics import Clash, Stance, Tactics, tactics_for
from witless.arena.bots.weights import WEIGHTS, Weights
from witless.arena.cards import RANK
from witless.arena.combos import FOUR_OF_A_KIND, pick_cards
from witless.arena.legality import refusal
from witless.arena.match import Match
from witless.arena.moves import ACTING, ANSWERING, STRIKING, Move
from witless.arena.view import Figure, View

# A move and what it is worth. Comparing worths alone keeps the first of equals.
Option = tuple[float, Move]

NEVER = float("-inf")
_ASSESS, _WITHDRAW, _STAY = Move(moves.ASSESS), Move(moves.WITHDRAW), Move(moves.STAY)
_NO_OPTION = NEVER, _ASSESS
# Without a limit, more Focus cards than this only thin the deck.
_USEFUL_FOCUS = 3


class HeuristicBot(Bot):
    title = "Heuristic"
    about = "Weighs each move by rules of thumb, saves towards combos, and knows when to Assess."
    batch_size = 1000

    weights: Weights = WEIGHTS
    tactics: Tactics
    _match: Match | None = None
    _seat = moves.NOBODY

    def choose(self, view: View) -> Move:
        if view.match is not self._match or view.seat != self._seat:
            self.sit(view)
        phase = view.turn.phase
        if phase == ANSWERING:
            return self.best_card(view, self.answer_clash(view))[1]
        stance = self.stance(view)
        if phase == ACTING:
            return self._act(view, stance)
        if phase == STRIKING:
            assert stance.clash
            return self.best_card(view, self.forecast(view, stance.clash))[1]
        if stance.withdraw_worth <= 0:
            return _STAY
        return Move(moves.MOVE, self.worst_card(view), stance.walk)

    def explain(self, view: View, move: Move) -> str:
        return reason_for(view, move, self.clash_for(view, move), self.reading(view))

    def sit(self, view: View) -> None:
        self._match, self._seat = view.match, view.seat
        self.tactics = tactics_for(view.match, view.seat, self.weights)

    def forecast(self, view: View, clash: Clash) -> Clash:
        """The clash as this bot expects it to go. This one expects the usual cards."""
        return clash

    def clash_for(self, view: View, move: Move) -> Clash | None:
        if move.kind == moves.ANSWER:
            return self.answer_clash(view)
        if move.kind != moves.ATTACK:
            return None
        return self.forecast(view, self.tactics.clash(view.me, view.figures[move.target], move.weapon, True))

    def answer_clash(self, view: View) -> Clash:
        turn, me = view.turn, view.me
        foe = view.figures[turn.seat]
        key = foe.seat, foe.square, me.square, turn.weapon, foe.attack - me.defense
        clash = self.tactics.answers.get(key)
        if clash is None:
            clash = self.tactics.answers[key] = self.tactics.clash(foe, me, turn.weapon, False)
        return self.forecast(view, clash)

    def stance(self, view: View) -> Stance:
        me = view.me
        key: object
        if len(view.figures) == 2:
            foe = view.foes[0]
            key = me.square, foe.square, me.attack - foe.defense, me.held
        else:
            foe = self._target(view)
            crowd = tuple([(figure.square, figure.wounds > 0) for figure in view.figures])
            key = foe.seat, crowd, me.attack - foe.defense, me.held
        return self.tactics.stances.get(key) or self.tactics.stance(view, foe, key)

    def reading(self, view: View) -> Reading:
        signature = 1
        for card in view.cards:
            signature *= PRIME[card]
        reader = self.tactics.reader
        return reader.known.get(signature) or reader.read(signature, view.cards)

    def worst_card(self, view: View) -> int:
        saved, keep = self.reading(view).saved, self.tactics.keep
        return min(view.hand, key=lambda card: keep[card] + (RANK[card] in saved))

    def best_card(self, view: View, clash: Clash) -> tuple[float, Move, Reading, float]:
        """The best card or combo for a clash and its worth, then the hand's reading and hope."""
        tactics, weights = self.tactics, self.weights
        ending = view.me.wounds <= weights.last_gasp
        score = clash.wounds if ending else clash.score
        best, pick, signature = NEVER, 0, 1
        for card in view.hand:
            signature *= PRIME[card]
            if score[card] > best:
                best = score[card]
                pick = card
        for card in view.focus:
            signature *= PRIME[card]
            if score[card] - weights.focus_slot > best:
                best = score[card] - weights.focus_slot
                pick = card
        reading = tactics.reader.known.get(signature) or tactics.reader.read(signature, view.cards)
        attack, defense, _, wanted, saved = reading
        hope = 0.0
        if wanted and not ending:
            hope = tactics.hopes[wanted] if wanted != FOUR_OF_A_KIND else self._hope_of_four(view, saved[0])
            if RANK[pick] in saved:
                best -= hope
                for card in view.hand:
                    if score[card] > best and RANK[card] not in saved:
                        best, pick = score[card], card

        chosen = None
        for holding in attack if clash.terms.attacking else defense:
            combo, _, lead, rest = holding
            if combo in clash.combos:
                wounds, shown, extra = clash.combos[combo]
                worth = wounds[lead] - tactics.keep[lead] + shown[lead] * (extra - rest)
                if hope and combo != wanted and RANK[lead] in saved:
                    worth -= hope
                if worth > best:
                    best, chosen = worth, holding
        move = clash.moves[pick] if chosen is None else self.declare(view, clash, chosen)
        return best, move, reading, hope

    def declare(self, view: View, clash: Clash, holding: Holding) -> Move:
        """Commit the best card of a combo, with its ability declared in secret."""
        cards = pick_cards(view.cards, holding.ranks)
        wounds = clash.combos[holding.combo][0]
        kind, card, square, target, weapon, _, _ = clash.moves[max(cards, key=wounds.__getitem__)]
        return Move(kind, card, square, target, weapon, holding.combo, cards)

    def ability_move(self, view: View, stance: Stance, holding: Holding) -> Move:
        combo = holding.combo
        target = stance.foe if view.me.kit.abilities[combo].harms else moves.NOBODY
        cards = pick_cards(view.cards, holding.ranks)
        return Move(moves.ABILITY, 0, stance.abilities[combo][1], target, 0, combo, cards)

    def _act(self, view: View, stance: Stance) -> Move:
        tactics, me = self.tactics, view.me
        keep = tactics.keep
        if stance.clash:
            best, move, reading, hope = self.best_card(view, self.forecast(view, stance.clash))
            best += self.weights.pressure
        else:
            best, move, reading, hope = NEVER, _ASSESS, self.reading(view), 0.0

        for holding in reading.action:
            combo, _, lead, rest = holding
            if combo in stance.abilities:
                ability = me.kit.abilities[combo]
                worth = stance.abilities[combo][0] - rest - keep[lead]
                if ability.heal:
                    worth += min(ability.heal, me.kit.wounds - me.wounds)
                if combo != reading.wanted and RANK[lead] in reading.saved:
                    worth -= hope
                if not ability.quick:
                    if worth > best:
                        best, move = worth, self.ability_move(view, stance, holding)
                elif worth > 0 and stance.clash and not view.turn.quick_used:
                    return self.ability_move(view, stance, holding)

        worth = -hope
        for card in view.hand:
            worth -= keep[card]
        if me.kit.keeps or me.kit.constant.assess_heal:
            worth += self._assess_extras(view)
        if worth > best and (stance.clash or me.plays):
            best, move = worth, self.assess_move(view)

        if stance.withdraw_worth > best:
            best, move = stance.withdraw_worth, _WITHDRAW
        if stance.walk_worth > NEVER:
            best, move = self._footwork(view, stance, (best, move))
        if reading.wanted == FOUR_OF_A_KIND or best < self.weights.action / 2:
            best, move = self._bide(view, reading, hope, (best, move))
        return move

    def assess_move(self, view: View) -> Move:
        if not view.me.kit.keeps:
            return _ASSESS
        keep = self.tactics.keep
        ranked = sorted(view.hand, key=keep.__getitem__)[-view.me.kit.keeps :]
        return Move(moves.ASSESS, cards=tuple([card for card in ranked if keep[card] > 0]))

    def _assess_extras(self, view: View) -> float:
        kit, keep = view.me.kit, self.tactics.keep
        worth = float(min(kit.constant.assess_heal, kit.wounds - view.me.wounds))
        if kit.keeps:
            for kept in sorted([keep[card] for card in view.hand])[-kit.keeps :]:
                if kept > 0:
                    worth += kept
        return worth

    def charge_card(self, view: View) -> int:
        """The card with which to pay for Move and Attack; none if the hand cannot."""
        pays, keep, cheapest = view.me.kit.charges_with, self.tactics.keep, 0
        for card in view.cards:
            if pays[card] and (not cheapest or keep[card] < keep[cheapest]):
                cheapest = card
        return cheapest

    def _footwork(self, view: View, stance: Stance, option: Option) -> Option:
        best, move = option
        keep = self.tactics.keep
        worst = self.worst_card(view)
        # With nothing to attack, waiting would only invite a draw.
        worth = (stance.walk_worth if stance.clash else max(0.0, stance.walk_worth)) - keep[worst]
        if worth > best:
            best, move = worth, Move(moves.MOVE, worst, stance.walk)
        if stance.charge_worth > NEVER and (card := self.charge_card(view)):
            worth = stance.charge_worth - keep[card]
            if stance.clash:
                # This hand's attack is better or worse than the usual one from either square.
                here = self.tactics.footwork[stance.foe].standing(
                    view.me.square, view.figures[stance.foe].square
                )
                worth += max(map(stance.clash.score.__getitem__, view.hand)) - here[1].wounds
            if worth > best:
                best, move = worth, Move(moves.MOVE_AND_ATTACK, card, stance.charge)
        return best, move

    def focus_move(self, view: View, reading: Reading) -> Move:
        saved = reading.saved if reading.wanted == FOUR_OF_A_KIND else ()
        cards = [card for card in view.hand if RANK[card] in saved] or view.hand
        return Move(moves.FOCUS, max(cards, key=self.tactics.keep.__getitem__))

    def _bide(self, view: View, reading: Reading, hope: float, option: Option) -> Option:
        """Focus or Defend, when there is a combo to protect or nothing better to do."""
        best, move = option
        weights, keep = self.weights, self.tactics.keep
        if len(view.focus) < _USEFUL_FOCUS:
            focus = self.focus_move(view, reading)
            worth = weights.focus_slot + weights.focus_share * keep[focus.card]
            if reading.wanted == FOUR_OF_A_KIND and RANK[focus.card] in reading.saved:
                worth = weights.focus_slot + weights.focus_share * hope
            if worth > best and refusal(view, focus) is None:
                best, move = worth, focus
        if view.match.arena.defend_action and self._threatened(view):
            worst = self.worst_card(view)
            worth = self.tactics.defend_worth - keep[worst]
            if worth > best:
                best, move = worth, Move(moves.DEFEND, worst, view.me.square)
        return best, move

    def _threatened(self, view: View) -> bool:
        """Whether a foe attacked on its last turn. Two fighters who both Defend get nowhere."""
        return any(foe.wounds > 0 and foe.plays and foe.plays[-1][0] == moves.ATTACK for foe in view.foes)

    def _hope_of_four(self, view: View, rank: int) -> float:
        """Three of a Kind is worth holding only while its fourth card can still be drawn."""
        discards = view.me.discards
        if any(card in discards for card in range(rank * 4, rank * 4 + 4)):
            return 0.0
        return self.tactics.hopes[FOUR_OF_A_KIND]

    def _target(self, view: View) -> Figure:
        """The foe against whom a turn does the most, as a share of what it has left."""

        def promise(foe: Figure) -> tuple[bool, float]:
            _, threat, walk = self.tactics.footwork[foe.seat].standing(view.me.square, foe.square)
            must_attack = view.turn.phase == STRIKING and threat.weapon >= 0
            return must_attack or walk == 1, (1 + threat.wounds) / (foe.wounds * (view.me.kit.move + walk))

        return max((foe for foe in view.foes if foe.wounds > 0), key=promise)
