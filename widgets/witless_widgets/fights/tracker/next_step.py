"""The foot of the tracker, which stays under the thumb: what just happened, and the one thing to do next."""

from collections.abc import Sequence

from witless import WitlessError
from witless.minion import attack_odds, words
from witless.minion.attack import attack_terms
from witless.minion.dice import SIDES, MissingRollError
from witless.minion.fights import AttackOptions, Tracker
from witless.minion.fights.tracker.outcomes import OVER
from witless.minion.fights.tracker.rolls import TEST, TITLES
from witless.minion.wounds import check_needs
from witless_widgets.kit import Child, Html, Text, button, fold, form, percent, tag


def dock_view(tracker: Tracker, target: str | None, options: AttackOptions, keyed: Sequence[int]) -> Html:
    history, waiting = tracker.history, tracker.waiting
    fight = tracker.fight
    undo, redo = (
        button(word, word.lower(), disabled=not step, title=step and f"{word} {step}")
        for word, step in (("Undo", history.to_undo), ("Redo", history.to_redo))
    )
    if waiting:
        third = button("Roll for me", "roll_for_me")
        middle: Child = _dice_entry(tracker, waiting, keyed)
    else:
        third = button("End turn", "next_turn", disabled=fight.test_due or not fight.sides_in)
        told = tag("p", latest(tracker), class_="f-latest")
        middle = told, _drama_offers(tracker), _next_step(tracker, target, options)
    return tag("div", middle, tag("div", undo, redo, third, class_="f-keys"), class_="f-dock")


def latest(tracker: Tracker) -> str:
    """What the last step that was logged had to say."""
    log = tracker.log
    told = log[-2:] if log[-1].text.startswith(OVER) else log[-1:]
    return " ".join(entry.text for entry in told)


def prompt(tracker: Tracker, waiting: MissingRollError) -> str:
    roll = tracker.roll
    assert roll
    what = TITLES[roll.kind].lower() if waiting.name == TEST else waiting.name
    whose = roll.subject if waiting.name in (TEST, "defense") else roll.actor
    return f"{whose}, {what}: roll {words.dice(waiting.dice)}"


def _drama_offers(tracker: Tracker) -> Html | None:
    """Folded away, so that the large button does not move from under the thumb."""
    extra = f"+{words.dice(tracker.rules.minion.drama_dice)}"
    offers = [
        tag(
            "div",
            tag("span", f"{owner}'s {roll}"),
            button("Reroll", "spend_drama", roll, "reroll", aria_label=f"Reroll the {roll}"),
            button(extra, "spend_drama", roll, "add-dice", aria_label=f"{extra} on the {roll}"),
            class_="f-drama",
        )
        for roll, owner in tracker.drama_choices.items()
    ]
    return fold("Drama", offers, key=len(tracker.log)) if offers else None


def _main(label: str, detail: str, action: str, *arguments: object, disabled: bool = False) -> Html:
    text = tag("span", label), tag("small", detail)
    return button(text, action, *arguments, primary=True, class_="f-main", data_focus=True, disabled=disabled)


def _next_step(tracker: Tracker, target: str | None, options: AttackOptions) -> Html:
    fight = tracker.fight
    actor = fight.current
    if target is None:
        return _main("New fight", "This one stays open until the next starts", "set_up")
    if fight.test_due:
        needs = words.successes(check_needs("stay-awake", actor.left, tracker.rules))
        detail = f"{actor.name}: {words.dice(actor.stats.physique)}, needing {needs}"
        return _main("Test to stay awake", detail, "check", "stay-awake", actor.name)
    if not fight.actions_left:
        following = fight.order[fight.turn + 1 :] + fight.order
        name = next((each.name for each in following if each.status == "in"), "nobody")
        return _main("Next turn", name, "next_turn")
    try:
        attack = tracker.planned(target, options)
        terms = attack_terms(attack, tracker.rules)
    except WitlessError as error:
        return _main(f"Attack {target}", str(error), "attack", disabled=True)
    defense = "no defense" if terms.defense_dice is None else terms.defense_dice
    hit = percent(attack_odds(attack, tracker.rules).hit, 0)
    attacker = options.device or options.by or actor.name
    detail = f"{attacker}: {words.dice(terms.attack_dice)} against {defense}, hits {hit}"
    return _main(f"Attack {target}", detail, "attack")


def _dice_entry(tracker: Tracker, waiting: MissingRollError, keyed: Sequence[int]) -> Child:
    typed = " ".join(map(str, keyed))
    box = Text("faces", prompt(tracker, waiting), "", placeholder="10 7 3")
    key = f"{tracker.history.at} {waiting.name}"
    faces = (button(face, "key", face, aria_label=f"A die showing {face}") for face in range(1, SIDES + 1))
    rub = button("⌫", "rub_out", aria_label="Take back the last die", disabled=not keyed)
    return (
        tag("div", form("give", box.in_form(typed), submit="Enter", key=key), data_focus=True),
        tag("div", faces, rub, class_="f-pad", data_arrows=True),
    )
