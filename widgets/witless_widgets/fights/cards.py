"""Stat blocks and scenes, drawn for reading and printing."""

from collections.abc import Iterable, Mapping

from witless import Rules
from witless.jobs import finish
from witless.minion import words
from witless.minion.abilities import ability_name, known_abilities
from witless.minion.fights import Fighter, cast
from witless.minion.fights.combatant import new_combatant
from witless.minion.fights.odds.encounter import Method
from witless.minion.fights.odds.questions import gambit_ladder
from witless.minion.fights.roster.cast import Character, find_scene
from witless.minion.fights.roster.model import OPTIONAL_POOLS
from witless.minion.gear import find_armor, find_weapon
from witless.minion.initiative import initiative_bonus
from witless.minion.ranks import rank_benefits
from witless_widgets.fights.answers import ladder_view
from witless_widgets.fights.character_form import ability_list
from witless_widgets.kit import Html, heading, hint, mark, stack, table, tag
from witless_widgets.kit.portraits import portrait


def cast_choices(rules: Rules) -> dict[str, str]:
    return {key: f"{each.fighter.name} (rank {each.fighter.rank})" for key, each in cast(rules).items()}


def gear_names(fighter: Fighter, rules: Rules) -> tuple[str, str]:
    """Return the names of the weapon and the armor, or the id of one that the rules in force lack."""
    weapon, armor = rules.minion.weapons.get(fighter.weapon), rules.minion.armor.get(fighter.armor)
    return weapon.name if weapon else fighter.weapon, armor.name if armor else fighter.armor


def stat_line(fighter: Fighter, rules: Rules, *, every_pool: bool = False) -> str:
    """Write a stat block on one line. Only `every_pool` adds the characteristics that no fight uses."""
    pools = [
        f"{name} {dice}"
        for name, dice in _pools(fighter).items()
        if every_pool or name.lower() not in OPTIONAL_POOLS
    ]
    counts = {
        "Fast": fighter.fast,
        "Gambits": fighter.gambits,
        "Wounds taken": fighter.wounds_taken,
        "Extra damage dice": fighter.damage_dice,
    }
    off = {ability_name(name, rules) for name in fighter.powers_off}
    named = (ability_name(key, rules) for key in known_abilities(fighter.abilities, rules))
    return " · ".join(
        (
            f"Rank {fighter.rank}",
            *pools,
            *gear_names(fighter, rules),
            *(f"{name} {number}" for name, number in counts.items() if number),
            *(f"{name} (off)" if name in off else name for name in named),
        )
    )


def _pools(fighter: Fighter) -> dict[str, int]:
    pools = {name: getattr(fighter, name) for name in ("combat", "agility", "physique", *OPTIONAL_POOLS)}
    return {name.capitalize(): dice for name, dice in pools.items() if dice is not None}


def name_with_count(fighter: Fighter) -> str:
    return f"{fighter.count} × {fighter.name}" if fighter.count > 1 else fighter.name


def roster_table(roster: Iterable[Fighter], rules: Rules, caption: str = "Who is fighting") -> Html:
    rows = (
        ([name_with_count(row), tag("span", row.side, class_="f-aside")], stat_line(row, rules))
        for row in roster
    )
    return table(["Fighter", "Stat block"], rows, caption, text=True)


def cast_cards(rules: Rules, *which: int | str) -> Html:
    """Draw a card for each character of these ranks, or with these ids; or else for all."""
    chosen = (each for key, each in cast(rules).items() if not which or {key, each.fighter.rank} & {*which})
    return tag("div", (_card(each, rules) for each in chosen), class_="f-cards")


def _card(character: Character, rules: Rules) -> Html:
    fighter = character.fighter
    benefits = rank_benefits(fighter.rank, 0, rules)
    weapon, armor = find_weapon(fighter.weapon, rules), find_armor(fighter.armor, rules)
    numbers = {
        "Combat": fighter.combat,
        "Agility": fighter.agility,
        "Physique": fighter.physique,
        "Wounds": benefits.wounds,
        "Actions": benefits.actions,
    }
    spares = (find_weapon(key, rules) for key in fighter.weapons[1:])
    mind = [f"{name} {dice}" for name, dice in _pools(fighter).items() if name not in numbers]
    fast = new_combatant(fighter, rules).fast(rules)
    facts = {
        "Weapon": f"{weapon.name}, {weapon.dice} dice"
        + (f" ({character.carries})" if character.carries else ""),
        "Also": "; ".join(f"{each.name}, {each.dice} dice" for each in spares),
        "Armor": armor.name,
        "Tests": " · ".join(mind),
        "Initiative": f"+{initiative_bonus(fast, rules)}" if fast else "",
        "Drama": words.count(fighter.drama, "point") if fighter.drama else "",
    }
    return tag(
        "div",
        card_head(fighter.name, f"Rank {fighter.rank}"),
        portrait(character.portrait, fighter.name),
        tag("p", character.about, class_="f-about"),
        definitions(numbers, "f-numbers"),
        definitions({name: fact for name, fact in facts.items() if fact}, "f-facts"),
        ability_list(fighter, rules),
        hint(f"Usually with the {fighter.side} ", mark("minion.cast", rules)),
        class_="f-card",
    )


def card_head(name: str, rank: str) -> Html:
    return tag("div", tag("strong", name), tag("span", rank, class_="f-rank"), class_="f-card-head")


def definitions(terms: Mapping[str, str | int], style: str) -> Html:
    return tag("dl", (tag("div", tag("dt", k), tag("dd", v)) for k, v in terms.items()), class_=style)


def scene_card(name: str, rules: Rules) -> Html:
    """Draw a scene with its roster, its ideas for gambits, and what each is worth to the players."""
    scene = find_scene(name, rules)
    roster = scene.roster
    ladder = finish(gambit_ladder(roster, rules, Method())) if roster.players else None
    return tag(
        "div",
        tag("p", scene.setting, " ", mark("minion.cast", rules), class_="f-about"),
        roster_table(roster, rules),
        stack(heading("Gambits to try"), tag("ul", (tag("li", idea) for idea in scene.gambits))),
        ladder_view(roster, ladder, {}) if ladder else None,
        class_="f-card",
    )
