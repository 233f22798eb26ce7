"""Witless Minion on one sheet of paper, from the rules in force."""

from collections.abc import Callable, Mapping
from typing import Any

from witless import Rules
from witless.errors import unknown
from witless.minion import words
from witless.minion.dice import LOWEST_NUMBER, SIDES
from witless.rules import differences
from witless.rules.wording import changed_titles
from witless_widgets.kit import Child, Html, Panel, hint, tag
from witless_widgets.minion import wording
from witless_widgets.minion.tables import armor_table, hit_table, pool_table, rank_table, weapon_table

_LEGEND = (
    "Unmarked lines follow Lowell Francis's game as written; ",
    tag("abbr", "R", title="ruling", class_="m-ruled"),
    " marks a ruling of ours, and ",
    tag("abbr", "C", title="changed", class_="m-ruled"),
    " a rule that house rules have changed. ",
)


def _procedures(rules: Rules) -> dict[str, dict[str, str]]:
    """Return the lines under each heading. A line's key lists the rules that it states, main one first."""
    game = rules.minion
    hurt, drama = words.dice(game.last_wound_penalty), words.dice(game.drama_dice)
    return {
        "Rolling": {
            "success_on": f"Roll stat plus ability dice. Each {game.success_on}+ is a success.",
            "tens_double_on_tests": wording.tens_on_tests(rules),
            "face_limits": f"Sum all changes. The face needed stays within {LOWEST_NUMBER} to {SIDES}.",
        },
        "Turns": {
            "initiative fast_bonus": f"Highest first: a die per fighter or group, "
            f"+{game.fast_bonus} per fast ability.",
            "initiative_ties": "Only those tied roll again. The order holds for the scene.",
            "turn": "Move, then act. Small things are free. Higher ranks have more actions.",
        },
        "Attack": {
            "attack": "Combat against Dodge (Agility) or Parry (Combat). More successes hit.",
            "parry": "No Parry against a ranged weapon, without a trick.",
            "unaware": "An unaware target rolls nothing, and one success hits.",
            "heavy_armor_loses_ties heavy_armor_agility_penalty": f"{wording.ties(rules)} "
            f"{wording.bulk(rules)}",
            "hit_needs_a_success": wording.least_hit(rules),
            "gang_up_from gang_up_penalty": wording.ganging_up(rules),
        },
        "Damage": {
            "attack_tens_add_damage": f"Weapon dice against the armor's face. {wording.attack_tens(rules)}",
            "tens_double_on_damage": wording.damage_tens(rules),
            "damage_reduction": "Then take off what the armor stops.",
        },
        "Wounds": {
            "wounds wounds_per_rank": f"Rank 1 has {words.count(game.wounds, 'wound')}, "
            f"and each rank above it adds {game.wounds_per_rank}.",
            "last_wound last_wound_penalty": f"One wound left or fewer: {hurt} off attack and defense.",
            "staying_awake": "Zero or below: to stay awake, start each turn with Physique, "
            "needing 1 + wounds past zero.",
            "waking": "A medic needs as many to wake them. A strain on the last wound needs 1.",
            "death_check_step": f"Death check: Physique for 1, +1 per {game.death_check_step} past zero.",
            "slow_healing easy_healing": f"Rest heals the first {game.easy_healing}; "
            "care, 1 per Physique success.",
        },
        "Circumstances": {
            "extra_effects": "A bonus cancels a penalty. Each extra effect is one penalty.",
            "circumstances": "Each one left moves by one: the successes needed, the attack or defense face, "
            "the damage dice, or the face that wounds.",
        },
        "Ranks and gambits": {
            "hit_difficulty": f"“To wound” raises the armor's face. {wording.hit_difficulty(rules)}",
            "max_gambits": f"A gambit drops one foe a rank for the scene. At most {game.max_gambits} count.",
            "gambits": "All of the lost rank's benefits go at once. Damage taken stays.",
        },
        "Abilities and running away": {
            "area_attacks": "Area attack: one action, one roll. Defense and damage are rolled for each.",
            "power_gambits": "A gambit may switch off one power, in place of lowering rank.",
            "escape": "Escape: an action, and more Agility successes than the best foe who gives chase.",
        },
        "Drama points": {
            "drama_points drama_dice": f"Reroll your own roll, or add {drama}: one point a roll.",
            "drama_healing": f"Or heal {words.count(game.drama_healing, 'wound')}, or buy a flashback, "
            "a clue or an ability.",
        },
    }


class GMSheet(Panel):
    """Every procedure and table that a fight needs, laid out to print.

    `lines` rewords the line about a rule: `{"parry": "Nobody parries a bullet."}`. The text may
    also be a function of the rules.
    """

    title = "Witless Minion at the table"
    on_paper = True

    def __init__(
        self, lines: Mapping[str, str | Callable[[Rules], str]] | None = None, **options: Any
    ) -> None:
        self._reworded = dict(lines or {})
        super().__init__(**options)
        known = [key for each in _procedures(self.rules).values() for keys in each for key in keys.split()]
        for key in self._reworded.keys() - known:
            raise unknown("line", key, known)

    def view(self) -> Child:
        rules = self.rules
        sections = (
            tag(
                "section",
                tag("p", name, class_="w-sheet-title"),
                tag("ul", map(self._line, lines, lines.values())),
            )
            for name, lines in _procedures(rules).items()
        )
        invented = [
            tag("li", tag("b", f"{each.name}."), " ", each.sentence)
            for each in rules.invented_rules("minion")
        ]
        title = tag("p", "Invented rules", class_="w-sheet-title")
        own = tag("section", title, tag("ul", invented)) if invented else None
        tables = (
            weapon_table(rules, examples=False),
            armor_table(rules, examples=False),
            rank_table(rules, examples=False),
            hit_table(rules, attacks=range(4, 11, 2)),
            pool_table(rules, pools=range(2, 9, 2)),
        )
        return (
            tag("div", own, sections, (tag("section", each) for each in tables), class_="w-sheet"),
            hint(_LEGEND if rules.show_marks else None, self._house_rules()),
        )

    def summary(self) -> str:
        names = words.listed([each.name for each in self.rules.invented_rules("minion")])
        return (
            f"{self._house_rules()}{names and f'Invented rules: {names}.'}"
            or "The sheet shows the book's own rules."
        )

    def _line(self, keys: str, text: str) -> Html:
        own = next((self._reworded[key] for key in keys.split() if key in self._reworded), text)
        text = own(self.rules) if callable(own) else own
        notes = [self.rules.note(f"minion.{key}") for key in keys.split()]
        note = next((each for each in notes if each.change), notes[0])
        flag = tag("abbr", note.mark[0].upper(), title=f"{note.title}. {note.reason}", class_="m-ruled")
        return tag(
            "li",
            text,
            None if note.mark == "written" or not self.rules.show_marks else ("\N{NO-BREAK SPACE}", flag),
        )

    def _house_rules(self) -> str:
        listed = tuple(each.key for each in self.rules.invented_rules("minion"))
        changed = (each.key for each in differences(self.book_rules, self.rules))
        keys = [key for key in changed if key.startswith("minion.") and not key.startswith(listed)]
        titles = changed_titles(self.book_rules, self.rules, keys)
        return f"House rules change: {'; '.join(titles)}. " if titles else ""
