"""A tuning in words, for the command and the lab alike."""

from witless.arena.balance.parameters import Change, Copy
from witless.arena.balance.tuning import LEEWAY, Tuning
from witless.arena.names import fighter_names
from witless.words import count, listed, number_text


def change_text(change: Change) -> str:
    return f"{change.title} {number_text(change.after)} (was {number_text(change.before)})"


def copy_text(copy: Copy) -> str:
    return f"{copy.name} is a new copy, since others use the original."


def _span(result: Tuning) -> str:
    rates = [tally.rate for tally in result.after.values()]
    return f"{min(rates):.0%} to {max(rates):.0%}"


def so_far_text(nearest: Tuning) -> str:
    """Say where a search that is still under way has got to."""
    if not nearest.changes:
        return f"As it stands, the {fighter_names(nearest.rules)[nearest.fighter]} wins {_span(nearest)}."
    return f"Nearest so far: {_span(nearest)}, with {', '.join(map(change_text, nearest.changes))}."


def outcome_text(result: Tuning) -> str:
    names = fighter_names(result.rules)
    name, band = names[result.fighter], f"{0.5 - LEEWAY:.0%} to {0.5 + LEEWAY:.0%}"
    changes = count(len(result.changes), "change") if result.changes else "no change"
    if result.uneven:
        return (
            f"The {name} could not be brought surely within {band} against the "
            f"{listed([names[foe] for foe in result.uneven])}. The nearest found has {changes}. "
            "Leave more numbers free, change a weapon or an ability, or try again with new luck."
        )
    won = f"On fresh seeds it won {_span(result)} against each other fighter."
    return f"With {changes}, the {name} is even. {won}"
