"""The three kinds of move that a dungeon adds to the duel's.

A Shove has a `target`. Leave has the `square` of an exit. Use has the id of a treasure as its `combo`,
and a `target` or a `square` if the gear needs one.
"""

from witless.arena.engine import moves as duel

SHOVE, LEAVE, USE = "shove", "leave", "use"

KINDS_BY_PHASE = duel.KINDS_BY_PHASE | {
    duel.ACTING: (*duel.KINDS_BY_PHASE[duel.ACTING], SHOVE, USE, LEAVE),
    duel.ESCAPING: (*duel.KINDS_BY_PHASE[duel.ESCAPING], LEAVE),
}
