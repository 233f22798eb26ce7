"""A fighter's card, with all that a player needs at a real table. Its text is made from the rule data."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache

from witless import Rules
from witless.arena import Match, describe
from witless.arena.combos import ladder_of
from witless.arena.engine.figures import Kit
from witless.arena.engine.formulas import attack_bonus, damage_bonus, total
from witless.arena.engine.invented import triggers_of
from witless.arena.engine.torchlight import ability_in_light, applies_in_light, weapon_in_light
from witless.arena.names import fighter_names
from witless.arena.schema import Ability, ArenaRules, Constant
from witless.arena.schema.invented import Modifier
from witless.limits import MAX_BOARD
from witless.words import count, listed, signed
from witless_widgets.arena.table.emblems import badge, plate
from witless_widgets.arena.table.invented import common_rules
from witless_widgets.kit import Child, Choice, Control, Html, Panel, classes, tag
from witless_widgets.kit.portraits import portrait


def entry(label: Child, name: Child, text: Child, style: str | None = None) -> Html:
    return tag("div", tag("dt", label), tag("dd", tag("b", name), " ", text), class_=style)


def _cut_short(reach: int, light: int) -> str:
    return f" Torchlight cuts its reach from {reach}." * (reach > light)


def _too_far(modifiers: Iterable[Modifier], light: int) -> str:
    """Warn of each modifier that needs a greater distance than the `light` reaches."""
    return "".join(
        f" {each.name} never applies here: torchlight reaches only {count(light, 'square')}."
        for each in modifiers
        if not applies_in_light(each, light)
    )


def ability_text(ability: Ability, arena: ArenaRules, light: int) -> str:
    """Describe an ability that reaches no farther than the `light`."""
    return describe.ability_text(ability_in_light(ability, light), arena) + _cut_short(ability.reach, light)


def _signatures(constant: Constant, arena: ArenaRules, light: int, *, monsters: bool) -> Iterator[Html]:
    """Draw a fighter's named rules for a duel, or else those that hold only against `monsters`."""
    label = "Dungeon" if monsters else "Signature"
    for key in dict.fromkeys(constant.modifiers):
        for name, text in describe.signatures(Constant(name="", modifiers=(key,)), arena, monsters=monsters):
            yield entry(label, name, text + _too_far([arena.modifiers[key]], light))
    for name, text in describe.signatures(replace(constant, modifiers=()), arena, monsters=monsters):
        yield entry(label, name, text)


def ability_ladder(
    kit: Kit, rules: Rules, cards: Iterable[int] = (), light: int = MAX_BOARD, *, monsters: bool = True
) -> Html:
    """Draw a fighter's signature, constant ability and combos, and the invented rules for everyone.

    The combos that `cards` hold are marked. No reach is given as more than `light`. Rules against `monsters`
    are left out of a game that has none.
    """
    arena = rules.arena
    held = ladder_of(arena).held(cards)
    rungs = (
        entry(
            (arena.combos[combo].name, tag("span", "★ held", class_="a-ready") if combo in held else None),
            ability.name,
            (tag("i", describe.timing(ability), "."), " ", ability_text(ability, arena, light)),
            "a-lit-rung" if combo in held else None,
        )
        for combo, ability in kit.abilities.items()
    )
    signatures = list(_signatures(kit.constant, arena, light, monsters=False))
    dungeon = list(_signatures(kit.constant, arena, light, monsters=True))
    rest = replace(kit.constant, modifiers=(), triggers=())
    blank = (signatures or dungeon) and rest == Constant(name=rest.name)
    always = None if blank else entry("Always", rest.name, describe.constant_text(rest, arena))
    warnings = {f"arena.modifiers.{key}": _too_far([each], light) for key, each in arena.modifiers.items()}
    common = (
        entry(kind, each.name, each.sentence + warnings.get(each.key, ""))
        for kind, each in common_rules(rules)
    )
    return tag("dl", signatures, always, rungs, dungeon if monsters else None, common, class_="a-ladder")


