"""The arena's rules in the first release. Links to watched games from that release are played under them."""

import tomllib
from functools import cache
from importlib.resources import files

from witless.rules import Rules, load_rules, rules_from_data
from witless.rules.house import changed_keys


@cache
def first_release_rules() -> Rules:
    """Return the default rules, with the fighters, gear, maps and dungeons of the first release.

    >>> first_release_rules().arena.fighters["knight"].wounds
    60
    """
    return rules_from_data(tomllib.loads((files(__package__) / "first-release.toml").read_text("utf-8")))


def over_first_release(book: Rules) -> Rules:
    """Return a book's rules as they would be if the arena still had the first release's defaults."""
    defaults = load_rules()
    # Entries added since the first release are kept, because the book's rules may refer to them.
    # They change no game by themselves, since the first release's fighters use none of them.
    earlier = {
        key: value
        for key, value in changed_keys(first_release_rules(), defaults).items()
        if first_release_rules().has_key(key)
    }
    own = changed_keys(defaults.with_game("arena", book.arena), defaults)
    return book.with_game("arena", defaults.changed(earlier).changed(own).arena)
