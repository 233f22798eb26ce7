"""What a designer can edit in the arena: subjects, such as one fighter, and the values that each has."""

import json
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

from witless import Rules, WitlessError
from witless.rules import Setting
from witless.rules.schema import fields_of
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
}
_SLOTS = "First", "Second", "Third", "Fourth"
LAB_KEY = "balance-lab"


def subject_controls(rules: Rules, values: Mapping[str, Any]) -> list[Control]:
    """A kind of thing, and which one. A switch is a subject with just one value."""
    kind = values.get("kind", "fighters")
    if kind == SWITCHES:
        names = {key.removeprefix("arena."): setting.note.title for key, setting in _switches(rules).items()}
    else:
        names = {key: entry.name for key, entry in getattr(rules.arena, kind).items()}
    default = "margin_adds_damage" if kind == SWITCHES else next(iter(names))
    kinds = {key: f"{'An' if name[0] == 'A' else 'A'} {name.lower()}" for key, name in KINDS.items()}
    return [Choice("kind", "Edit", "fighters", kinds), Choice("entry", KINDS[kind], default, names)]


@lru_cache(maxsize=8)
def _switches(rules: Rules) -> dict[str, Setting]:
    return {s.key: s for s in rules.settings() if s.key.startswith("arena.") and s.key.count(".") == 1}


@lru_cache(maxsize=16)
def settings_of(rules: Rules, kind: str, entry: str) -> list[Setting]:
    """The subject's values that bear on a duel. A fighter's weapons count as one value each."""
    if kind == SWITCHES:
        return [rules.setting(f"arena.{entry}")]
    subject, keys = rules.value(f"arena.{kind}.{entry}"), []
    for name, shape in fields_of(subject.__class__).items():
        if shape.kind == "list":
            keys += [f"{name}.{place}" for place, _ in enumerate(getattr(subject, name), 1)]
        elif shape.kind != "text" or shape.ref:
            keys.append(name)
    return [rules.setting(f"arena.{kind}.{entry}.{key}") for key in keys]


def with_edits(rules: Rules, edits: Mapping[str, Any]) -> Rules:
    """The rules with new values, by key. A key may name one place in a list."""
    changes: dict[str, Any] = {}
    for key, value in edits.items():
        setting = rules.setting(key)
        holder, _, place = setting.key.rpartition(".")
        if setting.kind in ("list", "table", "record"):
            raise WitlessError(f"{setting.key} holds several values. Edit them one by one.")
        if place.isdigit():
            changes.setdefault(holder, list(rules.value(holder)))[int(place) - 1] = value
        else:
            changes[setting.key] = value
    return rules.changed(changes) if changes else rules


def fitting(rules: Rules, edits: Mapping[str, Any]) -> dict[str, Any]:
    """The edits that the rules can take: some may have been made to house rules that have since gone."""
    with suppress(WitlessError):
        with_edits(rules, edits)
        return dict(edits)
    kept: dict[str, Any] = {}
    for key, value in edits.items():
        with suppress(WitlessError):
            with_edits(rules, kept | {key: value})
            kept[key] = value
    return kept


def edits_in(stored: str | None) -> dict[str, Any]:
    """The edits in what the lab has stored. The lab itself reports a text that is damaged."""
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
    """A value's label, with whose it is."""
    path = setting.key.split(".")
    owner = getattr(rules.value(".".join(path[:3])), "name", None)
    return f"{owner}: {label_of(setting)}" if owner else label_of(setting)


def control_of(setting: Setting) -> Control:
    return setting_control(setting, setting.key, label_of(setting), value_of(setting))


def shown_value(setting: Setting) -> str:
    return str(setting.value).replace("-", "−") if type(setting.value) is int else spoken(setting.value)
