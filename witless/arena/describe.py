"""The printed text of fighters, gear and statuses, made from their data."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from witless.arena.engine.effects import ON_A_FOE, ON_THE_USER, Effect
from witless.arena.engine.figures import cards_kept
from witless.arena.in_force import Owner, defends, own_modifiers
from witless.arena.schema import Ability, ArenaRules, Armor, Constant, Status, Weapon
from witless.arena.schema.facts import modifier_facts, trigger_facts
from witless.arena.schema.invented import Modifier, Trigger
from witless.rules.invented import sentence
from witless.words import capitalized, count, listed, signed

__all__ = ["duration_text", "status_text"]

TIMINGS = {"attack": "With an attack", "defense": "With a defense", "action": "Action"}
OCCASIONS = {
    "hit": "your attack hits",
    "missed": "your attack misses",
    "was-hit": "an attack hits you",
    "dodged": "an attack misses you",
    "wounded": "a foe wounds you",
    "turn-start": "your turn starts",
    "knocked-out-foe": "you knock a foe out",
}
# Whom a trigger harms, by its occasion. On any other occasion it is the nearest foe.
_HARMED = {
    **dict.fromkeys(("hit", "missed"), "the target"),
    **dict.fromkeys(("was-hit", "dodged"), "the attacker"),
    "wounded": "that foe",
}


def _present(*clauses: tuple[object, str]) -> list[str]:
    """Keep the text of each clause whose first item is true."""
    return [text for applies, text in clauses if applies]


def _sentences(clauses: Iterable[str], otherwise: str = "No effect.") -> str:
    return " ".join(f"{capitalized(clause)}." for clause in clauses) or otherwise


def _status_name(status: str | None, rules: ArenaRules) -> str:
    return rules.statuses[status].name if status else ""


def _effects(effects: Mapping[str, Effect], ability: Ability, rules: ArenaRules) -> list[str]:
    return [
        effect.says(value, rules) for name, effect in effects.items() if (value := getattr(ability, name))
    ]


def _within(reach: int) -> str:
    return "next to you" if reach == 1 else f"within {reach} squares"


def combo_text(name: str) -> str:
    """Put an article before a combo's name, unless the name starts with a number.

    >>> combo_text("Flush"), combo_text("Two Pair")
    ('a Flush', 'Two Pair')
    """
    if (
        next(iter(name.lower().split()), "") in ("two", "three", "four", "five", "six", "seven")
        or name[:1].isdigit()
    ):
        return name
    return f"{'an' if name.lower().startswith(tuple('aeiou')) else 'a'} {name}"


def times_text(times: int | None) -> str:
    """Say how often each fighter may use a rule, or return an empty string if there is no limit."""
    often = {1: "once", 2: "twice"}.get(times or 0, f"{times} times")
    return f"Each fighter gets this {often} a game." if times else ""


def _conditions(owners: str, words: str) -> str:
    return f"{owners}{',' * (' or ' in owners)} and {words}" if owners and words else owners or words


def _critical_terms(rules: ArenaRules) -> str:
    status = _status_name(rules.critical_status, rules)
    return f" (it counts {rules.critical_value}{status and f', and the target is {status}'})"


def modifier_text(modifier: Modifier, rules: ArenaRules, owners: str = "", *, yours: bool = False) -> str:
    """Describe a modifier. `owners` is a further condition, which says whose it is.

    If it is `yours`, the sentence speaks to its bearer.
    """
    by, side = signed(modifier.by), "target" if defends(modifier.change) else "attacker"
    gets, more = "you get" if yours else f"the {side} gets", "more" if modifier.by > 0 else "less"
    effect = {
        "attack": f"{gets} {by} to hit",
        "defense": f"{gets} {by} defense",
        "damage": f"{'your' if yours else 'a'} hit does {abs(modifier.by)} {more} damage",
        "armor": f"{gets} {by} armor against a hit",
        "critical": f"{'your' if yours else 'the'} damage pull is critical{_critical_terms(rules)}",
    }[modifier.change]
    conditions = modifier_facts(rules, side if yours else "").words(modifier.when)
    return sentence(effect, _conditions(owners, conditions), "", modifier.wording)


def trigger_text(trigger: Trigger, rules: ArenaRules, owners: str = "") -> str:
    """Describe a trigger. `owners` is a further condition, which says whose it is."""
    foe = _HARMED.get(trigger.on, "the nearest foe")
    if trigger.reach:
        foe += f", if {_within(trigger.reach)},"
    effects = ability_text(trigger.ability, rules, foe)
    conditions = _conditions(owners, trigger_facts(rules, trigger.on).words(trigger.when))
    text = f"{effects[0].lower()}{effects[1:]} {times_text(trigger.times)}".strip().removesuffix(".")
    return sentence(text, conditions, OCCASIONS[trigger.on], trigger.wording)


def named_rules(owner: Owner, rules: ArenaRules) -> list[tuple[str, str]]:
    """List the name and the text of each modifier and trigger that a weapon, a constant or a status lists."""
    modifiers = [rules.modifiers[key] for key in dict.fromkeys(owner.modifiers)]
    triggers = [rules.triggers[key] for key in dict.fromkeys(owner.triggers)]
    return [
        *((each.name, modifier_text(each, rules, yours=not isinstance(owner, Weapon))) for each in modifiers),
        *((each.name, trigger_text(each, rules)) for each in triggers),
    ]


def signatures(constant: Constant, rules: ArenaRules, *, monsters: bool = False) -> list[tuple[str, str]]:
    """List a constant's named rules that count in a duel, or else those that hold only against `monsters`."""
    chosen = (
        key for key in constant.modifiers if ("target.monster" in rules.modifiers[key].when) == monsters
    )
    return named_rules(
        replace(constant, modifiers=tuple(chosen), triggers=() if monsters else constant.triggers), rules
    )


