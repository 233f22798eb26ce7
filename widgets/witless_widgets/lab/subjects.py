"""What a designer can edit in the arena: subjects, such as one fighter, and the values that each has."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any

from witless import Rules, WitlessError
from witless.arena.names import fighter_names
from witless.rules import Setting
from witless.rules.schema import fields_of, plain
from witless_widgets.kit import Choice, Control
from witless_widgets.workshop.settings import setting_control, spoken, value_of

SWITCHES = "switches"
KINDS = {
    "fighters": "Fighter",
    SWITCHES: "Switch",
    "weapons": "Weapon",
    "armor": "Armor",
    "abilities": "Ability",
    "constants": "Constant ability",
    "statuses": "Status",
    "modifiers": "Modifier",
    "triggers": "Trigger",
    "actions": "Action",
    "squares": "Square",
}
_SLOTS = "First", "Second", "Third", "Fourth"
LAB_KEY = "balance-lab"


def subject_controls(rules: Rules, values: Mapping[str, Any]) -> list[Control]:
    """Make the two menus that choose what to edit: a kind of thing, and which one."""
    offered = {key: name for key, name in KINDS.items() if key == SWITCHES or names_in(rules, key)}
    kind = values["kind"] if values.get("kind") in offered else "fighters"
    if kind == SWITCHES:
        names = {key.removeprefix("arena."): setting.note.title for key, setting in _switches(rules).items()}
    else:
        names = names_in(rules, kind)
    default = "margin_adds_damage" if kind == SWITCHES else next(iter(names))
    kinds = {key: f"{'An' if name[0] == 'A' else 'A'} {name.lower()}" for key, name in offered.items()}
    return [Choice("kind", "Edit", "fighters", kinds), Choice("entry", KINDS[kind], default, names)]


def names_in(rules: Rules, table: str) -> dict[str, str]:
    """Return what each entry of one of the arena's tables is called, by its id."""
    if table == "fighters":
        return fighter_names(rules)
    return {key: entry.name for key, entry in getattr(rules.arena, table).items()}


@lru_cache(maxsize=8)
def _switches(rules: Rules) -> dict[str, Setting]:
    return {s.key: s for s in rules.settings() if s.key.startswith("arena.") and s.key.count(".") == 1}


@lru_cache(maxsize=16)
def settings_of(rules: Rules, kind: str, entry: str) -> list[Setting]:
    """List the subject's values that bear on a duel. A fighter's weapons count as one value each."""
    if kind == SWITCHES:
        return [rules.setting(f"arena.{entry}")]
    subject, keys = rules.value(f"arena.{kind}.{entry}"), []
    for name, shape in fields_of(subject.__class__).items():
        if name == "weapons":
            keys += [f"{name}.{place}" for place, _ in enumerate(subject.weapons, 1)]
        elif name != "mark" and shape.kind != "list" and (shape.kind != "text" or shape.ref):
            keys.append(name)
    keys += subject.combos if kind == "fighters" else ()
    return [rules.setting(f"arena.{kind}.{entry}.{key}") for key in keys]


def is_copy(edit: object) -> bool:
    """Say whether an edit's value is a whole new entry: a copy of some gear that a tuning made."""
    return isinstance(edit, dict)


def with_copies(rules: Rules, edits: Mapping[str, Any]) -> Rules:
    """Return the rules with those new entries, as they were before any edit to them."""
    copies = {key: value for key, value in edits.items() if is_copy(value)}
    for key in copies:
        table, _, entry = key.removeprefix("arena.").partition(".")
        if (
            table not in KINDS.keys() - {SWITCHES, "fighters"}
            or "." in entry
            or entry in names_in(rules, table)
        ):
            raise WitlessError(f"{key} holds several values. Edit them one by one.")
    return rules.changed(copies) if copies else rules


def with_edits(rules: Rules, edits: Mapping[str, Any]) -> Rules:
    """Return the rules with new values, by key. A key may name one place in a list."""
    rules = with_copies(rules, edits)
    changes: dict[str, Any] = {}
    for key, value in edits.items():
        if is_copy(value):
            continue
        setting = rules.setting(key)
        holder, _, place = setting.key.rpartition(".")
        if setting.kind in ("list", "table", "record"):
            raise WitlessError(f"{setting.key} holds several values. Edit them one by one.")
        if place.isdigit():
            changes.setdefault(holder, list(rules.value(holder)))[int(place) - 1] = value
        else:
            changes[setting.key] = value
    return rules.changed(changes) if changes else rules


