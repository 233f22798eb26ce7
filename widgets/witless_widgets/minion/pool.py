"""A handful of dice and a number of successes to reach."""

from typing import Any

from witless.minion import Roll, pool_odds, roll_pool, words
from witless_widgets.kit import Child, Control, Panel, Slider, action, button, percent, row, tag, tray
from witless_widgets.minion.chances import chance_chart
from witless_widgets.minion.dice import dice_html
from witless_widgets.minion.scenario import slider_reach


class PoolRoller(Panel):
    """Roll `dice` dice for `needed` successes."""

    title = "Roll a pool"

    def __init__(self, **arguments: Any) -> None:
        self._reach = slider_reach(arguments.get("dice"), arguments.get("needed"))
        super().__init__(**arguments)

    def controls(self) -> list[Control]:
        return [
            Slider("dice", "Dice", 6, 0, self._reach),
            Slider("needed", "Successes needed", 2, 1, self._reach),
        ]

    @action
    def roll(self) -> None:
        self.reseed()

    def view(self) -> Child:
        roll, odds, needed = self._rolled(), pool_odds(self.values["dice"], self.rules), self.values["needed"]
        point = (
            f"With {words.dice(len(roll.throws))} you get at least {words.successes(needed)} "
            f"{percent(odds.at_least(needed))} of the time"
        )
        return (
            row(
                button("Roll", "roll", primary=True, repeats=True),
                tag("p", self.summary(), class_="w-result"),
            ),
            tray(dice_html(roll, self.seed)),
            chance_chart(point, "Successes", odds, roll.successes),
        )

    def summary(self) -> str:
        roll = self._rolled()
        verdict = "you pass" if roll.successes >= self.values["needed"] else "you fail"
        return f"{words.successes(roll.successes)} on {roll.success_on}+: {verdict}. {roll.why}".rstrip()

    def _rolled(self) -> Roll:
        return roll_pool(self.values["dice"], self.rules, self.rng())
