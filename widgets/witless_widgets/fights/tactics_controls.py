"""The controls for how each side fights, shared by the widgets that give odds."""

from collections.abc import Iterable, Mapping
from typing import Any

from witless.minion.fights import Tactics
from witless.minion.fights.odds.encounter import TRIALS, Method
from witless.minion.fights.tactics import ESCAPING, SPENDING, TARGETING
from witless_widgets.kit import Choice, Control

_TRIAL_CHOICES = (500, TRIALS, 10_000, 50_000)


def tactics_controls(trials_label: str) -> list[Control]:
    return [
        Choice("minions_escape", "The crew runs away", "never", ESCAPING),
        Choice("foes_escape", "Its foes run away", "never", ESCAPING),
        Choice("minions_target", "The crew attacks", "first", TARGETING),
        Choice("foes_target", "Its foes attack", "first", TARGETING),
        Choice("minions_drama", "The crew's drama points", "keep", SPENDING),
        Choice("foes_drama", "Its foes' drama points", "keep", SPENDING),
        Choice("trials", trials_label, TRIALS, {n: f"{n:,}" for n in _TRIAL_CHOICES}),
    ]


def chosen_method(values: Mapping[str, Any], seed: int, players: str | None, sides: Iterable[str]) -> Method:
    """Return the method that those controls describe. All but the `players` use the foes' tactics."""
    ours, theirs = (
        Tactics(**{tactic: values[f"{whose}_{tactic}"] for tactic in ("target", "drama", "escape")})
        for whose in ("minions", "foes")
    )
    tactics = {side: ours if side == players else theirs for side in sides}
    return Method(tactics=tactics, trials=values["trials"], seed=seed)
