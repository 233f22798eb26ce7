"""Draws the odds of an encounter, and of a chain of scenes."""

from collections.abc import Mapping

from witless.minion import words
from witless.minion.fights import ChainOdds, EncounterOdds, Roster
from witless.minion.fights.odds import wording
from witless.minion.fights.odds.questions import (
    EvenFight,
    GambitStep,
    RulingEffect,
    adversary_row,
    minion_side,
)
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


def _paler(number: int) -> str:
    return f"{side_colour(number)};--f-pale:55%"


def verdict_view(odds: EncounterOdds) -> Html:
    """Draw each side's chance, over one bar that is shared out between them."""
    shares = []
    for number, (side, chance) in enumerate(odds.wins.items()):
        win = f"Win for {side}", chance, wording.interval_text(odds, side), side_colour(number)
        escape = f"Escape for {side}", odds.escapes.get(side, 0), "", _paler(number)
        # An escape lies between the two sides' wins.
        shares += [each for each in ((escape, win) if number else (win, escape)) if each is win or each[1]]
    named = {label for label, *_ in shares}
    rest = (way for way in wording.undecided(odds) if way[0] not in named)
    shares += [(label, chance, "", "--f-side:var(--w-edge)") for label, chance in rest]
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


def ladder_view(roster: Roster, ladder: list[GambitStep], powers: Mapping[str, EncounterOdds]) -> Html | None:
    """Draw what gambits buy: each rank taken off, and each power switched off."""
    side, adversary = minion_side(roster), roster.fighters[adversary_row(roster)].name
    ranks = ladder if ladder[0].rank > ladder[-1].rank else ladder[:1]
    if len(ranks) == 1 and not powers:
        return None

    def figure(label: str, odds: EncounterOdds, detail: str) -> Html:
        details = (detail, wording.interval_text(odds, side))
        return stat(label, percent(odds.wins[side]), ", ".join(filter(None, details)))

    steps = [figure(wording.gambits_text(step.gambits), step.odds, f"rank {step.rank}") for step in ranks]
    steps += [figure(f"No {name}", odds, "one gambit") for name, odds in powers.items()]
    title = heading(f"Win for {side}, with gambits on {adversary}")
    return tag("div", title, stats(*steps), class_="w-stack f-ladder")


def rounds_view(odds: EncounterOdds) -> Html:
    """Draw how long the fight lasts, and what it costs."""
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
    ran = ", ".join(f"{side} {mean:.1f}" for side, mean in odds.runaways.items() if mean)
    return stack(columns(length, losses), hint(f"Fighters who get away, on average: {ran}.") if ran else None)


def whole_numbers(count: int) -> dict[str, object]:
    """Return a layout whose x axis never ticks between whole numbers."""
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


def scene_result(odds: ChainOdds, index: int, *, finished: bool) -> Child:
    """Draw a bar of the evenings that reach a scene: those won, those escaped, and those that end there.

    Until the odds are `finished`, the only figure is an interval.
    """
    scene = odds.scenes[index]
    shares = {"f-won": scene.won, "f-escaped": scene.escaped, "f-ended": scene.ends_here}
    parts = (tag("i", class_=look, style=f"width:{share:.2%}") for look, share in shares.items())
    told = [f"{percent(scene.ends_here, 0)} of evenings end here" if scene.reached else "never reached"]
    told += [f"{percent(scene.escaped, 0)} get through by running away"] if scene.escaped else []
    through = percent(scene.through, 0)
    if not finished:
        through, told = wording.through_range(odds, index), [f"from {words.count(odds.trials, 'evening')}"]
    return (
        tag("span", tag("b", through), " get through", class_="f-through"),
        tag("span", parts, class_="f-funnel", aria_hidden=True),
        tag(
            "span",
            tag("em", "The killer") if finished and index == odds.killer else None,
            "; ".join(told).capitalize(),
            class_="f-ending",
        ),
    )


def chain_table(odds: ChainOdds) -> Html:
    rows = (
        [
            scene.title,
            f"{scene.standing:.1f}" if scene.reached else "–",
            f"{scene.wounds:.1f}" if scene.reached else "–",
            "–" if scene.risk is None else percent(scene.risk),
            " to ".join(map(percent, odds.interval(index))),
        ]
        for index, scene in enumerate(odds.scenes)
    )
    headers = ["Scene", "Crew standing", "Wounds carried in", "Fail, once there", "Through (95% interval)"]
    evenings = words.count(odds.trials, "evening")
    return table(headers, rows, f"The crew as it arrives in each scene, on average over {evenings}")
