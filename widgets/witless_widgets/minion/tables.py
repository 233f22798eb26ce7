"""The game's tables, drawn from whichever rules are given."""

from collections.abc import Sequence
from dataclasses import replace

from witless import Rules
from witless.minion import attack_odds, pool_odds, rank_benefits
from witless.minion.abilities import ability_text, condition_text
from witless.minion.attack import RIFLE_SHOT
from witless.minion.ranks import RANKS
from witless_widgets.kit import Child, Html, mark, percent, signed, table, tag

POOLS = range(2, 11)


def _named(name: str, examples: str, shown: bool = True) -> Child:
    return name, tag("small", examples, class_="m-examples") if examples and shown else None


def _unwritten_mark(key: str, rules: Rules) -> Child:
    """Draw the mark of a value that is not as the post wrote it."""
    return None if rules.note(key).mark == "written" else (mark(key, rules), " ")


def _changed_mark(rules: Rules, *keys: str) -> Child:
    """Return the mark of the first of these rules that has been changed, if any has."""
    changed = (key for key in keys if rules.note(f"minion.{key}").change)
    return next(((mark(f"minion.{key}", rules), " ") for key in changed), None)


def weapon_table(rules: Rules, *, examples: bool = True) -> Html:
    rows: list[Sequence[Child]] = [
        [
            _named(weapon.name, weapon.examples, examples),
            "no" if weapon.ranged else "yes",
            (_unwritten_mark(f"minion.weapons.{key}.dice", rules), weapon.dice),
        ]
        for key, weapon in rules.minion.weapons.items()
    ]
    return table(["Weapon", "Can be parried", "Damage dice"], rows, "Weapons")


def armor_table(rules: Rules, *, examples: bool = True) -> Html:
    rows: list[Sequence[Child]] = [
        [
            _named(armor.name, armor.examples, examples),
            (_unwritten_mark(f"minion.armor.{key}.wound_on", rules), f"{armor.wound_on}+"),
            (_changed_mark(rules, f"armor.{key}.reduction"), armor.reduction or "–"),
            "loses" if armor.heavy and rules.minion.heavy_armor_loses_ties else "wins",
        ]
        for key, armor in rules.minion.armor.items()
    ]
    return table(["Armor", "Wounded on", "Stops", "Ties"], rows, "Armor")


def rank_table(rules: Rules, *, examples: bool = True) -> Html:
    rows: list[Sequence[Child]] = [
        [
            _named(f"{has.rank} {has.name}", rules.minion.ranks[str(has.rank)].examples, examples),
            (_changed_mark(rules, f"ranks.{has.rank}.actions"), has.actions),
            (_changed_mark(rules, "wounds", "wounds_per_rank"), has.wounds),
            *(
                (_changed_mark(rules, f"ranks.{has.rank}.{name}"), signed(bonus) if bonus else "–")
                for name, bonus in (
                    ("wound_number", has.wound_number),
                    ("hit_difficulty", has.hit_difficulty),
                )
            ),
        ]
        for has in (rank_benefits(rank, 0, rules) for rank in RANKS)
    ]
    return table(["Rank", "Actions", "Wounds", "To wound", "To hit"], rows, "Ranks")


def pool_table(rules: Rules, pools: Sequence[int] = POOLS, needs: Sequence[int] = range(1, 6)) -> Html:
    """Tabulate the chance that each pool reaches each number of successes."""
    odds = {dice: pool_odds(dice, rules) for dice in pools}
    rows = [[str(dice), *(percent(odds[dice].at_least(needed), 0) for needed in needs)] for dice in pools]
    return table(["Dice", *(f"{needed}+" for needed in needs)], rows, "Chance of so many successes")


def hit_table(rules: Rules, attacks: Sequence[int] = POOLS, defenses: Sequence[int] = range(2, 9, 2)) -> Html:
    """Tabulate the chance that each attack pool hits each defense pool, at rank 1 in light armor."""

    def hit(dice: int, defense: int | None) -> str:
        return percent(attack_odds(replace(RIFLE_SHOT, dice=dice, defense=defense), rules).hit, 0)

    rows = [[str(dice), *(hit(dice, defense) for defense in (None, *defenses))] for dice in attacks]
    headers = ["Attack", "Unaware", *(f"v {defense}" for defense in defenses)]
    return table(headers, rows, "Chance to hit, by attack and defense dice")


def ability_table(rules: Rules, *, powers: bool = False) -> Html:
    """Tabulate the abilities, or else the powers, with what each does."""
    rows: list[Sequence[Child]] = [
        [
            (ability.name, " ", mark(f"minion.abilities.{key}", rules)),
            _named(ability_text(ability, rules), ability.about),
        ]
        for key, ability in rules.minion.abilities.items()
        if ability.power == powers
    ]
    heading, caption = ("Power", "Powers") if powers else ("Ability", "Abilities")
    return table([heading, "What it does"], rows, caption, text=True)


def condition_table(rules: Rules) -> Html:
    rows = [[each.name, condition_text(each)] for each in rules.minion.conditions.values()]
    return table(["Condition", "What it does"], rows, "Conditions", text=True)
