"""What some games between bots say about a map."""

from witless.arena.dungeon import Tally
from witless.arena.schema.dungeon import ENTRANCES
from witless.stats import percent
from witless_widgets.kit import Child, hint, stat, stats

TRIAL_GAMES = 50


def trial_report(tally: Tally) -> Child:
    """Report a trial's figures.

    Entrances are taken in order of initiative, so wins by order are by entrance.
    """
    games, party = tally.games, len(tally.wins_by_order)

    def share(number: int) -> str:
        return percent(number / games, 0)

    wins = [
        stat(f"{mark} wins" if party > 1 else "Wins", share(won))
        for mark, won in zip(ENTRANCES, tally.wins_by_order, strict=False)
    ]
    figures = stats(
        wins,
        stat("Rounds", f"{tally.median_rounds:g}", "median"),
        stat("Rivals fight", share(tally.fought), "of games") if party > 1 else None,
        stat("Lost inside", percent(tally.caught_inside / (games * party), 0), "of adventurers"),
    )
    # Two standard errors of a share near a half.
    noise = round(100 / games**0.5)
    return figures, hint(
        f"{games} games between equal fighters. Luck alone can move a share by {noise} points."
    )
