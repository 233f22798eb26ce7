"""The invented rules that a bot cannot fully weigh, so that a result can say so beside its numbers."""

from collections.abc import Iterator
from typing import NamedTuple

from witless.arena.bots import Player, make_bot
from witless.arena.bots.heuristic import HeuristicBot
from witless.arena.schema import COMBOS, ArenaRules
from witless.arena.schema.invented import CLASH_OCCASIONS, WOUNDED
from witless.rules import Rules

_CHANGING_FACTS = "wounds_left", "wounds_percent", "status", "round"


class BlindSpot(NamedTuple):
    """An invented rule, by its key and name, and a sentence on how the bot falls short with it."""

    key: str
    name: str
    why: str


def unweighed_rules(rules: Rules, bot: Player = "heuristic", *, dungeon: bool = False) -> list[BlindSpot]:
    """List the invented rules that a duel bot, or with `dungeon` the dungeon's bots, cannot fully weigh.

    The engine applies every rule whatever the bot makes of it. A user's own bot gives an empty list, since
    nothing is known of it.

    >>> from witless import load_rules
    >>> rules = load_rules().changed({"arena.attack_ties": "black"})
    >>> unweighed_rules(rules), [spot.why for spot in unweighed_rules(rules, "plain")]
    ([], ['This bot does not plan for it.'])
    """
    names = {rule.key: rule.name for rule in rules.invented_rules("arena") if ".fighters." not in rule.key}
    if not dungeon and not isinstance(make_bot(bot), HeuristicBot):
        ours = isinstance(bot, str)
        return [BlindSpot(key, name, "This bot does not plan for it.") for key, name in names.items() if ours]
    found = dict([*_duel_blind_spots(rules.arena), *(_dungeon_blind_spots(rules.arena) if dungeon else ())])
    return [BlindSpot(key, name, found[key]) for key, name in names.items() if key in found]


def _duel_blind_spots(arena: ArenaRules) -> Iterator[tuple[str, str]]:
    for key, modifier in arena.modifiers.items():
        facts = [condition.fact.rpartition(".")[2] for condition in modifier.when]
        if {"square", "distance", "covered"} & {*facts} and {*_CHANGING_FACTS} & {*facts}:
            yield (
                f"arena.modifiers.{key}",
                "The bot counts it in each clash, but picks its square as if unhurt.",
            )
    for key, trigger in arena.triggers.items():
        placed = any(each.fact.endswith("square") or each.fact == "distance" for each in trigger.when)
        in_a_clash = trigger.on in (*CLASH_OCCASIONS, WOUNDED)
        # A square is judged by a usual clash from it, which counts only the triggers that always hold.
        changing = (
            trigger.times
            or any(key in status.triggers for status in arena.statuses.values())
            or any(each.fact.rpartition(".")[2] in _CHANGING_FACTS for each in trigger.when)
        )
        if (placed or (trigger.reach and trigger.harms)) and (changing or not in_a_clash):
            yield f"arena.triggers.{key}", "The bot may not move so as to set it off, or to avoid it."
        elif not in_a_clash and (trigger.when or trigger.on != "turn-start"):
            yield f"arena.triggers.{key}", "The bot does not play so as to set it off."
    for key, action in arena.actions.items():
        if action.moves_with:
            yield f"arena.actions.{key}", "The bot uses it, but never moves with it."
        elif any(each.fact.endswith("square") for each in action.when):
            yield f"arena.actions.{key}", "The bot uses it where it can, but does not go there for it."
    for key, combo in arena.combos.items():
        if combo.run and key not in COMBOS:
            yield (
                f"arena.combos.{key}",
                "The bot plays it when the cards come, but does not save towards a run.",
            )


def _dungeon_blind_spots(arena: ArenaRules) -> Iterator[tuple[str, str]]:
    for table, why in (
        ("triggers", "The dungeon's bots do not play so as to set it off, or to avoid it."),
        ("squares", "The dungeon's bots count it in an attack, but do not seek it out."),
        ("combos", "The dungeon's bots play it when the cards come, but do not save towards it."),
    ):
        yield from ((f"arena.{table}.{key}", why) for key in getattr(arena, table))
