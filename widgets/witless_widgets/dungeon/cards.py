"""Monster cards, and the tables of omens, traps and treasure. Their words are made from the rule data."""

from functools import lru_cache

from witless import Rules
from witless.arena.dungeon.board import dungeon_squares
from witless.arena.dungeon.describe import monster_text, trap_text, treasure_text
from witless.arena.dungeon.monsters import OMENS
from witless.arena.rule_text import square_text
from witless.arena.schema.dungeon import Dungeon
from witless.arena.schema.fighting import GROUND, TRAP
from witless.words import count, signed
from witless_widgets.arena.table.emblems import plate
from witless_widgets.arena.table.fighter_cards import entry, stat_line, status_notes
from witless_widgets.dungeon import pieces
from witless_widgets.kit import Html, join, table, tag

# The order in which a dungeon lists its traps.
SUITS = "♠♣♥♦"


def _named(text: str) -> tuple[str, str]:
    name, _, rest = text.partition(": ")
    return f"{name}:", rest


@lru_cache(maxsize=32)
def monster_card(rules: Rules, key: str) -> Html:
    monster = rules.arena.dungeon.monsters[key]
    attack, trick = monster_text(monster, rules)
    stats = {name.capitalize(): signed(getattr(monster, name)) for name in ("physique", "agility", "will")}
    stats |= {"Move": str(monster.move), "Senses": str(monster.senses), "Armor": str(monster.armor)}
    statuses = monster.weapon.inflicts, monster.trick.inflicts, monster.trick.gains
    token = pieces.icon(pieces.monster_token(key, monster))
    return tag(
        "div",
        plate(token, monster.name, f"Bounty {monster.bounty} gold", monster.wounds),
        tag("p", monster.about, class_="a-style") if monster.about else None,
        stat_line(stats),
        tag("dl", entry("♠ ♥ ♦", *_named(attack)), entry("♣", *_named(trick)), class_="a-ladder"),
        status_notes(statuses, rules.arena),
        class_="a-fighter d-monster",
        role="group",
        aria_label=f"{monster.name}'s card",
    )


def monster_cards(rules: Rules) -> Html:
    """Draw every monster's card."""
    return tag("div", (monster_card(rules, key) for key in rules.arena.dungeon.monsters), class_="d-cards")


def omen_table() -> Html:
    rows = ([f"{suit} {name}", meaning] for suit, (name, meaning) in OMENS.items())
    return table(["Omen", "This round"], rows, "What the omen's suit says", text=True)


def treasure_table(rules: Rules) -> Html:
    rows = (
        [
            tag("span", pieces.icon(pieces.treasure_token(key)), treasure.name, class_="d-named"),
            treasure.copies or "Prize",
            treasure_text(treasure, rules),
        ]
        for key, treasure in rules.arena.dungeon.treasures.items()
    )
    return table(["Treasure", "Tokens", "Worth"], rows, "The treasure", text=True)


def trap_table(rules: Rules) -> Html:
    rows = ([trap.name, trap_text(trap, rules)] for trap in rules.arena.dungeon.traps.values())
    return table(["Trap", "What it does"], rows, "The traps", text=True)


def dangers(rules: Rules, dungeon: Dungeon) -> Html:
    """Draw a dungeon's own traps, by suit, its hazardous ground and its invented squares."""
    marks, traps = "".join(dungeon.rows), [rules.arena.dungeon.traps[key] for key in dungeon.traps]
    lines = [
        entry(f"{suit} Trap", trap.name, trap_text(trap, rules))
        for suit, trap in zip(SUITS, traps, strict=True)
    ]
    ground = entry(
        "Ground", dungeon.ground, f"End a turn here, and lose {count(dungeon.ground_wounds, 'Wound')}."
    )
    kinds = dungeon_squares(rules.arena.squares).values()
    squares = [entry("Square", kind.name, square_text(kind)) for kind in kinds if kind.symbol in marks]
    listed = join(lines if TRAP in marks else None, ground if GROUND in marks else None, squares)
    return tag("dl", listed, class_="a-ladder d-dangers") if listed else listed