def _own_rules(owner: Owner, rules: ArenaRules) -> list[str]:
    """Describe an owner's shorthand keys, and then its named rules, as clauses."""
    shorthand = [
        each.wording.removesuffix(".") + _critical_terms(rules) * (each.change == "critical")
        for each in own_modifiers(rules, replace(owner, modifiers=()))
    ]
    return shorthand + [f"{name}: {text.removesuffix('.')}" for name, text in named_rules(owner, rules)]


def timing(ability: Ability) -> str:
    return "Quick action" if ability.quick else TIMINGS[ability.when]


def ability_text(ability: Ability, rules: ArenaRules, foe: str = "") -> str:
    """Describe what an ability does, for the text after its name and timing. `foe` names its target."""
    effects = _effects(ON_A_FOE, ability, rules)
    direct = ability.damage and ability.when != "attack"
    armor = f"less armor (ignoring {ability.pierce} of it)" if ability.pierce else "less armor"
    harm = _present((direct, f"takes {ability.damage} damage {armor}")) + effects
    within = _within(ability.reach)
    foe = (
        foe or {"attack": "the target", "defense": "the attacker", "action": f"a foe {within}"}[ability.when]
    )
    area = count(ability.area, "square")
    bonuses = _present(
        (ability.accuracy, f"{signed(ability.accuracy)} to hit"),
        (ability.damage and ability.when == "attack", f"{signed(ability.damage)} damage"),
        (ability.guard, f"{signed(ability.guard)} defense"),
    )
    reflex = f"a reflex test (Agility check of {rules.reflex_number})"
    escape = _present(
        (ability.damage, "halves the damage"),
        (effects, "avoids the rest" if ability.damage else "avoids it"),
    )
    gains = _effects(ON_THE_USER, ability, rules)
    return _sentences(
        _present(
            (ability.cost, f"pay {count(ability.cost, 'Wound')}"),
            (ability.reach and ability.when == "attack", f"only against a foe {within}"),
            (bonuses, listed(bonuses)),
            (ability.block, f"take {ability.block} less damage"),
            (ability.step, f"move up to {count(ability.step, 'square')}, as if no foe could engage you"),
            (harm, f"{foe} {listed(harm)}"),
            (
                harm and ability.area,
                f"also hits foes within {area} of that one, unless a wall is between",
            ),
            (ability.pierce and not direct, f"ignores {ability.pierce} armor"),
            (harm and ability.reflex, f"{reflex} {listed(escape)}"),
            (ability.drain, "regain as many Wounds as the foe loses"),
            (gains, listed(gains)),
        )
    )


