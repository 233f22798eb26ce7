"""The attack roller: every die, the steps in words, and the exact odds beside them."""

from functools import lru_cache
from typing import Any

from witless import WitlessError
from witless.minion import Attack, AttackResult, attack_odds, roll_attack, spend_drama, words
from witless.minion.abilities import ability_text, condition_text, inflicted
from witless.minion.invented.in_play import fields_read, rules_in_attack, triggers_after
from witless.minion.result import DRAMA_USES, ROLLS, DramaUse, RollName
from witless_widgets.kit import (
    Child,
    Html,
    action,
    button,
    classes,
    columns,
    fold,
    hint,
    percent,
    row,
    stack,
    stat,
    stats,
    tag,
)
from witless_widgets.minion.chances import chance_chart
from witless_widgets.minion.dice import dice_html
from witless_widgets.minion.scenario import NAMED, AttackPanel


def steps_html(result: AttackResult, key: object = None) -> Html:
    """Draw a rolled attack, step by step. Its dice tumble again whenever `key` changes."""
    items = (
        tag(
            "li",
            tag("b", title, class_="m-beside-dice" if roll else None),
            tag("div", dice_html(roll, f"{key}-{title}") if roll else None, tag("p", reason)),
        )
        for title, reason, roll in result.steps
    )
    return tag("ol", items, class_="m-steps")


# The view and the summary both ask, and another roll has the same odds.
_odds = lru_cache(maxsize=1)(attack_odds)


@lru_cache(maxsize=16)
def _drama_row(roll: RollName, spent: bool, extra: int) -> Html:
    labels = zip(DRAMA_USES, ("Reroll", f"Add {words.dice(extra)}"), strict=True)
    return row(
        tag("b", roll.capitalize(), class_="m-row-name"),
        (
            button(label, "spend", roll, use, disabled=spent, aria_label=f"{label}: {roll}")
            for use, label in labels
        ),
    )


