"""The card counter: the heuristic bot, answering the cards that its foe can still hold."""

from collections.abc import Collection

from witless.arena.bots.game_theory import mixing
from witless.arena.bots.heuristic import HeuristicBot
from witless.arena.bots.valuation.beliefs import next_card
from witless.arena.bots.valuation.clashes import WeighedClash
from witless.arena.bots.valuation.hands import Combos
from witless.arena.bots.valuation.payoffs import GRADE, GRADE_CARDS, LIKE_IN_SUIT, normalised
from witless.arena.bots.valuation.playbook import playbook_for
from witless.arena.bots.valuation.weights import COUNTER_WEIGHTS, WEIGHTS
from witless.arena.cards import ACE, JACK, NAME, RANK
from witless.arena.engine.moves import ANSWER, ATTACK, MOVE_AND_ATTACK, Move
from witless.arena.engine.view import View

_SURE = 0.999
_SPOKEN = {ACE: "an Ace", 8: "an 8", JACK: "a Face card"}


class CounterBot(HeuristicBot):
    title = "Card counter"
    about = "Reads its foe's discards and plays, answers the cards still unseen, and tosses up close choices."
    batch_size = 250

    def __init__(self, seed: int | str = 0) -> None:
        super().__init__(seed, COUNTER_WEIGHTS)
        self.counts_cards = True
        self._weighed: WeighedClash | None = None
        self._tossed = ""

    def choose(self, view: View) -> Move:
        """Choose as the heuristic bot does, but randomize a close choice between two cards."""
        move, self._tossed = super().choose(view), ""
        clash = self._weighed
        if move.kind not in (ATTACK, ANSWER) or move.combo or move.card not in view.hand or clash is None:
            return move
        saved = self.playbook.finder.read(view).saved
        like = LIKE_IN_SUIT if clash.by_suit else GRADE
        others = [card for card in view.hand if like[card] != like[move.card] and card not in saved]
        if not others:
            return move
        scores = clash.score if view.me.wounds > self.weights.last_gasp else clash.wounds
        rival = max(others, key=scores.__getitem__)
        share, _ = mixing.shares(view, clash, (move.card, rival), scores)
        if _SURE > share > 1 - _SURE:
            self._tossed = f" To keep them guessing, I tossed up {NAME[move.card]} against {NAME[rival]}."
        return move if share > _SURE or self.rng.random() < share else clash.moves[rival]

    def forecast(self, view: View, clash: WeighedClash) -> WeighedClash:
        combos = self.playbook.finder.read(view)
        holdings = combos.attack if clash.stakes.attacking else combos.defense
        cards = {*view.hand, *view.focus, *[holding.lead for holding in holdings]}
        counted = self.counted(view, clash, cards, [holding.combo for holding in holdings])
        if counted is not clash:
            self._save_for_next(view, counted)
            self._keep_combos(view, counted, combos)
        self._weighed = counted
        return counted

    def counted(
        self, view: View, clash: WeighedClash, cards: Collection[int], combos: Collection[str] | None
    ) -> WeighedClash:
        """Weigh some cards and combos against the card that the count says is coming."""
        if view.match.blind:
            return clash
        target = view.figures[clash.stakes.foe] if clash.stakes.attacking else view.me
        return WeighedClash(clash.stakes, self._foe_card(view, clash), cards, combos, target.wounds)

    def new_card(self, view: View) -> float:
        keep, deck = self.playbook.keep, view.unseen(view.seat)
        worth = 0.0
        for card in deck:
            worth += keep[card]
        return self.weights.own_deck * worth / max(len(deck), view.me.kit.hand_size)

    def _save_for_next(self, view: View, clash: WeighedClash) -> None:
        """Lower the score of the best card for the next clash, unless the deck can replace it."""
        stakes, playbook = clash.stakes, self.playbook
        scores = playbook.typical[not stakes.attacking]
        *_, second, best = [0, *sorted(view.hand, key=scores.__getitem__)]
        deck = view.unseen(view.seat)
        if second and deck:
            top, runner_up = scores[best], scores[second]
            loss = 0.0
            for card in deck:
                if scores[card] < top:
                    loss += top - max(runner_up, scores[card])
            clash.score[best] -= self.weights.foresight * loss / len(deck)

    def _keep_combos(self, view: View, clash: WeighedClash, combos: Combos) -> None:
        """Lower the score of each card in a combo, by the worth of the best ability that it buys."""
        worths = self.playbook.worths
        holdings = sorted(combos.attack + combos.defense + combos.action, key=lambda each: worths[each.combo])
        if lost := {card: worths[each.combo] for each in holdings for card in each.usable}:
            for card in view.cards:
                clash.score[card] -= self.weights.keep_combo * lost.get(card, 0.0)

    def explain(self, view: View, move: Move) -> str:
        reason = super().explain(view, move)
        clash = self.clash_for(view, move)
        if clash is None or view.match.blind:
            return reason
        chances = self._foe_card(view, clash)
        card = GRADE_CARDS[chances.index(max(chances))]
        likeliest = _SPOKEN.get(RANK[card], f"a {RANK[card]}")
        return f"By my count their likeliest card is {likeliest}: {reason}{self._tossed}"

    def _foe_card(self, view: View, clash: WeighedClash) -> list[float]:
        """Forecast the foe's card in a clash, as a probability for each grade."""
        stakes, foe = clash.stakes, view.figures[clash.stakes.foe]
        playbook = playbook_for(view.match, foe.seat, WEIGHTS)
        attacker, defender = (view.me, foe) if stakes.attacking else (foe, view.me)
        theirs = playbook.clash(attacker, defender, stakes.weapon)
        scores = theirs.score if foe.wounds > WEIGHTS.last_gasp else theirs.wounds
        chances = next_card(
            playbook, foe, scores, playbook.usual_answer if stakes.attacking else playbook.usual_attack
        )
        if stakes.attacking or (foe.plays and foe.plays[-1][0] == MOVE_AND_ATTACK):
            return chances
        # The foe chose to attack, which it would seldom do with a card worth less than a quiet turn.
        quiet, seldom = self.weights.quiet_turn, self.weights.seldom
        keen = [1.0 if scores[card] > quiet else seldom for card in GRADE_CARDS]
        return normalised([chance * share for chance, share in zip(chances, keen, strict=True)])