def applicable(rules: Rules, edits: Mapping[str, Any]) -> dict[str, Any]:
    """Keep the edits that the rules accept. Some may be to house rules that have since been removed."""
    with suppress(WitlessError):
        with_edits(rules, edits)
        return dict(edits)
    kept: dict[str, Any] = {}
    for key, value in edits.items():
        with suppress(WitlessError):
            with_edits(rules, kept | {key: value})
            kept[key] = value
    return kept


def as_edits(rules: Rules, changes: Mapping[str, Any]) -> dict[str, Any]:
    """Return changes to the rules as the lab holds them: plain data, and a list place by place."""
    edits: dict[str, Any] = {}
    for key, value in changes.items():
        if isinstance(value, tuple):
            places = enumerate(zip(rules.value(key), value, strict=True), 1)
            edits |= {f"{key}.{place}": new for place, (old, new) in places if new != old}
        else:
            edits[key] = plain(value)
    return edits


def effective(rules: Rules, edits: Mapping[str, Any]) -> dict[str, Any]:
    """Keep the edits that apply and change something. Copied gear is dropped once nobody holds it."""
    held = [value for value in edits.values() if isinstance(value, str)]
    edits = applicable(
        rules, {k: v for k, v in edits.items() if not is_copy(v) or k.rpartition(".")[2] in held}
    )
    before, after = with_copies(rules, edits), with_edits(rules, edits)
    return {k: v for k, v in edits.items() if is_copy(v) or before.value(k) != after.value(k)}


def edits_in(stored: str | None) -> dict[str, Any]:
    """Read the edits from the lab's stored text. The lab itself reports a text that is damaged."""
    try:
        return dict(json.loads(stored or "")["state"]["edits"])
    except (ValueError, LookupError, TypeError):
        return {}


def label_of(setting: Setting) -> str:
    path = setting.key.split(".")
    if len(path) == 2:
        return setting.note.title
    if path[-2:-1] == ["weapons"]:
        return f"{_SLOTS[int(path[-1]) - 1]} weapon"
    return spoken(path[-1].replace("_", " "))


def title_of(rules: Rules, setting: Setting) -> str:
    """Label a value with its owner, as in "Knight: Skill"."""
    path = setting.key.split(".")
    owner = names_in(rules, path[1]).get(path[2]) if path[1] in KINDS and path[2:] else None
    return f"{owner}: {label_of(setting)}" if owner else label_of(setting)


def in_words(rules: Rules, error: WitlessError) -> str:
    """Reword an error from the rules, with titles in place of its keys."""

    def title(key: re.Match[str]) -> str:
        with suppress(WitlessError):
            return f"{title_of(rules, rules.setting(key[1]))}: "
        return key[0]

    return re.sub(r"(arena(?:\.[\w-]+)+): ", title, str(error))


def _option_names(rules: Rules, setting: Setting) -> dict[str, str]:
    """Name the entries that a value may refer to, by id. A plain value has none."""
    holder, _, name = re.sub(r"\.\d$", "", setting.key).rpartition(".")
    if holder.startswith("arena.fighters.") and name in rules.arena.combos:
        return names_in(rules, "abilities")
    shape = fields_of(rules.value(holder).__class__).get(name)
    ref = shape and (shape.inner or shape).ref
    return names_in(rules, ref.table.removeprefix("arena.")) if ref else {}


def control_of(rules: Rules, setting: Setting) -> Control:
    control = setting_control(setting, setting.key, label_of(setting), value_of(setting))
    if isinstance(control, Choice) and (names := _option_names(rules, setting)):
        return replace(control, options={key: names.get(key, text) for key, text in control.options.items()})
    return control


def shown_value(rules: Rules, setting: Setting) -> str:
    return _option_names(rules, setting).get(setting.value) or spoken(setting.value)
