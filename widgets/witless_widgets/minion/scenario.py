"""The controls that describe an attack, shared by every widget that asks about one."""

from collections.abc import Collection
from dataclasses import fields
from typing import Any, ClassVar

from witless.errors import check_range
from witless.limits import MAX_DICE
from witless.minion.attack import RIFLE_SHOT, Attack
from witless.minion.circumstances import LEVERS
from witless.minion.dice import SIDES
from witless.minion.ranks import RANKS
from witless_widgets.kit import Choice, Control, Number, Panel, Slider, Toggle

# A slider any longer is hard to set with a thumb. It grows for a chapter that opens on a larger pool.
SLIDER_DICE = 20

# Fields of `Attack` that need no control while they keep their defaults.
_OPTIONAL = (
    "attack_dice_shift",
    "defense_dice_shift",
    "round",
    "attacker_wounds_left",
    "target_wounds_left",
    "circumstances",
)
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
    opening_rank: ClassVar[int] = 1

    def __init__(self, **arguments: Any) -> None:
        if arguments.get("defense", 0) is None:
            del arguments["defense"]
            arguments["unaware"] = True
        if arguments.get("defense_kind", "usual") is None:
            del arguments["defense_kind"]
        for name in _OPTIONAL:
            if name in arguments and arguments[name] == getattr(RIFLE_SHOT, name):
                del arguments[name]
        self._reach = slider_reach(arguments.get("dice"), arguments.get("defense"))
        super().__init__(**arguments)

    def controls(self) -> list[Control]:
        game = self.rules.minion
        every: list[Control] = [
            Slider("dice", "Attack dice", RIFLE_SHOT.dice, 0, self._reach),
            Slider("defense", "Defense dice", RIFLE_SHOT.defense, 0, self._reach),
            Choice("weapon", "Weapon", RIFLE_SHOT.weapon, {k: w.name for k, w in game.weapons.items()}),
            Choice("armor", "Armor", RIFLE_SHOT.armor, {k: a.name for k, a in game.armor.items()}),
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

    def attack(self, **varied: Any) -> Attack:
        chosen = {
            field.name: self.values[field.name] for field in fields(Attack) if field.name in self.values
        }
        if self.values["unaware"]:
            chosen["defense"] = None
        if chosen["defense_kind"] == "usual":
            chosen["defense_kind"] = None
        return Attack(**chosen | varied)
