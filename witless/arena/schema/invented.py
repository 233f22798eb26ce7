"""The forms in which a rules file invents a mechanic: modifiers, triggers, actions, combos and squares."""

from dataclasses import dataclass, fields
from functools import cached_property
from typing import Annotated, Literal

from witless.arena.schema.fighting import (
    BRAWL_STARTS,
    COVER,
    DUEL_STARTS,
    FLOOR,
    PIT,
    WALL,
    Ability,
    Bonus,
    Effects,
    Faults,
    Squares,
)
from witless.rules.conditions import When
from witless.rules.invented import Authored
from witless.rules.schema import Range

CardKind = Literal["any", "red", "black", "face", "ace", "spades", "clubs", "hearts", "diamonds"]
Occasion = Literal["hit", "missed", "was-hit", "dodged", "wounded", "turn-start", "knocked-out-foe"]
Times = Annotated[int, Range(1, 99)]

HIT, MISSED, WAS_HIT, DODGED = CLASH_OCCASIONS = "hit", "missed", "was-hit", "dodged"
WOUNDED, TURN_START, KNOCKED_OUT_FOE = "wounded", "turn-start", "knocked-out-foe"
# A chain of triggers, each set off by the one before, ends after this many.
MAX_TRIGGER_DEPTH = 3
# The numbers of an attack that a modifier, a status or a square can change.
NUMBERS: tuple[Literal["attack", "defense", "damage", "armor"], ...] = "attack", "defense", "damage", "armor"
DUEL_LEGEND = FLOOR + WALL + COVER + PIT + DUEL_STARTS + BRAWL_STARTS
# The id that conditions use for any square of no invented kind.
PLAIN_FLOOR = "floor"
_MAX_COMBO_CARDS = 7


@dataclass(frozen=True, kw_only=True)
class Modifier(Authored):
    """Adds `by` to one number of an attack, or makes its damage pull critical, when its conditions hold."""

    name: str
    when: When = ()
    change: Literal["attack", "defense", "damage", "armor", "critical"]
    by: Annotated[int, Range(-99, 99)] = 0

    def faults(self) -> Faults:
        if self.change == "critical" and self.by:
            yield "by", 'has no meaning with change = "critical"'
        if self.change != "critical" and not self.by:
            yield "by", f"must say how much to add to the {self.change}, such as by = 2 or by = -1"
        if self.change in ("attack", "defense") and any(c.fact.startswith("damage_card") for c in self.when):
            yield "when", f"can never apply: the damage card is pulled after the {self.change} is added up"


@dataclass(frozen=True, kw_only=True)
class _Effectful(Effects, Authored):
    """A rule with an ability's effects. `times` limits its uses by each fighter in one game."""

    when: When = ()
    times: Times | None = None

    @cached_property
    def ability(self) -> Ability:
        """The same effects as an ability, which the engine, the bots and the cards already handle."""
        shared = {field.name for field in fields(Ability)} - {"when"}
        return Ability(when="action", **{name: value for name, value in vars(self).items() if name in shared})

    def faults(self) -> Faults:
        if not (self.harms or self.heal or self.gains or self.ability.step):
            yield "", "does nothing; give it an effect, such as damage, heal or gains"
        for name in "area", "reflex", "pierce":
            if getattr(self, name) and not self.harms:
                yield name, "has no meaning unless the rule does something to a foe"


@dataclass(frozen=True, kw_only=True)
class Action(_Effectful):
    """Something that every fighter may do by discarding a `card`. One that fits `moves_with` also moves."""

    card: CardKind = "any"
    moves_with: CardKind | None = None
    step: Squares = 0
    quick: bool = False

    def faults(self) -> Faults:
        yield from super().faults()
        yield from self.ability.faults()
        if self.moves_with and (self.harms or self.step):
            yield "moves_with", "cannot go with a step, or with harm to a foe"


@dataclass(frozen=True, kw_only=True)
class Trigger(_Effectful):
    """Effects that follow an occasion. Harm goes to the other fighter in it, or else to the nearest foe."""

    on: Occasion

    @property
    def has_foe(self) -> bool:
        """Whether the occasion involves a foe who may still be standing."""
        return self.on not in (TURN_START, KNOCKED_OUT_FOE)

    def faults(self) -> Faults:
        yield from super().faults()
        yield from (fault for fault in self.ability.faults() if fault[0] != "reach")
        if self.harms and not self.has_foe and not self.reach:
            yield "reach", f'must be at least 1: on "{self.on}" the harm goes to the nearest foe within reach'


@dataclass(frozen=True, kw_only=True)
class Combo(Authored):
    """Cards that buy an ability: `groups` of equal rank, a `run` of ranks, or so many of the `same_suit`."""

    name: str
    groups: tuple[Annotated[int, Range(2, 4)], ...] = ()
    run: Annotated[int, Range(0, _MAX_COMBO_CARDS)] = 0
    same_suit: Annotated[int, Range(0, _MAX_COMBO_CARDS)] = 0

    @property
    def size(self) -> int:
        """The number of cards in the combo."""
        return sum(self.groups) or self.run or self.same_suit

    def faults(self) -> Faults:
        if self.groups and (self.run or self.same_suit):
            yield "groups", "cannot go with run or same_suit"
        elif self.run and self.same_suit not in (0, self.run):
            yield "same_suit", f"must be {self.run}, like run, to make a run in one suit"
        if self.size > _MAX_COMBO_CARDS:
            yield "groups", f"come to {self.size} cards, and a combo has at most {_MAX_COMBO_CARDS}"
        if self.run in (1, 2):
            yield "run", "must be at least 3"
        if self.same_suit == 1:
            yield "same_suit", "must be at least 2"


@dataclass(frozen=True, kw_only=True)
class SquareKind(Authored):
    """Floor that maps draw as `symbol`. Its numbers help or hinder whoever stands on it."""

    name: str
    symbol: str
    attack: Bonus = 0
    defense: Bonus = 0
    damage: Bonus = 0
    armor: Bonus = 0
    stops: bool = False

    def faults(self) -> Faults:
        if len(self.symbol) != 1 or not self.symbol.isprintable() or self.symbol.isspace():
            yield "symbol", 'must be one character, such as "="'
        elif self.symbol in DUEL_LEGEND:
            yield "symbol", f"already means something on a map; those taken are {' '.join(DUEL_LEGEND)}"
