"""A tracked fight played by the standard tactics, with every die rolled and logged."""

from witless.minion.fights.odds.results import MAX_ROUNDS
from witless.minion.fights.roster.model import Roster
from witless.minion.fights.tactics import Tactics
from witless.minion.fights.tracker.tracker import Tracker
from witless.rules import Rules


def play_round(tracker: Tracker) -> None:
    """Play on to the start of the next round, or to the end of the fight."""
    number = tracker.fight.round
    while tracker.fight.round == number and not tracker.winner:
        fight = tracker.fight
        if fight.test_due:
            tracker.check("stay-awake", fight.current.name)
        elif fight.actions_left:
            tracker.attack(Tactics().choose(fight.foes(fight.current.side), 0).name)
        else:
            tracker.next_turn()


def play_out(roster: Roster, rules: Rules, seed: int) -> Tracker:
    """A whole fight, stopped at the round limit if nobody has won."""
    tracker = Tracker(roster, rules, seed=seed)
    while not tracker.winner and tracker.fight.round <= MAX_ROUNDS:
        play_round(tracker)
    return tracker
