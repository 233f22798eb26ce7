"""A tuning in words, for the command and the lab alike."""

from witless.arena.balance.tuning import LEEWAY, Change, Tuning
from witless.arena.describe import listed
from witless.words import count


def change_text(change: Change) -> str:
    return f"{change.title} {change.after} (was {change.before})"


def outcome_text(result: Tuning) -> str:
    band, changes = f"{0.5 - LEEWAY:.0%} to {0.5 + LEEWAY:.0%}", count(len(result.changes), "change")
    if result.uneven:
        foes = listed(result.rules.arena.fighters[foe].name for foe in result.uneven)
        return (
            f"It could not be brought surely within {band} against the {foes}. "
            f"The nearest found has {changes}. "
            "Gear of its own, or fewer locks, would give the search more to work with."
        )
    return f"With {changes if result.changes else 'no change'}, it wins {band} against every other fighter."
