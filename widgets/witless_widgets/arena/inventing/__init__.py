"""The arena's part of "Invent a rule"."""

from witless_widgets.arena.inventing.duels import preview, try_out
from witless_widgets.arena.inventing.forms import FORMS, GALLERY
from witless_widgets.workshop.rule_forms import Inventing

INVENTING = Inventing(forms=FORMS, gallery=GALLERY, preview=preview, try_out=try_out)
