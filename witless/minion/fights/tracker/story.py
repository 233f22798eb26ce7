"""A tracked fight played by tactics, with every die rolled and logged."""

from collections.abc import Callable

from witless.minion.fights.evenings import Evening
from witless.minion.fights.odds.results import MAX_ROUNDS
from witless.minion.fights.tactics import Tactics, caught_with
from witless.minion.fights.tracker.options import AttackOptions
from witless.minion.fights.tracker.tracker import Tracker
from witless.rules import Rules


def play_round(tracker: Tracker, crew_runs: Tactics | None = None) -> None:
    """Play the standard tactics to the start of the next round, or to the end of the fight.

    The crew runs when `crew_runs` says so.
    """
    number = tracker.fight.round
    while tracker.fight.round == number and not tracker.fight.ending:
        fight, actor = tracker.fight, tracker.fight.current
        if fight.test_due:
            tracker.check("stay-awake", actor.name)
        elif not fight.actions_left:
            tracker.next_turn()
        elif crew_runs and actor.side == tracker.crew and crew_runs.runs(actor, fight):
            tracker.escape()
        else:
            foes = fight.foes(actor.side)
            target = Tactics().choose(foes, 0)
            also = caught_with(target, foes, actor.stance.most_targets(tracker.rules))
            tracker.attack(target.name, AttackOptions(also=tuple(each.name for each in also)))


def play_on(tracker: Tracker, crew_runs: Tactics | None = None) -> Tracker:
    """Play the open scene to its end, or to the round limit."""
    while not tracker.fight.ending and tracker.fight.round <= MAX_ROUNDS:
        play_round(tracker, crew_runs)
    return tracker


def play_evening(
    evening: Evening, rules: Rules, seed: int, opening: Callable[[Tracker], object] = lambda tracker: None
) -> Tracker:
    """Play an evening until the crew fails a scene. `opening` makes the GM's moves before each."""
    tracker = Tracker(evening, rules, seed=seed)
    for number, scene in enumerate(evening.scenes):
        if number:
            tracker.change_scene()
        opening(tracker)
        ending = play_on(tracker, Tactics(escape=scene.escape or "never")).fight.ending
        if not ending or tracker.crew not in ending:
            break
    return tracker
