"""A point-buy fighter's file, and finding the build in it again."""

from dataclasses import replace

from witless import Rules, WitlessError, load_rules
from witless.arena.pointbuy.builds import STATS, Build, ability_sets, fighter_of
from witless.files import slug
from witless.rules import differences, rules_toml


def fighter_file(rules: Rules, comment: str) -> str:
    """Every arena rule that differs from the package's, so that it opens without the book that made it."""
    plain = load_rules()
    return f"# {comment}\n{rules_toml(replace(plain, arena=rules.arena), plain)}"


def builds_in(rules: Rules, book: Rules) -> dict[str, Build]:
    """The fighters that `rules` add to the book's and that points could have bought, by id."""
    found = {}
    for key, fighter in rules.arena.fighters.items():
        if key in book.arena.fighters:
            continue
        bought = {name: getattr(fighter, name) for name in (*STATS, "wounds", "armor")}
        for abilities in ability_sets(rules):
            build = Build(**bought, weapon=fighter.weapons[0], abilities=abilities)
            try:
                made = fighter_of(build, rules, fighter.name)
            except WitlessError:
                continue
            if abilities != key and replace(made, style=fighter.style) == fighter:
                found[key] = build
    return found


def saved_build(rules: Rules, book: Rules, file_name: str) -> tuple[str, Build]:
    """The id and build that a file was saved for. It may hold the reader's other fighters too."""
    builds = builds_in(rules, book)
    if not builds:
        raise WitlessError(
            f"{file_name} has no fighter that was built from points. Import it on the house-rules page."
        )
    named = [key for key in builds if slug(file_name).startswith(f"{key}-")]
    key = max(named, key=len) if named else list(builds)[-1]
    return key, builds[key]


def with_gear_of(rules: Rules, source: Rules, build: Build) -> Rules:
    """`rules`, and if they lack anything that the build uses, the arena entries that only `source` has."""
    arena = rules.arena
    if build.weapon in arena.weapons and build.armor in arena.armor and build.abilities in arena.fighters:
        return rules
    added = {each.key: each.after for each in differences(rules, source) if isinstance(each.after, dict)}
    others = [f"arena.fighters.{key}" for key in source.arena.fighters if key != build.abilities]
    return rules.changed(
        {k: entry for k, entry in added.items() if k.startswith("arena.") and k not in others}
    )
