"""Parses dice notation, such as `4d6kh3 + 2`. The text is only ever read as notation, never run as code."""

import re
import unicodedata
from dataclasses import replace
from functools import lru_cache

from witless.dice.expression import Condition, Expression, Pool, Selection
from witless.errors import WitlessError, shown
from witless.limits import MAX_DICE
from witless.words import count

MAX_LENGTH = 200
MAX_SIDES = 1_000
MAX_NUMBER = 1_000_000

# What word processors and phones put in place of the plain signs.
_SIGNS = str.maketrans("−–—‐‑", "-----")
_COMPARISON = r">=|<=|=>|=<|==|[≥≤<>=]"
_SPELLINGS = {"≥": ">=", "=>": ">=", "≤": "<=", "=<": "<=", "==": "="}
_AFTER_DICE = "After the dice may come kh, kl, dh, dl, ro, ! or a comparison such as >=7, and then + or -."


class NotationError(WitlessError):
    """A mistake in an expression. `reason` says what is wrong with `text[start:end]`."""

    def __init__(self, reason: str, text: str, start: int, end: int) -> None:
        super().__init__(reason, text, start, end)
        self.reason, self.text, self.start, self.end = reason, text, start, end

    def __str__(self) -> str:
        line = "".join(each if each.isprintable() else " " for each in self.text)
        return f"{self.reason}\n  {line}\n  {' ' * self.start}{'^' * max(self.end - self.start, 1)}"


