"""The menus from which a reader builds a rule: its values, its optional effects and its conditions."""

from typing import Any

from witless import Rules
from witless.rules.conditions import MAX_CONDITIONS, OPERATOR_WORDS, Condition, Fact, Facts
from witless.words import capitalized
from witless_widgets.kit import Child, Choice, Control, Html, Number, button, heading, tag
from witless_widgets.workshop.rule_forms import Entry, RuleForm


def first_condition(fact: Fact) -> str:
    """Return the condition that a newly chosen fact starts with."""
    if fact.kind == "switch":
        return fact.name
    if fact.kind == "id":
        return f"{fact.name} == {next(iter(fact.choices))}"
    # A tenth of the way up is a usual threshold: the last few wounds, or the first rounds.
    low = max(fact.low, 0)
    return f"{fact.name} <= {low + max(1, min(10, (fact.high - low) // 10))}"


def condition_controls(fact: Fact, condition: Condition) -> list[Control]:
    """Return the controls that edit a condition, each with the present value as its default."""
    if fact.kind == "switch":
        clauses = {True: capitalized(fact.words), False: capitalized(fact.negated)}
        return [Choice("value", "Condition", condition.value, clauses)]
    label = capitalized(fact.words.replace("{}", "…"))
    if fact.kind == "id":
        comparison = Choice("op", label, condition.op, {"==": "is", "!=": "is not"})
        return [comparison, Choice("value", "Which", str(condition.value), fact.choices)]
    amount = Number("value", "Number", condition.value, fact.low, fact.high)
    return [Choice("op", label, condition.op, OPERATOR_WORDS), amount]


def fact_menu(facts: Facts) -> Choice:
    """Return the menu that adds a condition. It groups facts by the first parts of their names."""
    groups = {name: name.rpartition(".")[0] or name for name in facts}
    sizes = list(groups.values())
    titles = {
        name: capitalized(group.replace("self", "fighter").replace(".", " ").replace("_", " "))
        if sizes.count(group) > 1
        else "Other"
        for name, group in groups.items()
    }
    labels = {name: capitalized(fact.words.replace("{}", "…")) for name, fact in facts.items()}
    return Choice("fact", "Add a condition", "", {"": "Add a condition…"} | labels, groups=titles)


def _removable(controls: Child, label: str, *call: Any, key: object) -> Html:
    remove = button("×", *call, class_="w-quiet k-remove", aria_label=f"Remove: {label}")
    return tag("div", tag("div", controls, class_="k-part"), remove, class_="k-removable", data_key=key)


def _conditions(facts: Facts, when: list[str]) -> Child:
    def line(index: int, condition: Condition) -> Html:
        fact = facts.get(condition.fact)
        controls: Child = tag("code", condition)
        if fact and not fact.fault(condition):
            edited = condition_controls(fact, condition)
            controls = [each.bound(each.default, "edit_condition", index, each.name) for each in edited]
        drawn = _removable(controls, condition, "remove_condition", index, key=condition.fact)
        return tag("div", drawn, class_="k-condition", data_key=index)

    adding = fact_menu(facts).bound("", "add_condition") if len(when) < MAX_CONDITIONS else None
    return (
        heading("Only when" if when else "Always, unless you add a condition"),
        [line(index, Condition(text)) for index, text in enumerate(when)],
        tag("div", adding, class_="k-adder"),
    )


def form_view(form: RuleForm, rules: Rules, entry: Entry) -> Child:
    """Draw the menus for a valid entry. They call the actions of `InventRule`."""
    controls = (each.bound(entry[each.name], "edit", each.name) for each in form.controls(rules, entry))
    extras, facts = form.extras(rules, entry), form.facts(rules, entry)
    chosen = [
        _removable(
            each.bound(entry[each.name], "edit", each.name), each.label, "remove", each.name, key=each.name
        )
        for each in extras
        if each.name in entry
    ]
    others = {each.name: each.label for each in extras if each.name not in entry}
    adding = Choice("extra", "Add to the rule", "", {"": "Add to the rule…"} | others)
    return (
        tag("div", controls, class_="w-controls k-fields"),
        chosen,
        tag("div", adding.bound("", "add"), class_="k-adder") if others else None,
        None if facts is None else _conditions(facts, entry["when"]),
    )
