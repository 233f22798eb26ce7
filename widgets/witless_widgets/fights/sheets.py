"""Character sheets, to print and hand to the players."""

from collections.abc import Iterable, Sequence
from typing import Any

from witless import Rules, WitlessError
from witless.minion import rank_benefits, words
from witless.minion.attack import dodge_penalty
from witless.minion.fights import Fighter, cast, scenes
from witless.minion.fights.combatant import new_combatant
from witless.minion.fights.evenings import Evening, find_evening
from witless.minion.fights.roster.headings import LABELS, POOLS
from witless.minion.fights.roster.model import OPTIONAL_POOLS, is_on, players_side, sides_of
from witless.minion.gear import find_armor, find_weapon
from witless.minion.initiative import initiative_bonus
from witless.words import signed
from witless_widgets.fights.cards import card_head, definitions
from witless_widgets.fights.character_form import ability_list
from witless_widgets.fights.stored import BUILDER_KEY, LIBRARY_KEY, READY_EVENING, builders_rows, library_of
from witless_widgets.kit import (
    Child,
    Choice,
    Control,
    Html,
    Panel,
    heading,
    hint,
    notice,
    tag,
    track_html,
)
from witless_widgets.kit.portraits import portrait
from witless_widgets.minion.wounds import wound_track

_DRAMA_BOXES = 5
# No side's name can start with a space.
EVERY_SIDE = " every"


def character_sheet(fighter: Fighter, rules: Rules) -> Html:
    """Draw one character on half a page, with boxes for wounds and drama points and room for notes."""
    game, has = rules.minion, rank_benefits(fighter.rank, 0, rules)
    given = {LABELS[name]: getattr(fighter, name) for name in (*POOLS, *OPTIONAL_POOLS)}
    pools = {label: "\N{NO-BREAK SPACE}" if dice is None else dice for label, dice in given.items()}
    bonus = initiative_bonus(new_combatant(fighter, rules).fast(rules), rules)
    turn = f"{words.count(has.actions, 'action')} a turn · initiative: a die{f' + {bonus}' if bonus else ''}"
    hurt = (
        f"On the last wound, {words.dice(game.last_wound_penalty)} off attack and defense. From zero down, "
        "roll Physique each turn to stay awake."
    )
    drama = (
        f"Reroll your own roll, add {words.dice(game.drama_dice)} to it, "
        f"or heal {words.count(game.drama_healing, 'wound')}."
    )
    points = ["●" * (n < fighter.drama) for n in range(max(_DRAMA_BOXES, fighter.drama))]
    notes = [fighter.notes, *(f"{name}: {text}" for name, text in fighter.own_columns if text)]
    return tag(
        "section",
        card_head(fighter.name, f"Rank {has.rank}: {has.name}"),
        tag("div", _portrait(fighter, rules), definitions(pools, "f-pools"), class_="f-likeness"),
        hint(f"Roll that many ten-sided dice: each {game.success_on}+ is a success. {turn}."),
        tag(
            "div",
            _part("Weapons and armor", tag("ul", _gear(fighter, rules), class_="f-abilities")),
            _part("Abilities", ability_list(fighter, rules) or hint("None yet.")),
            _part("Wounds", wound_track(has.wounds, fighter.wounds_taken), hint(hurt)),
            _part(
                "Drama points",
                track_html(points, label=words.count(fighter.drama, "drama point")),
                hint(f"{fighter.drama} to spend. {drama}"),
            ),
            class_="f-parts",
        ),
        _part("Notes", tag("p", "\n".join(filter(None, notes)), class_="f-notes")),
        class_="f-character",
        aria_label=fighter.name,
    )


def _portrait(fighter: Fighter, rules: Rules) -> Html | None:
    """Draw the portrait of the cast member who has this fighter's name, if there is one."""
    paths = (each.portrait for each in cast(rules).values() if each.fighter.name == fighter.name)
    return portrait(next(paths, ""), fighter.name)


def _part(title: str, *children: Child) -> Html:
    return tag("div", heading(title), children, class_="f-sheet-part")


