"""The odds of a chain of scenes, drawn."""

from witless.minion.fights.odds.chains import ChainOdds
from witless.minion.fights.odds.wording import through_range
from witless.words import count
from witless_widgets.kit import Child, Html, percent, table, tag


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
        through, told = through_range(odds, index), [f"from {count(odds.trials, 'evening')}"]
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
    evenings = count(odds.trials, "evening")
    return table(headers, rows, f"The crew as it arrives in each scene, on average over {evenings}")
