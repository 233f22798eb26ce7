"""The questions that the kit asks before a change would cost the reader some of their house rules."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from witless import Rules
from witless.rules import Difference, Merge, differences
from witless.rules.merging import with_values_of
from witless.rules.wording import change_at
from witless.words import count, listed


@dataclass(frozen=True)
class Answer:
    """The reader's house rules after an answer, and the sentence that says what happened.

    An answer that `declines` a link's rules leaves the link open.
    """

    rules: Rules
    said: str
    declines: bool = False


@dataclass(frozen=True)
class Question:
    """`details` pairs rules' titles with what to say of them. `answers` holds a function for each button."""

    text: str
    details: list[tuple[str, str]]
    answers: Mapping[str, Callable[[], Answer]]


def about_conflicts(merged: Merge) -> Question:
    """Ask whether new rules should replace the house rules that they conflict with."""
    clashing = count(len(merged.conflicts), "house rule")

    def sides(conflict: Difference) -> tuple[str, str]:
        _, title, mine, new = change_at(merged.mine, merged.rules, conflict.key)
        words = f"yours {mine or 'removed'}, new {new or 'removed'}"
        return title, words if len(mine + new) < 80 else "yours is different"

    def keep_mine() -> Answer:
        rules = merged.keeping_mine
        others = len(differences(merged.mine, rules))
        rest = f"Added the {count(others, 'other')}." if others else "Nothing was added."
        return Answer(rules, f"Kept your {clashing}, and left out the new. {rest}", declines=True)

    return Question(
        "This would change house rules that you already have.",
        list(map(sides, merged.conflicts)),
        {"Replace mine": lambda: Answer(merged.rules, f"Replaced {clashing}."), "Keep mine": keep_mine},
    )


def creations(book: Rules, mine: Rules) -> dict[str, str]:
    """Return the name of each entry that the reader has added, such as a fighter or a dungeon, by its key."""
    added = (each for each in differences(book, mine) if each.before is None and isinstance(each.after, dict))
    return {each.key: str(each.after.get("name") or each.key.rpartition(".")[2]) for each in added}


def removal_sentence(book: Rules, mine: Rules, verb: str = "Removed") -> str:
    """Say how many house rules have gone, and name the reader's own creations among them."""
    names = list(creations(book, mine).values())
    including = f" That includes {listed(names)}." if names else ""
    return f"{verb} your {count(len(differences(book, mine)), 'house rule')}.{including}"


def about_reset(book: Rules, mine: Rules) -> Question | None:
    """Ask before Reset deletes anything that the reader has made. Return `None` if they have made nothing."""
    made = creations(book, mine)
    if not made:
        return None
    names = listed(list(made.values()))
    text = f"Going back to the book's rules would delete what you made: {names}."
    answers = {"Delete all": lambda: Answer(book, removal_sentence(book, mine))}
    if others := len(differences(book, mine)) - len(made):
        text += f" You can keep what you made, and reset only your {count(others, 'other change')}."
        said = f"Reset {count(others, 'house rule')}, and kept {names}."
        answers = {"Keep what I made": lambda: Answer(with_values_of(book, book, mine, made), said)} | answers
    return Question(text, [], answers)
