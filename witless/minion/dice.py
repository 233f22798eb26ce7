"""Pools of ten-sided dice: rolling them, reading them from the table, and scoring them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from witless.errors import WitlessError, check_range
from witless.limits import MAX_DICE
from witless.minion import words
from witless.rules import Rules

SIDES = 10
LOWEST_NUMBER = 2

Faces = tuple[int, ...]


class MissingRollError(WitlessError):
    """Real dice are in use, and the roll called `name` has still to be made."""

    def __init__(self, name: str, dice: int) -> None:
        super().__init__(f"The {name} roll is missing: roll {words.dice(dice)}.")
        self.name, self.dice = name, dice


def clamp_face(number: int) -> int:
    """Keep a needed face between 2 and 10, so that a one always fails and a ten always succeeds."""
    return LOWEST_NUMBER if number < LOWEST_NUMBER else SIDES if number > SIDES else number


def ten_on_tests(rules: Rules) -> int:
    """The successes that a ten scores on any roll but damage."""
    return 2 if rules.minion.tens_double_on_tests else 1


@dataclass(frozen=True, slots=True)
class Roll:
    """Dice on the table, with the face that succeeds and what a ten is worth."""

    faces: Faces
    success_on: int
    ten_scores: int = 1

    def score(self, face: int) -> int:
        """The successes that one die showing this face gives."""
        return self.ten_scores if face == SIDES else int(face >= self.success_on)

    @property
    def successes(self) -> int:
        return sum(map(self.score, self.faces))

    @property
    def tens(self) -> int:
        return self.faces.count(SIDES)


def roll_faces(dice: int, rng: Random) -> Faces:
    # Only random() is promised to give the same stream on every version of Python.
    return tuple([int(rng.random() * SIDES) + 1 for _ in range(dice)])


def pool_faces(name: str, dice: int, rng: Random | None, faces: Sequence[int] | None = None) -> Faces:
    """Check and return the `faces` of real dice, or roll the pool with `rng` if there are none."""
    if faces is None:
        if rng is not None:
            return roll_faces(dice, rng)
        if dice:
            raise MissingRollError(name, dice)
        return ()
    if len(faces) != dice:
        raise WitlessError(f"The {name} roll needs {words.dice(dice)}, not {len(faces)}.")
    for face in faces:
        check_range(f"Each die of the {name} roll", face, 1, SIDES)
    return tuple(faces)


def roll_pool(
    dice: int, rules: Rules, rng: Random | None = None, *, faces: Sequence[int] | None = None
) -> Roll:
    """Roll a plain test, or score the `faces` of real dice."""
    check_range("dice", dice, 0, MAX_DICE)
    return Roll(pool_faces("test", dice, rng, faces), rules.minion.success_on, ten_on_tests(rules))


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
