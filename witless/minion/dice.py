"""Pools of ten-sided dice: rolling them, reading them from the table, and scoring them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import zip_longest
from random import Random
from typing import NamedTuple

from witless.errors import WitlessError, check_range
from witless.limits import MAX_DICE
from witless.minion import words
from witless.minion.invented.faces import NO_FACE_RULES, FaceRules, combine, dice_rules_in
from witless.minion.invented.facts import Situation
from witless.minion.schema import MinionRules
from witless.rules import Rules

SIDES = 10
LOWEST_NUMBER = 2
# The most dice that an exploding pool may be able to grow to. A damage pool also grows by the attack's tens.
MAX_EXPLODED, MAX_EXPLODED_DAMAGE = 160, 700

Faces = tuple[int, ...]
# For each die of a pool, every face thrown for it: its own, then those of rerolls and added dice.
Throws = tuple[Faces, ...]


class Die(NamedTuple):
    """How each die of one pool is read."""

    success_on: int
    ten_scores: int = 1
    rules: FaceRules = NO_FACE_RULES

    @property
    def most_dice(self) -> int:
        """The most dice that one die can end as."""
        return 1 + self.rules.explode_limit if self.rules.explode else 1

    def score(self, face: int) -> int:
        """Return the successes that a die showing this face gives."""
        if face in self.rules.cancel:
            return -1
        return self.ten_scores if face == SIDES else int(face >= self.success_on)

    def check_pool(self, name: str, dice: int, limit: int = MAX_EXPLODED) -> None:
        """Refuse an exploding pool that could grow past the limit."""
        if self.rules.explode and dice * self.most_dice > limit:
            raise WitlessError(
                f"The {name} roll could explode to {dice * self.most_dice:,} dice, and the limit is {limit}. "
                "Use fewer dice, or a lower explode_limit."
            )


@lru_cache(maxsize=256)
def _scores(success_on: int, ten_scores: int, rules: FaceRules) -> dict[int, int]:
    return {face: Die(success_on, ten_scores, rules).score(face) for face in range(1, SIDES + 1)}


class RolledDie(NamedTuple):
    """A die as it ended. An explosion `added` it, and a reroll `replaced` the face that it first showed."""

    face: int
    added: bool = False
    replaced: int | None = None


@dataclass(frozen=True, slots=True)
class Roll:
    """Dice on the table. `faces` are those that count: rerolled faces are gone, and added dice are included.

    `history` is empty unless a die was rerolled or added. Read it through `throws`.
    """

    faces: Faces
    success_on: int
    ten_scores: int = 1
    rules: FaceRules = NO_FACE_RULES
    history: Throws = ()

    @property
    def die(self) -> Die:
        return Die(self.success_on, self.ten_scores, self.rules)

    def score(self, face: int) -> int:
        """Return the successes that one die showing this face gives."""
        return self.die.score(face)

    @property
    def successes(self) -> int:
        return max(0, sum(map(_scores(self.success_on, self.ten_scores, self.rules).__getitem__, self.faces)))

    @property
    def tens(self) -> int:
        return self.faces.count(SIDES)

    @property
    def throws(self) -> Throws:
        """Every face thrown, die by die. Its length is the size of the pool."""
        return self.history or tuple(zip(self.faces))

    @property
    def thrown(self) -> Faces:
        """Every face in the order of throwing: the pool, then each handful of rerolled and added dice."""
        faces: list[int] = []
        for handful in zip_longest(*(_read(each, self.rules).dice for each in self.history)):
            faces += [die.replaced or die.face for die in handful if die]
            faces += [die.face for die in handful if die and die.replaced]
        return tuple(faces) or self.faces

    @property
    def dice(self) -> tuple[RolledDie, ...]:
        """Each of the `faces`, with whether it was added or rerolled. An added die follows its cause."""
        return tuple(die for faces in self.throws for die in _read(faces, self.rules).dice)

    @property
    def why(self) -> str:
        """What dice rules did to this roll, with their names; empty if they did nothing."""
        dice = self.dice
        counts = (
            (sum(die.replaced is not None for die in dice), "was rolled again", "were rolled again"),
            (sum(die.added for die in dice), "was added", "were added"),
            (
                sum(die.face in self.rules.cancel for die in dice),
                "cancels a success",
                "cancel a success each",
            ),
        )
        said = [
            f"{words.dice(count)} {one if count == 1 else many} ({name})"
            for (count, one, many), name in zip(counts, self.rules.names, strict=True)
            if count
        ]
        return f"{words.listed(said)}." if said else ""


class MissingRollError(WitlessError):
    """Real dice are in use, and the roll called `name` still needs this many `dice`.

    `why` is empty for the pool's own dice. For rerolled and added ones it says which, and names the rule.
    """

    def __init__(self, name: str, throws: Throws, rules: FaceRules = NO_FACE_RULES) -> None:
        self.name, self._throws, self._rules = name, throws, rules
        due = _due(throws, rules)
        self.dice, self.why = len(due), _why_due([throws[place] for place in due], rules)
        super().__init__(
            f"The {name} roll is not finished: roll {words.dice(self.dice)}, {self.why}."
            if self.why
            else f"The {name} roll is missing: roll {words.dice(self.dice)}."
        )

    def with_faces(self, faces: Sequence[int]) -> Throws:
        """Return the pool's throws with the missing faces filled in, and any that those lead to."""
        return _fill(self.name, self._throws, faces, self._rules)


class _Reading(NamedTuple):
    """One die's throws as read: the dice that stand, the faces `used`, and whether another throw is `due`."""

    dice: tuple[RolledDie, ...]
    used: int
    due: str = ""


