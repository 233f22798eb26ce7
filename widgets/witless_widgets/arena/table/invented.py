"""Notes on invented rules, for the table, the cards and the lab."""

from witless import Rules
from witless.arena.bots import DEFAULT_BOT
from witless.arena.bots.blind_spots import unweighed_rules
from witless.arena.in_force import owned_ids
from witless.rules.invented import InventedRule
from witless_widgets.kit import Html, notice, tag


def common_rules(rules: Rules) -> list[tuple[str, InventedRule]]:
    """List the invented rules that every fighter plays by, each with a word for its kind."""
    tables = "modifiers", "triggers"
    owned = {f"arena.{table}.{key}" for table in tables for key in owned_ids(rules.arena, table)}
    kinds = {"actions": "Action", "modifiers": "Rule", "triggers": "Rule", "attack_ties": "Rule"}
    return [
        (kind, rule)
        for rule in rules.invented_rules("arena")
        if (kind := kinds.get(rule.key.split(".")[1])) and rule.key not in owned
    ]


def blind_spots(rules: Rules, bot: str = DEFAULT_BOT, *, dungeon: bool = False) -> Html | None:
    """Warn of the invented rules that a bot cannot weigh. Put it beside any result of that bot's games."""
    spots = [
        tag("li", tag("b", f"{name}."), f" {why}")
        for _, name, why in unweighed_rules(rules, bot, dungeon=dungeon)
    ]
    lead = tag("p", "People may get more from these rules than the bots did:")
    return notice(lead, tag("ul", spots), tone="warn") if spots else None