class _Parser:
    """Reads from left to right. `start` and `end` are the place of the token that was taken last."""

    def __init__(self, text: str) -> None:
        self.text = text
        # Each character stays one character, so that a place in `plain` is a place in `text`.
        self.plain = "".join(map(_plain, text))
        self.start = self.end = self.dice = 0

    def take(self, pattern: str) -> str:
        """Move past the next token and return it, if it matches `pattern`. Otherwise return ""."""
        found = re.compile(rf" *({pattern})").match(self.plain, self.end)
        if not found:
            return ""
        self.start, self.end = found.span(1)
        return found[1]

    def fault(self, reason: str, start: int | None = None) -> NotationError:
        """Make the error for the last token, or for everything from `start` to it."""
        return NotationError(reason, self.text, self.start if start is None else start, self.end)

    def fault_ahead(self, reason: str) -> NotationError:
        """Make the error for whatever comes next, which may be the end of the text."""
        self.take(r"[a-z]+|[0-9]+|[^ ]|$")
        return self.fault(reason)

    def number(self, missing: str, *, signed: bool = False) -> int:
        digits = self.take(r"-?[0-9]+" if signed else r"[0-9]+")
        if not digits:
            raise self.fault_ahead(missing)
        if abs(int(digits)) > MAX_NUMBER:
            raise self.fault(f"A number can be at most {MAX_NUMBER:,}.")
        return int(digits)

    def expression(self) -> Expression:
        pools, constant = [], 0
        signs = self.take(r"[+-]")
        while True:
            sign = (-1) ** signs.count("-")
            term = self.term()
            if isinstance(term, Pool):
                pools.append(replace(term, sign=sign))
            else:
                constant += sign * term
            if not self.plain[self.end :].strip():
                return Expression(tuple(pools), constant)
            # A negative value put into "2d6+{bonus}" gives two signs.
            if not (signs := self.take(r"[+-](?: *-)?")):
                raise self.stray(after_dice=isinstance(term, Pool))

    def stray(self, *, after_dice: bool) -> NotationError:
        if self.take(_COMPARISON):
            return self.fault(
                "A comparison counts single dice, so it must follow them, as in 6d10>=7. "
                "For the chance of a total, leave it out and read the odds as “at least”."
            )
        if self.take(r"[*x×/÷()]"):
            return self.fault("Only + and - can join dice and numbers.")
        if self.take(r"[.,][0-9]+"):
            return self.fault("Use whole numbers, without separators.")
        if self.take(r"[0-9]+(?:d[0-9]+)?"):
            return self.fault("Put + or - before this.")
        return self.fault_ahead(_AFTER_DICE if after_dice else "A number is followed by d, + or -.")

    def term(self) -> Pool | int:
        digits = self.take(r"[0-9]+(?= *d)")
        start = self.start
        if not self.take("d"):
            return self.number("Dice or a number should come here, such as 3d6 or 2.")
        pool = self.faces(int(digits or 1))
        self.dice += pool.count
        if self.dice > MAX_DICE:
            reason = f"That is too many dice. An expression can roll at most {MAX_DICE}."
            raise self.fault(reason, start if digits else None)
        return self.modified(pool)

    def faces(self, dice: int) -> Pool:
        if self.take("f"):
            return Pool(dice, (-1, 0, 1), "F")
        if self.take(r"\{"):
            faces: list[int] = []
            while not faces or self.take(","):
                faces.append(self.number("A face should come here, as in d{0,1,1,2}.", signed=True))
            if not self.take(r"\}"):
                raise self.fault_ahead("Put commas between the faces, and } after the last.")
            return Pool(dice, tuple(faces), None)
        sides = 100 if self.take("%") else self.number("Give the number of sides after d, as in d6 or dF.")
        if not 1 <= sides <= MAX_SIDES:
            raise self.fault(f"A die has from 1 to {MAX_SIDES:,} sides.")
        return Pool(dice, tuple(range(1, sides + 1)), sides)

    def condition(self, sign: str, missing: str) -> Condition:
        return Condition(_SPELLINGS.get(sign, sign), self.number(missing, signed=True))

    def modified(self, pool: Pool) -> Pool:
        selection_place = 0, 0
        while word := self.take(rf"ro|!!?|k[hl]|k(?![a-z])|d[hl]|{_COMPARISON}"):
            start = self.start
            if word == "ro":
                self.refuse_second(pool.reroll, "reroll")
                sign = self.take(_COMPARISON) or "="
                pool = replace(pool, reroll=self.condition(sign, "Give the face to reroll, as in 2d6ro1."))
            elif word[0] == "!":
                self.refuse_second(pool.explosion, "explosion")
                pool = replace(pool, explosion=word)
            elif word[0] in "kd":
                self.refuse_second(pool.selection, "keep or drop")
                selection = Selection(word[0] == "k", word[-1] != "l", int(self.take("[0-9]+") or 1))
                pool, selection_place = replace(pool, selection=selection), (start, self.end)
            else:
                self.refuse_second(pool.success, "comparison")
                pool = replace(pool, success=self.condition(word, "Give the face to beat, as in 6d10>=7."))
        if pool.selection and pool.selection.number > pool.count and pool.explosion != "!":
            verb = "keep" if pool.selection.keeps else "drop"
            reason = f"You cannot {verb} {pool.selection.number} of {count(pool.count, 'die', 'dice')}."
            raise NotationError(reason, self.text, *selection_place)
        return pool

    def refuse_second(self, first: object, kind: str) -> None:
        if first:
            raise self.fault(f"A pool of dice takes only one {kind}.")


def _plain(character: str) -> str:
    """Return the plain, lower-case form of a space, a dash, or a full-width letter or digit."""
    if unicodedata.east_asian_width(character) == "F":
        character = unicodedata.normalize("NFKC", character)[0]
    return " " if character.isspace() else character.lower()[0].translate(_SIGNS)


@lru_cache(maxsize=64)
def _parsed(text: str) -> Expression:
    if len(text) > MAX_LENGTH:
        reason = f"An expression can be at most {MAX_LENGTH} characters long."
        raise NotationError(reason, text[:MAX_LENGTH] + "…", MAX_LENGTH, MAX_LENGTH + 1)
    return _Parser(text).expression()


def parse(text: str | Expression) -> Expression:
    """Read an expression, or raise `NotationError` with the place of its first mistake.

    >>> parse("4d6kh3 + 2").words
    'Roll 4d6 and keep the highest 3; then add 2.'
    """
    if isinstance(text, Expression):
        return text
    if not isinstance(text, str):
        raise WitlessError(f'A dice expression is text, such as "3d6+2", not {shown(text)}.')
    return _parsed(text)
