"""The sheet that opens under a fighter in the tracker. It offers only what makes sense for them now."""

from dataclasses import replace

from witless.limits import MAX_DICE
from witless.minion.abilities import ability_name, condition_text
from witless.minion.fights import Tracker
from witless.minion.fights.combatant import Combatant
from witless.minion.fights.tracker.rolls import TITLES, RollKind
from witless.minion.fights.tracker.tracker import MAX_WOUNDS_AT_ONCE
from witless.minion.schema import MAX_DRAMA
from witless_widgets.fights.cards import stat_line
from witless_widgets.fights.character_form import ability_list
from witless_widgets.kit import Child, Choice, Html, Number, Text, button, fold, form, hint, row, tag

AMOUNT = Number("amount", "Wounds", 1, 1, MAX_WOUNDS_AT_ONCE)
DRAMA = Number("drama", "Drama points", 0, 0, MAX_DRAMA)
MEDIC = Number("medic", "Medic's dice", 0, 0, MAX_DICE)

_ON_REQUEST: tuple[RollKind, ...] = ("care", "strain", "death")


def sheet_view(tracker: Tracker, fighter: Combatant, amount: int) -> Html:
    rules, name = tracker.rules, fighter.name
    stats = replace(fighter.stats, gambits=fighter.gambits, wounds_taken=0, abilities=(), powers_off=())
    conditions = (rules.minion.conditions[key] for key, _ in fighter.conditions)
    about: Child = (
        hint(stat_line(stats, rules, every_pool=True)),
        ability_list(fighter.stats, rules),
        (hint(f"{each.name}: {condition_text(each)}") for each in conditions),
        hint(stats.notes) if stats.notes else None,
    )
    if fighter.status == "dead":
        return tag("div", about, class_="f-sheet")
    harm = tag(
        "div",
        AMOUNT.bound(amount, "set_amount"),
        button("Wound", "wound", name, disabled=fighter.status == "escaped"),
        button("Heal", "heal", name, "amount", disabled=not fighter.damage),
        class_="f-amount",
    )
    choices = row(_choices(tracker, fighter))
    return tag(
        "div", about, harm, choices, _waking(tracker, fighter), _more(tracker, fighter), class_="f-sheet"
    )


def _choices(tracker: Tracker, fighter: Combatant) -> list[Child]:
    rules, fight, name = tracker.rules, tracker.fight, fighter.name
    easy, here = fighter.health.easy_wounds(rules), fighter.status != "escaped"
    lowers = fighter.rank_after_gambit(rules) is not None
    can_run = fighter is fight.current and fight.actions_left > 0 and not fight.ending
    return [
        can_run and button("Run away", "prepare_to_run"),
        here
        and lowers
        and button("Gambit: a rank lower" if fighter.powers(rules) else "Play a gambit", "gambit", name),
        here
        and [
            button(f"Gambit: no {ability_name(key, rules)}", "gambit", name, key)
            for key in fighter.powers(rules)
        ],
        easy > 0 and button(f"Rest: heal {easy}", "heal", name, "rest"),
        fighter.damage > 0 and fighter.drama > 0 and button("Drama point: heal", "heal", name, "drama"),
        [
            button(TITLES[kind], "check", kind, name)
            for kind in _ON_REQUEST
            if not tracker.why_no_check(kind, fighter)
        ],
        [button(f"End “{effect}”", "end_effect", name, effect) for effect in fighter.effects],
        fighter.status == "in" and button("Take out of the fight", "take_out", name),
        not here and button("Come back", "come_back", name),
    ]


def _for(fighter: Combatant) -> Html:
    return tag("input", type="hidden", name="name", value=fighter.name)


def _waking(tracker: Tracker, fighter: Combatant) -> Html | None:
    if fighter.status != "out":
        return None
    if refusal := tracker.why_no_check("wake", fighter):
        return hint(refusal)
    return form("try_waking", MEDIC.in_form(fighter.stats.physique), _for(fighter), submit="Try to wake")


def _more(tracker: Tracker, fighter: Combatant) -> Html:
    conditions = tracker.rules.minion.conditions.names()
    adding = Choice("condition", "Add a condition", "", {"": "Pick one"} | conditions)
    what = Text("what", "Spend a drama point on", "", placeholder="a door left unlocked")
    key = f"{fighter.name} {fighter.drama}"
    return fold(
        "Drama points and conditions",
        tag(
            "div",
            DRAMA.bound(fighter.drama, "set_drama", fighter.name),
            adding.bound("", "add_effect", fighter.name) if fighter.status == "in" else None,
            class_="w-controls",
        ),
        form("buy", what.in_form(), _for(fighter), submit="Spend it", key=key) if fighter.drama else None,
        key="more",
    )
