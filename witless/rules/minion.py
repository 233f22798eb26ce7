"""The shape of Witless Minion's rules. Their values and marks are in ``data/minion.toml``."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Literal

from witless.rules.schema import Range, Table

TOP_RANK = 5

Face = Annotated[int, Range(2, 10)]


@dataclass(frozen=True, kw_only=True)
class Weapon:
    """A class of weapons."""

    name: str
    dice: Annotated[int, Range(0, 50)]
    ranged: bool = False
    examples: str = ""
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Armor:
    """What a target wears."""

    name: str
    wound_on: Face
    reduction: Annotated[int, Range(0, 20)] = 0
    heavy: bool = False
    examples: str = ""
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Rank:
    """A step of the hierarchy, with the bonuses named for this very rank."""

    name: str
    actions: Annotated[int, Range(1, 10)]
    wound_number: Annotated[int, Range(0, 8)] = 0
    hit_difficulty: Annotated[int, Range(0, 8)] = 0
    examples: str = ""


@dataclass(frozen=True, kw_only=True)
class MinionRules:
    """Everything under ``[minion]`` in a rules file."""

    success_on: Face
    tens_double_on_tests: bool
    fast_bonus: Annotated[int, Range(0, 5)]

    hit_needs_a_success: bool
    heavy_armor_loses_ties: bool
    heavy_armor_agility_penalty: Annotated[int, Range(0, 5)]
    gang_up_penalty: Annotated[int, Range(0, 5)]
    gang_up_from: Literal["same", "same-or-higher"]

    attack_tens_add_damage: bool
    tens_double_on_damage: bool

    wounds: Annotated[int, Range(1, 50)]
    last_wound_penalty: Annotated[int, Range(0, 10)]
    death_check_step: Annotated[int, Range(1, 20)]
    easy_healing: Annotated[int, Range(0, 50)]

    wounds_per_rank: Annotated[int, Range(0, 10)]
    rank_bonuses: Literal["carried", "named-rank", "summed"]
    hit_difficulty: Literal["successes", "die-number"]
    max_gambits: Annotated[int, Range(0, TOP_RANK - 1)]

    drama_dice: Annotated[int, Range(0, 10)]
    drama_healing: Annotated[int, Range(0, 20)]

    weapons: Table[Weapon]
    armor: Table[Armor]
    ranks: Table[Rank]

    def faults(self) -> Iterator[tuple[str, str]]:
        """Ranks can be retuned, but not added."""
        numbers = [str(rank) for rank in range(1, TOP_RANK + 1)]
        for rank in self.ranks:
            if rank not in numbers:
                yield f"ranks.{rank}", f"the ranks are numbered 1 to {TOP_RANK}"
