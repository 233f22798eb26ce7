"""Witless Minion's part of "Invent a rule": the menus, the gallery, and a rule's effect on the odds."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, replace
from functools import partial
from typing import Any, ClassVar

from witless import Rules
from witless.compare.changes import Change, change_between, estimate_rate
from witless.jobs import reporting
from witless.minion import attack_odds, pool_odds, words
from witless.minion.attack import RIFLE_SHOT
from witless.minion.dice import SIDES
from witless.minion.distribution import Distribution
from witless.minion.invented.examples import example_attack
from witless.minion.invented.faces import FACE_KEYS
from witless.minion.invented.facts import facts_for
from witless.minion.invented.records import ATTACK_EVENTS, MAX_EXPLODE_LIMIT, ROLL_KINDS
from witless.minion.invented.sentences import CHANGE_NAMES, EVENT_WORDS
from witless.rules.conditions import Facts
from witless_widgets.kit import Choice, Control, Html, Number, Panel, Toggle, bar, chart, hint, stats
from witless_widgets.minion.pool import PoolRoller
from witless_widgets.minion.roller import AttackRoller
from witless_widgets.minion.several import Several
from witless_widgets.workshop.effects import change_stat, in_brief
from witless_widgets.workshop.rule_forms import (
    NAME,
    WORDING,
    Draft,
    Entry,
    Inventing,
    Preview,
    RuleForm,
    Trial,
)

_FACES = {str(face): str(face) for face in range(1, SIDES + 1)}
_TICKED = Toggle("ticked", "Only when the GM ticks it", True)
_TEST_DICE, _TEST_NEEDS = 6, 2
_FIGHTS = 400


class DiceForm(RuleForm):
    label = "Change how dice roll"
    table = "minion.dice"
    blank: ClassVar[Entry] = {"rolls": ["attack"], "reroll": [1]}

    def controls(self, rules: Rules, entry: Entry) -> Sequence[Control]:
        return [
            NAME,
            Several("rolls", "On these rolls", (), {roll: roll.capitalize() for roll in ROLL_KINDS}),
            Several("reroll", "Faces rolled again", (), _FACES),
            Several("explode", "Faces that add a die", (), _FACES),
            Several("cancel", "Faces that cancel a success", (), _FACES),
        ]

    def extras(self, rules: Rules, entry: Entry) -> Sequence[Control]:
        limit = Number("explode_limit", "Most dice that one die adds", 1, 1, MAX_EXPLODE_LIMIT)
        return [limit] * bool(entry["explode"]) + [_TICKED, WORDING]

    def facts(self, rules: Rules, entry: Entry) -> Facts:
        return facts_for("attack", rules.minion)

    def changes(self, rules: Rules, entry: Entry) -> dict[str, Any]:
        faces = {name: sorted(map(int, entry[name])) or None for name in FACE_KEYS}
        return {self.key(entry): {**entry, **faces}}


class ModifierForm(RuleForm):
    label = "Add a bonus or a penalty"
    table = "minion.modifiers"
    blank: ClassVar[Entry] = {"change": "attack_dice", "by": 1}

    def controls(self, rules: Rules, entry: Entry) -> Sequence[Control]:
        return [
            NAME,
            Choice("change", "It changes", "attack_dice", CHANGE_NAMES),
            Number("by", "By", 1, -99, 99),
        ]

    def extras(self, rules: Rules, entry: Entry) -> Sequence[Control]:
        return [_TICKED] * (entry["change"] != "test_dice") + [WORDING]

    def facts(self, rules: Rules, entry: Entry) -> Facts:
        return facts_for("test" if entry["change"] == "test_dice" else "attack", rules.minion)


class TriggerForm(RuleForm):
    label = "Make something follow an event"
    table = "minion.triggers"
    blank: ClassVar[Entry] = {"on": "hit", "drama": 1}

    def controls(self, rules: Rules, entry: Entry) -> Sequence[Control]:
        return [
            NAME,
            Choice("on", "When", "hit", {key: text.capitalize() for key, text in EVENT_WORDS.items()}),
        ]

    def extras(self, rules: Rules, entry: Entry) -> Sequence[Control]:
        conditions = rules.minion.conditions.names()
        first = next(iter(conditions))
        on_the_foe: list[Control] = [
            Number("damage", "Wounds that the foe takes", 1, 1, 20),
            Choice("inflicts", "The foe becomes", first, conditions),
            _TICKED,
        ]
        return [
            Number("drama", "Drama points gained", 1, 1, 20),
            Number("heal", "Wounds healed", 1, 1, 20),
            Number("cost", "Wounds that the fighter takes", 1, 1, 20),
            Choice("gains", "The fighter becomes", first, conditions),
            *on_the_foe * (entry["on"] in ATTACK_EVENTS),
            Number("times", "Most times in a scene", 1, 1, 99),
            WORDING,
        ]

    def facts(self, rules: Rules, entry: Entry) -> Facts:
        return facts_for(entry["on"], rules.minion)


def _modifier(name: str, change: str, by: int, *when: str, **more: object) -> Draft:
    return Draft("modifier", {"name": name, "change": change, "by": by, "when": when, **more})


GALLERY = {
    "exploding-tens": Draft("dice", {"name": "Exploding Tens", "rolls": ROLL_KINDS, "explode": [SIDES]}),
    "ones-cancel": Draft("dice", {"name": "Ones Cancel", "rolls": ["attack", "defense"], "cancel": [1]}),
    "steady-aim": Draft(
        "dice",
        {
            "name": "Steady Aim",
            "rolls": ["attack"],
            "reroll": [1],
            "when": ["attacker.has.marksman", "weapon.ranged"],
        },
    ),
    "desperate": _modifier("Desperate", "attack_dice", 2, "attacker.wounds_left <= 3"),
    "glancing-shot": _modifier("Glancing Shot", "damage_dice", -1, "weapon.ranged", "armor.heavy"),
    "weak-spot": _modifier("Weak Spot", "reduction", -20, "target.unaware"),
    "on-fire": _modifier("On Fire", "defense_number", 1, ticked=True),
    "first-rush": _modifier("First Rush", "attack_dice", 1, "round == 1", "attacker.rank == 1"),
    "spotlight": Draft("trigger", {"name": "Spotlight", "on": "knocked-out-foe", "drama": 1}),
    "body-blow": Draft(
        "trigger", {"name": "Body Blow", "on": "hit", "inflicts": "winded", "when": ["hit.wounds >= 5"]}
    ),
}


def _bars(title: str, counted: str, before: Distribution, after: Distribution) -> Html:
    both = before.floats(), after.floats()
    # The tail of a pool is long, and too flat to see.
    counts = range(1 + max(count for each in both for count, chance in enumerate(each) if chance >= 0.002))
    series = (
        bar(name, counts, [odds.get(count, 0) for count in counts])
        for name, odds in (("Without", before), ("With the rule", after))
    )
    return chart(
        title, *series, x=counted, as_percent=True, layout={"xaxis": {"zeroline": False}}, height=230
    )


def _is_about_tests(trial: Trial) -> bool:
    entry = trial.draft.entry
    return entry.get("change") == "test_dice" or entry.get("rolls") == ("test",)


def _on_a_test(trial: Trial) -> Preview:
    extra = trial.draft.entry.get("by", 0)
    before, after = pool_odds(_TEST_DICE, trial.before), pool_odds(max(0, _TEST_DICE + extra), trial.after)
    passing = Change(float(before.at_least(_TEST_NEEDS)), float(after.at_least(_TEST_NEEDS)))
    mean = Change(float(before.mean), float(after.mean), is_chance=False)
    return Preview(
        f"A test passes {in_brief(passing)}.",
        (
            stats(change_stat("Chance to pass", passing), change_stat("Average successes", mean)),
            _bars("Successes on one test", "Successes", before, after),
            hint(f"Exact, for {words.dice(_TEST_DICE)} that need {words.successes(_TEST_NEEDS)}."),
        ),
    )


def _on_an_attack(trial: Trial) -> Preview:
    attack = example_attack(trial.after, trial.key) or RIFLE_SHOT
    before = attack_odds(replace(attack, circumstances=()), trial.before)
    after, game = attack_odds(attack, trial.after), trial.after.minion
    hit = Change(float(before.hit), float(after.hit))
    wounds = Change(float(before.wounds.mean), float(after.wounds.mean), is_chance=False)
    defense = "an unaware target" if attack.defense is None else attack.defense
    gear = f"{game.weapons[attack.weapon].name} on {game.armor[attack.armor].name}".lower()
    return Preview(
        f"Hits {in_brief(hit)}. Wounds\N{NO-BREAK SPACE}{in_brief(wounds)}.",
        (
            stats(change_stat("Chance to hit", hit), change_stat("Average wounds", wounds)),
            _bars("Wounds from one attack", "Wounds", before.wounds, after.wounds),
            hint(f"Exact, where the rule applies: {attack.dice} dice against {defense}, {gear}."),
        ),
    )


def _on_a_fight(trial: Trial) -> Iterator[Preview | None]:
    # Only a trigger needs the code of whole fights, which the browser fetches when it is imported.
    from witless.minion.fights import scenes
    from witless.minion.fights.odds.encounter import Method

    scene, found = next(iter(scenes(trial.before).values())), []
    for rules in trial.before, trial.after:
        job = Method(trials=_FIGHTS).odds(scene.roster, rules, rounds=False)
        found.append((yield from reporting(job, lambda _: None)))
    side = scene.crew
    before, after = (estimate_rate(odds.wins[side], odds.trials) for odds in found)
    wins, why = change_between(before, after, among=1), found[1].why_simulated
    how = f"Simulated {_FIGHTS} times, because {why}." if why else "Exact."
    drama = " The odds spend no drama points." * ("drama" in trial.draft.entry)
    ticked = " They tick no circumstance." * bool(trial.draft.entry.get("ticked"))
    yield Preview(
        f"In a fight, {side} win {in_brief(wins)}.",
        (
            stats(change_stat(f"Chance that {side} win", wins)),
            hint(f"The scene “{scene.title}”. {how}{drama}{ticked}"),
        ),
    )


def preview(trial: Trial) -> Iterator[Preview | None]:
    """Measure a rule on what it touches: a whole fight, a test, or one attack."""
    if trial.draft.form == "trigger":
        yield from _on_a_fight(trial)
    else:
        yield _on_a_test(trial) if _is_about_tests(trial) else _on_an_attack(trial)


def _tracker(rules: Rules) -> Panel:
    # The browser fetches the tracker's code when it is imported, and most rules never need it.
    from witless_widgets.fights.tracker.panel import FightTracker

    return FightTracker(rules=rules)


def try_out(trial: Trial) -> tuple[str, Callable[[], Panel]]:
    """Choose the widget in which a rule shows: a pool of dice, the roller, or the fight tracker."""
    entry, rules = trial.draft.entry, trial.after
    if entry.get("rolls") == ("test",):
        return "Try a roll", partial(PoolRoller, rules=rules)
    if _is_about_tests(trial) or entry.get("on", "hit") not in ATTACK_EVENTS:
        return "Try a fight", partial(_tracker, rules)

    def roller() -> Panel:
        attack, usual = asdict(example_attack(rules, trial.key) or RIFLE_SHOT), asdict(RIFLE_SHOT)
        return AttackRoller(
            rules=rules, **{name: value for name, value in attack.items() if value != usual[name]}
        )

    return "Try a roll", roller


INVENTING = Inventing(
    forms={"dice": DiceForm(), "modifier": ModifierForm(), "trigger": TriggerForm()},
    gallery=GALLERY,
    preview=preview,
    try_out=try_out,
)