@lru_cache(maxsize=4096)
def _read(faces: Faces, rules: FaceRules) -> _Reading:
    dice: list[RolledDie] = []
    replaced = None
    for used, face in enumerate(faces, 1):
        if replaced is None and face in rules.reroll:
            replaced = face
            continue
        dice.append(RolledDie(face, bool(dice), replaced))
        replaced = None
        if face not in rules.explode or len(dice) > rules.explode_limit:
            return _Reading(tuple(dice), used)
    return _Reading(tuple(dice), len(faces), "reroll" if replaced else "explode" if dice else "first")


def _due(throws: Throws, rules: FaceRules) -> list[int]:
    """Return the places of the next handful of dice: the pool's own, else rerolled ones, else added ones."""
    dues = [_read(faces, rules).due for faces in throws]
    kind = next((each for each in ("first", "reroll", "explode") if each in dues), None)
    return [place for place, due in enumerate(dues) if due == kind]


def _why_due(throws: list[Faces], rules: FaceRules) -> str:
    if not (throws and throws[0]):
        return ""
    last = [faces[-1] for faces in throws]
    faces = words.listed([f"{face}{'s' * (last.count(face) > 1)}" for face in sorted(set(last))])
    if _read(throws[0], rules).due == "reroll":
        return f"to replace the {faces} ({rules.names[0]})"
    return f"added by the {faces} ({rules.names[1]})"


def _fill(name: str, throws: Throws, faces: Sequence[int], rules: FaceRules) -> Throws:
    """Deal `faces` out to the dice that are due, a handful at a time."""
    filled, used, least = list(throws), 0, len(_due(throws, rules))
    while used < len(faces) and (due := _due(tuple(filled), rules)):
        for place, face in zip(due, faces[used:], strict=False):
            filled[place] += (check_range(f"Each die of the {name} roll", face, 1, SIDES),)
            used += 1
    if not least <= len(faces) == used:
        raise WitlessError(f"The {name} roll needs {words.dice(max(least, used))}, not {len(faces)}.")
    return tuple(filled)


def clamp_face(number: int) -> int:
    """Keep a needed face between 2 and 10, so that a one always fails and a ten always succeeds."""
    return LOWEST_NUMBER if number < LOWEST_NUMBER else SIDES if number > SIDES else number


@lru_cache(maxsize=32)
def _face_rules_on_tests(game: MinionRules) -> FaceRules:
    return combine(dice_rules_in("test", Situation(), game))


def die_for_tests(game: MinionRules) -> Die:
    """Return how a die is read on any roll outside an attack."""
    rules = _face_rules_on_tests(game) if game.dice else NO_FACE_RULES
    return Die(game.success_on, 2 if game.tens_double_on_tests else 1, rules)


def roll_faces(dice: int, rng: Random) -> Faces:
    """Roll this many plain dice."""
    # Only random() is promised to give the same stream on every version of Python.
    return tuple([int(rng.random() * SIDES) + 1 for _ in range(dice)])


def roll_dice(name: str, dice: int, die: Die, rng: Random | None = None, throws: Throws = ()) -> Roll:
    """Roll a pool. Dice that `throws` already has stay as they lie, and any beyond the pool are put aside.

    With no `rng`, raise `MissingRollError` for the next dice to throw.

    >>> exploding = Die(6, rules=FaceRules(explode=(10,)))
    >>> roll_dice("test", 2, exploding, throws=((10, 7), (3,))).successes
    2
    """
    rules = die.rules
    if rng is not None and not (rules.reroll or rules.explode):
        lying = tuple([faces[0] for faces in throws[:dice] if faces])
        return Roll(lying + roll_faces(dice - len(lying), rng), *die)
    throws = throws[:dice] + ((),) * (dice - len(throws))
    while due := _due(throws, rules):
        if rng is None:
            raise MissingRollError(name, throws, rules)
        throws = _fill(name, throws, roll_faces(len(due), rng), rules)
    readings = [_read(faces, rules) for faces in throws]
    history = tuple(faces[: reading.used] for faces, reading in zip(throws, readings, strict=True))
    faces = tuple(each.face for reading in readings for each in reading.dice)
    return Roll(faces, *die, history if any(each[1:] for each in history) else ())


def read_throws(name: str, dice: int, die: Die, faces: Sequence[int] | None) -> Throws:
    """Sort real dice into throws: first the pool's own faces, then each handful that they lead to."""
    return () if faces is None else _fill(name, ((),) * dice, faces, die.rules)


def merge_throws(first: Throws, second: Throws) -> Throws:
    """Combine two readings of one pool, such as an area attack's, keeping every face of both."""
    return tuple(max(pair, key=len) for pair in zip_longest(first, second, fillvalue=()))


def roll_pool(
    dice: int, rules: Rules, rng: Random | None = None, *, faces: Sequence[int] | None = None
) -> Roll:
    """Roll a plain test, or score the `faces` of real dice. Rerolled and added dice follow the pool's own.

    >>> roll_pool(4, rules, faces=[10, 6, 5, 1]).successes
    2
    """
    die = die_for_tests(rules.minion)
    die.check_pool("test", check_range("dice", dice, 0, MAX_DICE))
    return roll_dice("test", dice, die, rng, read_throws("test", dice, die, faces))


def parse_faces(text: str) -> Faces:
    """Read real dice as people type them, with 0 standing for a ten.

    >>> parse_faces("0, 7 3")
    (10, 7, 3)
    """
    typed = [word for word in re.split(r"[\s,;]+", text) if word]
    for word in typed:
        if not re.fullmatch(r"10|0?[0-9]", word):
            raise WitlessError(
                f"{word[:20]!r} is not a face of a ten-sided die. "
                "Type 1 to 10 (or 0 for a ten), with spaces or commas between dice."
            )
    return tuple(int(word) or SIDES for word in typed)