def _gear(kit: Kit, arena: ArenaRules, light: int) -> Html:
    entries = []
    for weapon in kit.weapons:
        attack, damage = total(attack_bonus(kit, weapon)), total(damage_bonus(kit, weapon))
        totals = f"{signed(attack)} to hit, {signed(damage)} damage."
        near = weapon_in_light(weapon, light)
        reach = f"Range: {describe.range_text(near)}." if weapon.reach > 1 or weapon.close_penalty else ""
        parts = totals, reach + _cut_short(weapon.reach, light), describe.specials_text(weapon, arena)
        warning = _too_far((arena.modifiers[key] for key in weapon.modifiers), light)
        entries.append(entry(weapon.kind.capitalize(), weapon.name, " ".join(filter(None, parts)) + warning))
    return tag("dl", entries, class_="a-ladder")


def _statuses(kit: Kit, arena: ArenaRules) -> Html | None:
    named = [weapon.inflicts for weapon in kit.weapons]
    named += [arena.critical_status for weapon in kit.weapons if weapon.keen or arena.ace_critical]
    triggers = (each.ability for occasion in triggers_of(arena, kit).values() for each in occasion)
    effects = *kit.abilities.values(), *arena.actions.values(), *triggers
    named += [status for each in effects for status in (each.inflicts, each.gains)]
    return status_notes(named, arena)


def status_notes(named: Iterable[str | None], arena: ArenaRules) -> Html | None:
    """Draw a footnote for each status that a card names."""
    notes = []
    for status in (arena.statuses[key] for key in dict.fromkeys(named) if key):
        terms = "; ".join(
            filter(None, [describe.duration_text(status), describe.resistance_text(status, arena)])
        )
        notes.append(tag("p", tag("b", status.name), f" ({terms}): {describe.status_text(status, arena)}"))
    return tag("div", notes, class_="a-footnotes") if notes else None


def stat_line(stats: Mapping[str, str]) -> Html:
    return tag(
        "dl", (tag("div", tag("dt", name), tag("dd", n)) for name, n in stats.items()), class_="a-stats"
    )


@lru_cache(maxsize=32)
def fighter_card(rules: Rules, fighter: str, picture: Html | None = None, match: Match | None = None) -> Html:
    """Draw a fighter's card. Its Agility and Move count the armor, and its weapons count its stats.

    With a `match`, it has the Wounds, Move and reach that hold there.
    """
    kit = match.kits[match.fighters.index(fighter)] if match else Kit(rules.arena, fighter)
    light = match.board.light if match else MAX_BOARD
    stats = {
        "Physique": signed(kit.physique),
        "Skill": signed(kit.skill),
        "Agility": signed(kit.agility),
        "Will": signed(kit.will),
        "Move": str(kit.move),
        "Armor": str(kit.armor.value),
    }
    return tag(
        "div",
        plate(badge(kit), kit.name, kit.armor.name, kit.wounds),
        picture,
        tag("p", kit.fighter.style, class_="a-style") if kit.fighter.style else None,
        stat_line(stats),
        _gear(kit, rules.arena, light),
        ability_ladder(kit, rules, light=light),
        _statuses(kit, rules.arena),
        class_=classes("a-fighter", f"a-seat-{list(rules.arena.fighters).index(kit.id) % 6}"),
        role="group",
        aria_label=f"{kit.name}'s card",
    )


class FighterCards(Panel):
    """Every fighter's card, or one. They print two abreast."""

    title = "Fighter cards"
    on_paper = True

    def controls(self) -> list[Control]:
        return [Choice("fighter", "Fighter", "", {"": "All"} | fighter_names(self.rules))]

    def _chosen(self) -> list[str]:
        return [self.values["fighter"]] if self.values["fighter"] else list(self.rules.arena.fighters)

    def view(self) -> Child:
        fighters = self.rules.arena.fighters
        pictures = {key: portrait(fighters[key].portrait, fighters[key].name) for key in self._chosen()}
        return tag("div", (fighter_card(self.rules, *each) for each in pictures.items()), class_="a-gallery")

    def summary(self) -> str:
        return f"Showing {listed([self.rules.arena.fighters[key].name for key in self._chosen()])}."
