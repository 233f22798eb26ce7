"""The odds of an encounter, drawn."""

from witless.minion.fights import EncounterOdds
from witless.minion.fights.odds import wording
from witless.minion.fights.odds.questions import EvenFight, GambitStep, RulingEffect
from witless_widgets.kit import (
    Child,
    Html,
    bar,
    chart,
    columns,
    heading,
    hint,
    line,
    percent,
    stack,
    stat,
    stats,
    table,
    tag,
)

SIDE_COLOURS = 6
_SMALLEST_DRAWN = 0.0005


def side_colour(number: int) -> str:
    return f"--f-side:var(--w-series-{number % SIDE_COLOURS + 1})"


def verdict_view(odds: EncounterOdds) -> Html:
    """Each side's chance, over one bar that is shared out between them."""
    shares = [
        (f"Win for {side}", chance, wording.interval_text(odds, side), side_colour(number))
        for number, (side, chance) in enumerate(odds.wins.items())
    ]
    shares += [(label, chance, "", "--f-side:var(--w-edge)") for label, chance in wording.undecided(odds)]
    figures = (
        tag("div", tag("span", label), tag("strong", percent(chance)), tag("span", interval), style=colour)
        for label, chance, interval, colour in shares
    )
    parts = (tag("span", style=f"{colour};width:{chance:.2%}") for _, chance, _, colour in shares if chance)
    return stack(
        tag("div", figures, class_="f-verdict"),
        tag("div", parts, class_="f-split", aria_hidden=True),
        hint(wording.method_text(odds)),
    )


def ladder_view(ladder: list[GambitStep], side: str, adversary: str) -> Html | None:
    if ladder[0].rank == ladder[-1].rank:
        return None
    steps = (
        stat(
            wording.gambits_text(step.gambits),
            percent(step.odds.wins[side]),
            ", ".join(filter(None, (f"rank {step.rank}", wording.interval_text(step.odds, side)))),
        )
        for step in ladder
    )
    title = heading(f"Win for {side}, with gambits on {adversary}")
    return tag("div", title, stats(*steps), class_="w-stack f-ladder")


def course_view(odds: EncounterOdds) -> Html:
    """How long the fight lasts, and what it costs."""
    last = max((n for n, chance in odds.rounds.items() if chance >= _SMALLEST_DRAWN), default=0)
    numbers = range(1, last + 1)
    length: Child = hint(wording.length_text(odds))
    if numbers:
        length = chart(
            wording.length_text(odds).rstrip("."),
            bar("Chance", numbers, [odds.rounds.get(n, 0.0) for n in numbers]),
            x="Round in which it is won",
            as_percent=True,
            layout=whole_numbers(last),
            height=230,
        )
    costs = ", ".join(f"{side} {odds.mean_losses(side):.1f}" for side in odds.losses)
    losses = chart(
        f"Fighters lost on average: {costs}",
        *(bar(side, range(len(chances)), chances) for side, chances in odds.losses.items()),
        x="Fighters lost",
        as_percent=True,
        layout=whole_numbers(max(map(len, odds.losses.values()))),
        height=230,
    )
    return columns(length, losses)


def whole_numbers(count: int) -> dict[str, object]:
    """A layout whose x axis never ticks between whole numbers."""
    return {"xaxis": {"tick0": 0, "dtick": 1 + count // 13}}


def even_view(even: EvenFight) -> Html:
    side = even.fighter.side
    rows = (
        (count, percent(odds.wins[side]), wording.interval_text(odds, side) or "exact")
        for count, odds in even.tried.items()
    )
    return chart(
        wording.even_text(even).rstrip("."),
        line("Chance to win", even.tried, [odds.wins[side] for odds in even.tried.values()]),
        x=f"{even.fighter.name}: how many",
        as_percent=True,
        layout=whole_numbers(max(even.tried)),
        table_view=table(["Count", f"Win for {side}", "95% interval"], rows, "The counts that were tried"),
        height=230,
    )


def rulings_view(effects: list[RulingEffect], side: str) -> Html:
    if not effects:
        return hint("No other reading of a ruling moves this answer.")
    rows = (
        (
            [effect.title, tag("span", wording.reading_text(effect), class_="f-aside")],
            percent(effect.chance),
            wording.change_text(effect),
        )
        for effect in effects
    )
    return table(
        ["Ruled otherwise", f"Win for {side}", "Change"], rows, "The rulings that move this answer most"
    )