def _gear(fighter: Fighter, rules: Rules) -> Iterable[Html]:
    for key in fighter.weapons:
        weapon = find_weapon(key, rules)
        dice = words.count(max(0, weapon.dice + fighter.damage_dice), "damage die", "damage dice")
        yield tag("li", tag("b", f"{weapon.name}."), f" {dice}.")
    armor, has = find_armor(fighter.armor, rules), rank_benefits(fighter.rank, 0, rules)
    facts = [f"Wounded on {armor.wound_on}+"]
    facts += [f"{signed(has.wound_number)} for rank"] if has.wound_number else []
    facts += [f"stops {words.count(armor.reduction, 'wound')}"] if armor.reduction else []
    facts += ["loses ties"] if armor.heavy and rules.minion.heavy_armor_loses_ties else []
    facts += [f"{words.dice(lost)} off a Dodge"] if (lost := dodge_penalty(fighter.armor, rules)) else []
    yield tag("li", tag("b", f"{armor.name}."), f" {', '.join(facts)}.")
    if harder := has.hit_difficulty:
        by_successes = rules.minion.hit_difficulty == "successes"
        need = (
            words.count(harder, "more success", "more successes")
            if by_successes
            else f"a face {harder} higher"
        )
        yield tag("li", tag("b", "Hard to hit."), f" Attackers need {need}.")


class CharacterSheets(Panel):
    """Sheets for the reader's own characters, the builder's roster, a ready scene, or `characters`."""

    title = "Sheets for the players"
    shared_keys = (LIBRARY_KEY, BUILDER_KEY)
    storage_key = "sheets"
    can_link = False

    def __init__(self, characters: Iterable[Fighter] = (), **options: Any) -> None:
        self._given = list(characters)
        super().__init__(**options)

    def controls(self) -> list[Control]:
        sources = {"given": "These characters"} if self._given else {}
        sources |= {"mine": "Your characters", "builder": "The builder's roster"}
        sources |= {"ready": f"The crew of {self._ready().title}"}
        sources |= {key: scene.title for key, scene in scenes(self.rules).items()}
        try:
            sides = {side: side for side in sides_of(self._everyone())}
        except WitlessError:
            sides = {}
        whole = (
            {"": "The players' side", EVERY_SIDE: "Every side"} if self._has_foes() else {"": "Every side"}
        )
        return [
            Choice("source", "Sheets for", "given" if self._given else "mine", sources),
            Choice("side", "Side", "", whole | sides),
        ]

    def changed(self, name: str | None) -> None:
        if name == "source":
            self.assign({"side": ""})

    def _has_foes(self) -> bool:
        """Say whether the source is a whole roster, whose foes' sheets are not for the players."""
        return self.values.get("source", "mine") not in ("mine", "given", "ready")

    def _ready(self) -> Evening:
        return find_evening(READY_EVENING, self.rules)

    def _everyone(self) -> Sequence[Fighter]:
        source = self.values.get("source", "")
        if source == "mine":
            return library_of(self.shared)
        if source == "ready":
            return self._ready().crew
        if source == "builder":
            return builders_rows(self.shared.get(BUILDER_KEY), self.rules)
        return scenes(self.rules)[source].roster.fighters if source in scenes(self.rules) else self._given

    def view(self) -> Child:
        try:
            everyone, side = self._everyone(), self.values["side"]
            if not side and self._has_foes() and len(sides_of(everyone)) > 1:
                side = players_side(everyone)
                if side is None:
                    return notice("That roster does not say which side is the players'. Choose a side.")
            chosen = [each for each in everyone if side in ("", EVERY_SIDE) or is_on(each, side)]
            examples = not chosen
            chosen = chosen or list(self._ready().crew)
            sheets = [character_sheet(each, self.rules) for each in chosen for _ in range(each.count)]
        except WitlessError as error:
            return notice(str(error), tone="warn")
        instead = notice("There is nobody there yet, so here is the book's own crew.") if examples else None
        return instead, tag("div", sheets, class_="f-characters")
