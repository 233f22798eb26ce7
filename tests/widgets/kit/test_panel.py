import re

from tests.books import ROOT
from tests.widgets.tabs import Browser
from witless_widgets.kit import Panel, Slider, action, button

RELEASED = """title first more_label storage_key can_link on_paper controls view body changed summary
wake_after wake saved restore link_state restore_link rng reseed start cancel progress download adopt
amend control first_controls more_controls set do use work assign widget book_rules rules follows_reader
seed values job outbox shown"""


class Older(Panel):
    """Written before the kit had `shared`, `undoable` or `from_link`, and using such names itself."""

    storage_key = "older"

    def __init__(self):
        self.shared, self.undoable = ["mine"], []
        super().__init__()

    def controls(self):
        return [Slider("dice", "Dice", 3, 0, 9)]

    def saved(self):
        return ",".join(self.undoable) or None

    def restore(self, text):
        self.undoable = text.split(",")

    @action
    def note(self):
        self.undoable.append(self.shared[0])
        self.amend(self.rules.changed({"minion.success_on": 7}))

    def view(self):
        return button("Note", "note"), str(self.undoable)


def members():
    return {name for name in dir(Panel()) if not name.startswith("_")}


def test_every_released_member_is_still_there():
    assert members() >= set(RELEASED.split())


def test_the_manual_names_every_member():
    manual = (ROOT / "docs" / "panels.md").read_text("utf-8").partition("## What you write")[2]
    assert members() - set(re.findall(r"`(\w+)", manual)) == set()


def test_a_subclass_written_for_the_release_works_with_names_of_its_own():
    tab = Browser().open(Older).press("Note").reload()
    assert (tab.error, tab.panel.undoable, tab.panel.rules.minion.success_on) == ("", ["mine"], 7)
