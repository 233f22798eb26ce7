"""Encounter odds in words, for the command line and the book alike."""

from witless.minion import words
from witless.minion.fights.odds.chains import ChainOdds
from witless.minion.fights.odds.questions import EvenFight, RulingEffect
from witless.minion.fights.odds.results import MAX_ROUNDS, EncounterOdds
from witless.rules.house import toml_value
from witless.stats import percent


def interval_text(odds: EncounterOdds, side: str) -> str:
    """Format a simulated chance's interval. An exact chance gives ""."""
    return " to ".join(map(percent, odds.interval(side))) if odds.trials else ""


def method_text(odds: EncounterOdds) -> str:
    """Say whether the odds are exact, or why and how they were simulated."""
    if odds.method == "exact":
        return "Exact: every way that the fight can go, under the standard tactics."
    return (
        f"Simulated, because {odds.why_simulated}: {odds.trials:,} fights with seed {odds.seed}. "
        "Ranges are 95% intervals."
    )


def undecided(odds: EncounterOdds) -> list[tuple[str, float]]:
    """List the ways in which nobody wins that can happen, each with its chance."""
    ways = [(f"Escape for {side}", chance) for side, chance in odds.escapes.items()]
    ways += ("Stalemate", odds.stalemate), (f"Still going after {MAX_ROUNDS} rounds", odds.unfinished)
    return [(label, chance) for label, chance in ways if chance]


def length_text(odds: EncounterOdds) -> str:
    """Say how long the fight usually lasts."""
    if odds.median_rounds:
        return f"Half of all fights are over by round {odds.median_rounds}."
    if odds.stalemate >= 0.5:
        return "Most fights reach a stalemate: nobody can wound the foe in front of them."
    return f"Most fights are still undecided after {MAX_ROUNDS} rounds."


def sample_text(odds: EncounterOdds) -> str:
    """Say how many fights a simulated chance rests on, as a clause to follow it. An exact chance gives ""."""
    return f", from {words.count(odds.trials, 'simulated fight')}" if odds.trials else ""


def chance_text(odds: EncounterOdds, side: str) -> str:
    """Format a side's chance to win, with its interval if it was simulated."""
    interval = interval_text(odds, side)
    return percent(odds.wins[side]) + (f" ({interval})" if interval else "")


def through_range(odds: ChainOdds, index: int = -1) -> str:
    """Format the 95% interval of the chance to get through the scene at `index`, in whole percent."""
    return " to ".join(percent(each, 0) for each in odds.interval(index))


def chain_text(odds: ChainOdds, wanted: int = 0) -> str:
    """Give the crew's chance to get through a chain of scenes, and name the most dangerous scene.

    With fewer evenings than were `wanted`, give only their number and the interval.
    """
    scenes = "the scene" if len(odds.scenes) == 1 else f"all {len(odds.scenes)} scenes"
    if odds.trials < wanted:
        return (
            f"Unfinished: after {odds.trials:,} of {wanted:,} evenings, the chance for {odds.crew} "
            f"to get through {scenes} is {through_range(odds)} (95% interval)."
        )
    through = f"The chance for {odds.crew} to get through {scenes} is {percent(odds.through)}."
    if odds.killer is None or len(odds.scenes) == 1:
        return through
    killer = odds.scenes[odds.killer]
    return (
        f"{through} The killer is scene {odds.killer + 1}, {killer.title}: "
        f"{percent(killer.ends_here)} of evenings end there."
    )


def chain_method_text(odds: ChainOdds) -> str:
    """Say how a chain of scenes was simulated."""
    low, high = map(percent, odds.interval())
    return (
        f"Simulated, because wounds carry over: {odds.trials:,} evenings with seed {odds.seed}. "
        f"The 95% interval for the whole chain is {low} to {high}."
    )


def even_text(even: EvenFight) -> str:
    """Say how many minions make the fight even."""
    name, side = even.fighter.name, even.fighter.side
    count = even.needed or max(even.tried)
    chance = f"{percent(even.tried[count].wins[side])} for {side}"
    if even.needed is None:
        return f"No number is enough. The most that a roster holds, {count} × {name}, gives {chance}."
    return f"Nearest to an even fight: {count} × {name}, at {chance}."


def gambits_text(gambits: int) -> str:
    return words.count(gambits, "gambit") if gambits else "No gambit"


def reading_text(effect: RulingEffect) -> str:
    """Format the other reading of a ruling as a line of a rules file."""
    return f"{effect.key.removeprefix('minion.')} = {toml_value(effect.value)}"


def change_text(effect: RulingEffect) -> str:
    """Format how far a ruling moves the chance, in percentage points."""
    return f"{effect.change * 100:+.1f} points" + (", within noise" if effect.noise else "")
