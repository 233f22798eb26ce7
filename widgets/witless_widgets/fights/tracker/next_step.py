"""Draws the dock, a sticky bar at the foot of the tracker, with the last result and the next action."""

from witless import WitlessError
from witless.minion import attack_odds, words
from witless.minion.attack import attack_terms
from witless.minion.dice import SIDES, MissingRollError
from witless.minion.fights import Tracker
from witless.minion.fights.tracker.outcomes import OVER
from witless.minion.odds import opposed_chance
from witless.minion.wounds import check_needs
from witless_widgets.fights.tracker.picks import PreparedAttack, Run, dice_key
from witless_widgets.kit import Child, Html, Text, button, fold, form, percent, tag


def dock_view(tracker: Tracker, prepared: Run | PreparedAttack, keyed: str) -> Html:
    history, waiting, fight = tracker.history, tracker.waiting, tracker.fight
    undo, redo = (
        button(word, word.lower(), disabled=not step, title=step and f"{word} {step}")
        for word, step in (("Undo", history.to_undo), ("Redo", history.to_redo))
    )
    if waiting:
        told, step = _dice_box(tracker, waiting, keyed), _keypad(keyed, dice_key(tracker))
    else:
        told, step = tag("p", latest(tracker), class_="f-latest"), _next_step(tracker, prepared)
    # Each has a place of its own, so that one never turns into the other under the finger.
    roll = button("Roll the rest" if keyed.strip() else "Roll for me", "roll_for_me", disabled=not waiting)
    end = button("End turn", "next_turn", disabled=bool(waiting) or fight.test_due or not fight.sides_in)
    keys = tag("div", undo, redo, roll if tracker.real_dice or waiting else None, end, class_="f-keys")
    return tag("div", told, _drama_offers(tracker), step, keys, class_="f-dock")


def latest(tracker: Tracker) -> str:
    """Return the latest line of the log, and the one before it if that line ends the fight."""
    log = tracker.log
    told = log[-2:] if log[-1].text.startswith(OVER) else log[-1:]
    return " ".join(entry.text for entry in told)


def prompt(tracker: Tracker, waiting: MissingRollError) -> str:
    roll = tracker.roll
    assert roll
    whose = roll.owner(waiting.name) or ("The medic" if roll.kind == "wake" else "The GM")
    dice = words.dice(waiting.dice)
    if waiting.why:
        dice = f"{dice}, {waiting.why}"
    elif lying := roll.faces.get(waiting.name):
        dice = f"{words.count(waiting.dice, 'more die', 'more dice')}, to go with {' '.join(map(str, lying))}"
    return f"{whose}, {roll.label(waiting.name)}: roll {dice}"


def _drama_offers(tracker: Tracker) -> Child:
    """Draw the drama buttons in a fold, so that the large button does not move under the thumb."""
    roll, extra = tracker.roll, f"+{words.dice(tracker.rules.minion.drama_dice)}"
    if not roll or not tracker.drama_choices:
        return None
    offers = (
        tag(
            "div",
            tag("span", whose),
            button("Reroll", "spend_drama", name, "reroll", aria_label=f"Reroll {whose}"),
            button(extra, "spend_drama", name, "add-dice", aria_label=f"{extra} on {whose}"),
            class_="f-drama",
        )
        for name, owner in tracker.drama_choices.items()
        for whose in [f"{owner}'s {roll.label(name)}"]
    )
    return fold("Drama", offers, key=tracker.history.at)


def _main(label: str, detail: str, action: str, *arguments: object, disabled: bool = False) -> Html:
    text = tag("span", label), tag("small", detail)
    return button(text, action, *arguments, primary=True, class_="f-main", data_focus=True, disabled=disabled)


def _next_step(tracker: Tracker, prepared: Run | PreparedAttack) -> Html:
    fight, actor = tracker.fight, tracker.fight.current
    if isinstance(prepared, PreparedAttack) and not prepared.targets:
        return _after_the_fight(tracker)
    if fight.test_due:
        needs = words.successes(check_needs("stay-awake", actor.left, tracker.rules))
        detail = f"{actor.name}: {words.dice(actor.physique(tracker.rules))}, needing {needs}"
        return _main("Test to stay awake", detail, "check", "stay-awake", actor.name)
    if not fight.actions_left:
        return _main("Next turn", fight.next_up.name if fight.next_up else "nobody", "next_turn")
    try:
        return _running(tracker, prepared) if isinstance(prepared, Run) else _attacking(tracker, prepared)
    except WitlessError as error:
        return _main("This cannot be rolled", str(error), "attack", disabled=True)


def _after_the_fight(tracker: Tracker) -> Html:
    crew_goes_on = any(each.side == tracker.crew and not each.beaten for each in tracker.fight.fighters)
    if planned := tracker.planned_next:
        return _main("Next scene", planned.title, "end_scene")
    if crew_goes_on and not tracker.plan:
        return _main("Next scene", "Rest, and bring in the next foes", "end_scene")
    return _main("New fight", "This one stays open until the next starts", "set_up")


def _running(tracker: Tracker, run: Run) -> Html:
    runner, rules = tracker.fight.current, tracker.rules
    if run.chaser is None:
        return _main("Run away", f"{runner.name}: nobody gives chase", "run")
    dice, against = runner.running_dice(rules), run.chaser.running_dice(rules)
    chance = percent(opposed_chance(dice, against, rules), 0)
    detail = f"{runner.name}: {words.dice(dice)} against {against}, gets away {chance}"
    return _main(f"Run from {run.chaser.name}", detail, "run")


def _attacking(tracker: Tracker, prepared: PreparedAttack) -> Html:
    targets, options, _ = prepared
    attacks = [tracker.planned(target, options) for target in targets]
    terms = attack_terms(attacks[0], tracker.rules)
    opening = f"{options.device or options.by or tracker.fight.current.name}: {words.dice(terms.attack_dice)}"
    if len(targets) > 1:
        return _main(f"Attack {len(targets)} targets", f"{opening}. Press fighters to change them", "attack")
    defense = "no defense" if terms.defense_dice is None else terms.defense_dice
    detail = f"{opening} against {defense}, hits {percent(attack_odds(attacks[0], tracker.rules).hit, 0)}"
    return _main(f"Attack {targets[0]}", detail + (". Press more targets" if options.blast else ""), "attack")


def _dice_box(tracker: Tracker, waiting: MissingRollError, keyed: str) -> Html:
    # A phone's own keyboard would cover the keypad.
    box = Text("faces", prompt(tracker, waiting), "", placeholder="10 7 3", keyboard="none")
    key = dice_key(tracker)
    entry = form("give", box.bound(keyed, "type_dice", key), submit="Enter", key=key)
    return tag("div", entry, class_="f-dice-box", data_focus=True)


def _keypad(keyed: str, key: str) -> Html:
    faces = (
        button(face, "key", face, key, aria_label=f"A die showing {face}", repeats=True)
        for face in range(1, SIDES + 1)
    )
    rub = button("⌫", "delete_die", aria_label="Take back the last die", disabled=not keyed, repeats=True)
    return tag("div", faces, rub, class_="f-pad", data_arrows=True)