def constant_text(constant: Constant, rules: ArenaRules) -> str:
    return _sentences(
        _present(
            (constant.keeps, f"you may keep {count(cards_kept(rules, constant), 'card')} when you Assess"),
            (constant.extra_cards, f"hold {count(constant.extra_cards, 'more card')} in your hand"),
            (constant.assess_heal, f"regain {count(constant.assess_heal, 'Wound')} when you Assess"),
            *((True, text) for text in _own_rules(constant, rules)),
            (constant.skirmish, f"any card worth {constant.skirmish} or more pays for Move and Attack"),
            (constant.withdraw, f"{signed(constant.withdraw)} to withdraw"),
        )
    )


def range_text(weapon: Weapon) -> str:
    """Describe a weapon's ranges and their penalties."""
    text = "next square" if weapon.reach == 1 else f"up to {weapon.short_range}"
    if weapon.reach > weapon.short_range:
        text += f", or {weapon.reach} at {signed(-weapon.long_penalty)}"
    return f"{text}; {signed(-weapon.close_penalty)} when adjacent" if weapon.close_penalty else text


def specials_text(weapon: Weapon, rules: ArenaRules) -> str:
    """Describe a weapon's special properties. A plain weapon gives an empty string."""
    return _sentences(
        _present(
            (weapon.kind == "spell", "a spell: defended with Will"),
            (weapon.pierce, f"ignores {weapon.pierce} armor"),
            *((True, text) for text in _own_rules(weapon, rules)),
            (weapon.inflicts, f"a Face card on the damage pull: {_status_name(weapon.inflicts, rules)}"),
        ),
        otherwise="",
    )


def armor_text(armor: Armor) -> str:
    costs = _present(
        (armor.move_penalty, f"{armor.move_penalty} Move"),
        (armor.agility_penalty, f"{armor.agility_penalty} Agility"),
    )
    stops = f"stops {armor.value} damage" if armor.value else "stops no damage"
    return _sentences([f"{stops}, and costs {listed(costs)}" if costs else stops])


def status_text(status: Status, rules: ArenaRules | None = None) -> str:
    """Describe what a status does to its bearer. With `rules`, its modifiers and triggers are told too."""
    if status.wording.strip():
        return status.wording.strip()
    cards = abs(status.extra_cards)
    shifts = _present(
        (status.attack, f"{signed(status.attack)} to hit"),
        (status.defense, f"{signed(status.defense)} defense"),
        (status.damage, f"{signed(status.damage)} damage on a hit"),
        (status.armor, f"{signed(status.armor)} armor"),
        (status.move, f"{signed(status.move)} Move"),
    )
    return _sentences(
        _present(
            (status.stuns, "lose your action"),
            (status.holds, "you cannot move"),
            (status.bleed, f"lose {count(status.bleed, 'Wound')} as each of your turns starts"),
            (status.regenerate, f"regain {count(status.regenerate, 'Wound')} as each of your turns starts"),
            (status.extra_cards > 0, f"hold {count(cards, 'more card')}"),
            (status.extra_cards < 0, f"hold {count(cards, 'card')} fewer, discarding your highest"),
            (shifts, listed(shifts)),
            *((True, text) for text in (_own_rules(status, rules) if rules else ())),
        )
    )


def duration_text(status: Status) -> str:
    """Say how long a status lasts."""
    return count(status.turns, "turn") if status.turns else "until your next turn"


def resistance_text(status: Status, rules: ArenaRules) -> str:
    """Describe the test that resists a status, or return an empty string if it has none."""
    stat = status.stat.capitalize()
    return {
        "automatic": "",
        "check": f"{stat} check of {rules.check_number}",
        "contest": f"{stat} contest side by side, again each turn",
    }[status.test]
