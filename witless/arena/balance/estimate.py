"""Estimate a pairing's odds with no duel: who wears the other down faster, if both act as they did before.

It is good at what a point of damage or armor does against each foe. It cannot see a change of tactics.
"""

from collections import Counter
from dataclasses import dataclass, field
from functools import cache, partial
from math import fsum, log
from statistics import fmean

from witless.arena.balance.batches import Batch, play_batch
from witless.arena.balance.tally import Tally
from witless.arena.bots.valuation.abilities import Appraiser
from witless.arena.bots.valuation.weights import WEIGHTS
from witless.arena.cards import IS_FACE
from witless.arena.engine import moves
from witless.arena.engine.figures import Figure
from witless.arena.engine.formulas import NO_ABILITY, Aim, DamagePull, aim, hit_damage
from witless.arena.engine.match import Match
from witless.arena.engine.view import View
from witless.arena.schema import ArenaRules

# A side that wins 1% sooner gains about so many hundredths in log-odds.
ODDS_PER_PACE = 3.7
# Two played cards differ by less than this, and a damage pull is usually worth so much.
_WIDEST_LEAD, _USUAL_PULL = 9, 7
_FACE_CHANCE = sum(IS_FACE) / len(IS_FACE)


@dataclass
class ActionCounts:
    """What each seat did in some duels: attacks by distance and sight, combos declared, and Assess."""

    attacks: Counter[tuple[int, int, str]] = field(default_factory=Counter)
    combos: Counter[tuple[int, str]] = field(default_factory=Counter)
    assessed: Counter[int] = field(default_factory=Counter)

    def note(self, view: View, move: moves.Move) -> None:
        if move.kind == moves.ATTACK:
            line = view.match.board.line(view.me.square, view.figures[move.target].square)
            self.attacks[view.seat, *line] += 1
        elif move.kind == moves.ASSESS:
            self.assessed[view.seat] += 1
        if move.combo:
            self.combos[view.seat, move.combo] += 1

    def add(self, other: "ActionCounts") -> None:
        for name, counts in vars(self).items():
            counts.update(getattr(other, name))


def play_and_count(batch: Batch) -> tuple[Tally, ActionCounts]:
    counts = ActionCounts()
    return play_batch(batch, counts.note), counts


def estimate_log_odds(match: Match, counts: ActionCounts, duels: int) -> float:
    """Estimate seat 0's log-odds, up to a constant. Only the difference of two estimates means anything."""
    # A few Wounds a duel on each side keep the ratio sane for a fighter who never lands a blow.
    mine, theirs = (3 + max(0, _worth_of_turns(match, seat, counts)) / duels for seat in (0, 1))
    return ODDS_PER_PACE * log(mine * match.kits[0].wounds / (theirs * match.kits[1].wounds))


def _worth_of_turns(match: Match, seat: int, counts: ActionCounts) -> float:
    """Total the Wounds that a seat's counted actions would deal, heal or prevent."""
    kit, foe = match.kits[seat], match.kits[1 - seat]
    appraiser = Appraiser(match, kit, foe, WEIGHTS, True)
    fresh, hurt, target = (Figure(seat, each, moves.NOWHERE) for each in (kit, kit, foe))
    hurt.wounds = 1
    inflicted = {weapon: _FACE_CHANCE * appraiser.inflicting(weapon.inflicts) for weapon in kit.weapons}
    usual = cache(partial(_usual_attack, match.arena))
    worths: list[float] = [counts.assessed[seat] * kit.constant.assess_heal]
    for (attacker, distance, sight), times in counts.attacks.items():
        if attacker == seat:
            options = (
                fmean(usual(aim(shot, me, target), inflicted[shot.weapon]) for me in (fresh, hurt))
                for shot in match.shots_at(seat, 1 - seat, distance, sight)
                if shot
            )
            worths.append(times * max(options, default=0))
    for combo, ability in kit.abilities.items():
        if times := counts.combos[seat, combo]:
            # `one_use` takes off the turn that an action costs, and the attacks above leave that turn out.
            turn = WEIGHTS.action * (ability.when == "action" and not ability.quick)
            worths.append(times * max(0, appraiser.one_use(ability) + turn))
    return fsum(worths)


def _usual_attack(rules: ArenaRules, aim: Aim, inflicted: float) -> float:
    """Return the worth of one attack, where a hit also inflicts a status worth so much."""
    edge, worth = aim.edge(), 0.0
    for margin in range(max(0, edge - _WIDEST_LEAD), edge + _WIDEST_LEAD):
        chance = (_WIDEST_LEAD - abs(margin - edge)) / _WIDEST_LEAD**2 / (1 if margin else 2)
        wounds = hit_damage(rules, aim, DamagePull(_USUAL_PULL), margin, NO_ABILITY, NO_ABILITY).wounds
        worth += chance * (wounds + inflicted)
    return worth
