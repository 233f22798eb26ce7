"""A point-buy fighter's file, and finding the build in it again."""

import re
from dataclasses import replace

from witless import Rules, WitlessError, load_rules
from witless.arena.pointbuy.builds import Build, build_of, fighter_of, is_bought
from witless.files import slug
from witless.rules import differences, rules_toml
from witless.rules.schema import Table


def fighter_file(rules: Rules, key: str, comment: str) -> str:
    """Write one bought fighter as a rules file, with every other arena rule that differs from the package's.

    It therefore opens without the book that made it. Other bought fighters are left out.
    """
    plain = load_rules()
    others = builds_in(rules, plain).keys() - {key, build_of(rules, key).abilities}
    fighters = Table({each: fighter for each, fighter in rules.arena.fighters.items() if each not in others})
    return (
        f"# {comment}\n{rules_toml(plain.with_game('arena', replace(rules.arena, fighters=fighters)), plain)}"
    )


def builds_in(rules: Rules, book: Rules) -> dict[str, Build]:
    """Find the fighters that `rules` add to the book's and that were, or could have been, bought."""
    found = {}
    for key, fighter in rules.arena.fighters.items():
        if key not in book.arena.fighters:
            build = build_of(rules, key)
            if is_bought(fighter) or (build.abilities != key and is_unedited(rules, key, build)):
                found[key] = build
    return found


def is_unedited(rules: Rules, key: str, build: Build) -> bool:
    """Say whether a build, bought today, would give exactly this fighter."""
    fighter = rules.arena.fighters[key]
    try:
        return replace(fighter_of(build, rules, fighter.name), style=fighter.style) == fighter
    except WitlessError:
        return False


def fighters_meant(rules: Rules, book: Rules, file_name: str) -> list[str]:
    """List the fighters that a file may have been saved for: the one that it is named after, or else all."""
    builds = builds_in(rules, book)
    if not builds:
        raise WitlessError(
            f"{file_name} has no fighter that was built from points. Import it on the house-rules page."
        )
    stem = slug(re.sub(r"( ?\(\d+\))?(\.toml|\.txt)*$", "", file_name, flags=re.IGNORECASE))
    return [stem] if stem in builds else list(builds)


def with_gear_of(rules: Rules, source: Rules, build: Build) -> Rules:
    """Return `rules`. If they lack anything that the build uses, add the arena entries that `source` adds."""
    arena = rules.arena
    if build.weapon in arena.weapons and build.armor in arena.armor and build.abilities in arena.fighters:
        return rules
    added = {each.key: each.after for each in differences(rules, source) if isinstance(each.after, dict)}
    others = [f"arena.fighters.{key}" for key in source.arena.fighters if key != build.abilities]
    return rules.changed(
        {k: entry for k, entry in added.items() if k.startswith("arena.") and k not in others}
    )
