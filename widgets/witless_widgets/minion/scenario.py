"""The controls that describe an attack, shared by every widget that asks about one."""

from collections.abc import Collection
from typing import Any, ClassVar

from witless.errors import check_range
from witless.limits import MAX_DICE
from witless.minion.attack import NAME_LISTS, RIFLE_SHOT, Attack, circumstance_names
from witless.minion.dice import SIDES
from witless.minion.invented.facts import FEWEST_WOUNDS, LAST_ROUND
from witless.minion.invented.in_play import fields_read
from witless.minion.levers import LEVERS
from witless.minion.ranks import RANKS, rank_benefits
from witless.rules.schema import Table
from witless.words import number_text
from witless_widgets.kit import Choice, Control, Number, Panel, Slider, Toggle
from witless_widgets.minion.several import Several

# A slider any longer is hard to set with a thumb. It grows for a chapter that opens on a larger pool.
SLIDER_DICE = 20

# Fields that only the roller always has a control for.
NAMED = {
    "abilities": "Attacker's abilities",
    "target_abilities": "Target's abilities",
    "conditions": "Attacker's conditions",
    "target_conditions": "Target's conditions",
}
_LISTS = NAMED | {"circumstances": "Circumstances"}
_PLAIN_OPTIONAL = (
    Number("round", "Round", 1, 1, LAST_ROUND),
    Number("attack_dice_shift", "Attack dice ±", 0, -MAX_DICE, MAX_DICE),
    Number("defense_dice_shift", "Defense dice ±", 0, -MAX_DICE, MAX_DICE),
    Toggle("for_damage", "Abilities help the damage, not the attack", False),
)
_UNHURT = "unhurt"
# The choice that stands for None in each of these fields of `Attack`.
_UNSET = {"defense_kind": "usual", "attacker_wounds_left": _UNHURT, "target_wounds_left": _UNHURT}
_DEFENSES = {"usual": "As the weapon suggests", "dodge": "Dodge", "parry": "Parry"}


def slider_reach(*pools: object) -> int:
    return max([SLIDER_DICE, *(check_range("A pool", n, 0, MAX_DICE) for n in pools if n is not None)])


def rank_choice(name: str, label: str, default: int, panel: Panel) -> Choice:
    ranks = panel.rules.minion.ranks
    return Choice(name, label, default, {rank: f"{rank}: {ranks[str(rank)].name}" for rank in RANKS})


def gambit_stepper(name: str, panel: Panel) -> Number:
    return Number(name, "Gambits", 0, 0, panel.rules.minion.max_gambits)


class AttackPanel(Panel):
    """A panel whose arguments are the fields of `Attack`, less those that it varies itself."""

    varies: ClassVar[Collection[str]] = ()
    always_offers: ClassVar[Collection[str]] = ()
    opening_rank: ClassVar[int] = 1

    def __init__(self, **arguments: Any) -> None:
        if arguments.get("defense", 0) is None:
            del arguments["defense"]
            arguments["unaware"] = True
        # A field that is left at its default needs no control, unless an invented rule reads it.
        for name in (*_LISTS, *_UNSET, *(control.name for control in _PLAIN_OPTIONAL)):
            if name in arguments and arguments[name] == getattr(RIFLE_SHOT, name):
                del arguments[name]
        self._given = {*arguments, *self.always_offers}
        self._reach = slider_reach(arguments.get("dice"), arguments.get("defense"))
        self._controls: tuple[object, list[Control]] = None, []
        super().__init__(**arguments)

    def controls(self) -> list[Control]:
        # They are asked for four times in each event, and seldom change.
        key = self.rules, *map(self.values.get, _LISTS)
        if key != self._controls[0]:
            self._controls = key, self._make_controls()
        return list(self._controls[1])

    def _make_controls(self) -> list[Control]:
        game, wanted = self.rules.minion, self._given | fields_read(self.rules)
        every: list[Control] = [
            Slider("dice", "Attack dice", RIFLE_SHOT.dice, 0, self._reach),
            Slider("defense", "Defense dice", RIFLE_SHOT.defense, 0, self._reach),
            Choice("weapon", "Weapon", RIFLE_SHOT.weapon, game.weapons.names()),
            Choice("armor", "Armor", RIFLE_SHOT.armor, game.armor.names()),
            *self._optional_controls(wanted),
            Choice("defense_kind", "Defense", "usual", _DEFENSES),
            rank_choice("target_rank", "Target's rank", self.opening_rank, self),
            gambit_stepper("target_gambits", self),
            rank_choice("attacker_rank", "Attacker's rank", 1, self),
            Number("earlier_defenses", "Earlier defenses", 0, 0, self._reach),
            Number("force_field", "Force field stops", 0, 0, MAX_DICE),
            *(Number(lever.field, f"{lever.name} ±", 0, -SIDES, SIDES) for lever in LEVERS.values()),
            Toggle("unaware", "Target is unaware", False),
            Toggle("attacker_on_last_wound", "Attacker on last wound", False),
            Toggle("target_on_last_wound", "Target on last wound", False),
        ]
        return [control for control in every if control.name not in self.varies]

    def _optional_controls(self, wanted: Collection[str]) -> list[Control]:
        """Return the controls for those of the `wanted` fields that most attacks leave alone."""
        controls: list[Control] = [
            self._several(name, label) for name, label in _LISTS.items() if name in wanted
        ]
        for whose in "attacker", "target":
            if (name := f"{whose}_wounds_left") in wanted:
                left = range(rank_benefits(max(RANKS), 0, self.rules).wounds, FEWEST_WOUNDS - 1, -1)
                options = {_UNHURT: "Unhurt"} | {n: number_text(n) for n in left}
                controls.append(Choice(name, f"{whose.capitalize()}'s wounds left", _UNHURT, options))
        return controls + [control for control in _PLAIN_OPTIONAL if control.name in wanted]

    def _names(self, field: str) -> dict[str, str]:
        """Return the names, by id, of what the rules in force offer for a field that holds a list."""
        if field == "circumstances":
            return circumstance_names(self.rules)
        table: Table[Any] = getattr(self.rules.minion, field.removeprefix("target_"))
        return table.names()

    def _several(self, field: str, label: str) -> Several:
        # A choice that the rules in force lack stays, and counts again once they have it.
        names, held = self._names(field), self.values.get(field)
        held = held if isinstance(held, list | tuple) else ()
        missing = {str(key): f"{key} (not in these rules)" for key in held if str(key) not in names}
        return Several(field, label, (), names | missing)

    def attack(self, **varied: Any) -> Attack:
        """Return the attack that the controls describe, with any `varied` fields in place of theirs."""
        fields = vars(RIFLE_SHOT).keys() & self.values.keys()
        chosen = {name: self.values[name] for name in fields if self.values[name] != _UNSET.get(name)}
        for name in chosen.keys() & NAME_LISTS:
            chosen[name] = [key for key in chosen[name] if key in self._names(name)]
        if self.values["unaware"]:
            chosen["defense"] = None
        return Attack(**chosen | varied)