class AttackRoller(AttackPanel):
    """Roll one attack. Its arguments are the fields of `Attack`, and lists of `abilities`,
    `target_abilities`, `conditions` and `target_conditions`, which add to those.

    Naming the controls to `show` also makes it compact: dice and result first, the reasons folded away.
    Pass `compact` to decide that yourself.
    """

    title = "Roll an attack"
    first = ("dice", "defense", "weapon", "armor")
    always_offers = (*NAMED, "for_damage")
    more_label = "Abilities, ranks, wounds and circumstances"

    def __init__(self, *, compact: bool | None = None, **arguments: Any) -> None:
        self._compact = arguments.get("show") is not None if compact is None else compact
        # Unless a chapter picks the controls, whatever an invented rule reads is in the first view.
        self._shows_facts = arguments.get("show") is None
        self._cached: tuple[object, AttackResult] | None = None
        self._drama: tuple[tuple[RollName, DramaUse], ...] = ()
        super().__init__(**arguments)

    def changed(self, name: str | None) -> None:
        if self._shows_facts:
            read = fields_read(self.rules)
            self.shown = [each for each in self.values if each in self.first or each in read]
        # Drama points belong to one roll of one attack. A link's are kept if they still fit it.
        if name is not None:
            self._drama = ()
        elif self._drama:
            try:
                self.result()
            except WitlessError:
                self._drama = ()

    def link_state(self) -> Any:
        return self._drama

    def restore_link(self, state: Any) -> None:
        choices = [[roll, use] for roll in ROLLS for use in DRAMA_USES]
        if not isinstance(state, list) or any(spent not in choices for spent in state):
            raise WitlessError("The link's drama points are damaged.")
        self._drama = tuple((roll, use) for roll, use in state)

    @action
    def roll(self) -> None:
        self._drama = ()
        self.reseed()

    @action
    def spend(self, roll: RollName, use: DramaUse) -> None:
        self.result((roll, use))
        self._drama += ((roll, use),)

    def result(self, *more_drama: tuple[RollName, DramaUse]) -> AttackResult:
        """Return the attack as rolled. The view and the summary both ask, so the latest is cached."""
        key = dict(self.values), self.rules, self.seed, self._drama + more_drama
        if self._cached is None or self._cached[0] != key:
            rng = self.rng()
            result = roll_attack(self.attack(), self.rules, rng)
            for roll, use in self._drama + more_drama:
                result = spend_drama(result, roll, use, rng)
            self._cached = key, result
        return self._cached[1]

    def summary(self) -> str:
        result = self.result()
        return " ".join((self._verdict(result), *triggers_after(result), self._chances(result)))

    def _chances(self, result: AttackResult) -> str:
        hit, wounds = _odds(result.attack, self.rules)
        return f"This attack hits {percent(hit)} of the time, and averages {float(wounds.mean):.2f} wounds."

    def view(self) -> Child:
        result = self.result()
        verdict = tag("p", self._verdict(result), class_=classes("m-verdict", result.hit and "m-landed"))
        roll = button("Roll", "roll", primary=True, repeats=True, class_="m-roll")
        opening = self._in_play(result.attack), row(roll, verdict)
        fired = [tag("p", text, class_="m-fired") for text in triggers_after(result)]
        if self._compact:
            return (
                opening,
                self._trays(result),
                fired,
                [hint(f"{name.capitalize()}: {each.why}") for name, each in result.rolls.items() if each.why],
                hint(self._chances(result)),
                fold("Why?", steps_html(result, self.seed), key="why"),
            )
        hit, wounds = _odds(result.attack, self.rules)
        average = f"{float(wounds.mean):.2f}"
        point = f"{percent(wounds.at_least(1))} of these attacks wound"
        if result.wounds > 1:
            point += f", and {percent(wounds.at_least(result.wounds))} do {result.wounds} or more"
        return opening, columns(
            stack(steps_html(result, (self.seed, len(self._drama))), fired, self._drama_buttons(result)),
            stack(
                stats(stat("Chance to hit", percent(hit)), stat("Average wounds", average)),
                chance_chart(point, "Wounds", wounds, result.wounds),
            ),
        )

    def _in_play(self, attack: Attack) -> Html | None:
        """Say what each chosen ability and condition does, and each invented rule that applies."""
        game = self.rules.minion
        abilities = [game.abilities[key] for key in (*attack.abilities, *attack.target_abilities)]
        conditions = [game.conditions[key] for key in (*attack.conditions, *attack.target_conditions)]
        said = [(each.name, ability_text(each, self.rules)) for each in abilities]
        said += [(each.name, condition_text(each)) for each in conditions]
        said += [(each.name, each.sentence) for each in rules_in_attack(attack, self.rules)]
        items = [tag("li", tag("b", f"{name}."), " ", text) for name, text in dict.fromkeys(said)]
        return tag("ul", items, class_="m-in-play") if items else None

    def _verdict(self, result: AttackResult) -> str:
        if not result.hit:
            return "Miss."
        conditions = inflicted(result.attack.weapon, result.attack.abilities, self.rules)
        left = [self.rules.minion.conditions[key].name for key in conditions]
        return " ".join([f"Hit, for {words.count(result.wounds, 'wound')}.", *(f"{name}." for name in left)])

    def _trays(self, result: AttackResult) -> Html:
        """Draw the same three rows for a hit or a miss, so that the page does not jump."""
        rolls = result.attack_roll, result.defense_roll, result.damage_roll
        absent = {"defense": "The target is unaware.", "damage": "None: the attack missed."}
        rows = (
            tag(
                "li",
                tag("b", name.capitalize(), tag("small", f"needs {roll.success_on}+") if roll else None),
                dice_html(roll, f"{self.seed}-{name}") if roll else hint(absent[name]),
            )
            for name, roll in zip(ROLLS, rolls, strict=True)
        )
        return tag("ol", rows, class_="m-steps m-brief")

    def _drama_buttons(self, result: AttackResult) -> Html:
        spent, extra = dict(result.drama), self.rules.minion.drama_dice
        rows = (_drama_row(roll, roll in spent, extra) for roll in result.rolls)
        return fold("Spend a drama point", rows, key="drama")
