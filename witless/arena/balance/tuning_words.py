"""A tuning in words, for the command and the lab alike."""

from witless.arena.balance.dials import Change, Copy
from witless.arena.balance.tuning import LEEWAY, Tuning
from witless.arena.describe import listed
from witless.arena.names import fighter_names
from witless.words import count


def _number(number: int) -> str:
    return str(number).replace("-", "−")


def change_text(change: Change) -> str:
    return f"{change.title} {_number(change.after)} (was {_number(change.before)})"


def copy_text(copy: Copy) -> str:
    return f"{copy.name} is a new copy, since others use the original."


def outcome_text(result: Tuning) -> str:
    names = fighter_names(result.rules)
    name, band = names[result.fighter], f"{0.5 - LEEWAY:.0%} to {0.5 + LEEWAY:.0%}"
    changes = count(len(result.changes), "change") if result.changes else "no change"
    if result.uneven:
        return (
            f"The {name} could not be brought surely within {band} against the "
            f"{listed(names[foe] for foe in result.uneven)}. The nearest found has {changes}. "
            "Leave more numbers free, change a weapon or an ability, or try again with new luck."
        )
    rates = [tally.rate for tally in result.after.values()]
    span = f"{min(rates):.0%} to {max(rates):.0%}"
    return f"With {changes}, the {name} is even. On fresh seeds it won {span} against each other fighter."
