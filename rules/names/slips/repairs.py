"""What a lookup may say of a repair. It stands apart so that screening a file doesn't import the index."""

from enum import IntEnum
from typing import NamedTuple


class Presence(IntEnum):
    """Whether the receiver has a repair."""

    ABSENT = 0
    UNFIT = 1  # it would not compile, or is the function itself
    UNSEEN = 2  # not among the members that the project shows, but there may be others
    UNKNOWN = 3  # nothing is known of the receiver
    SEEN = 4  # the file uses it on that receiver
    DECLARED = 5


class Lookup(NamedTuple):
    """The judge's features of a repair. The rest are -1 unless one is declared."""

    presence: int = Presence.UNKNOWN
    on_supertype: int = -1  # the receiver is of the function's own class, or of a supertype or a sibling of it
    covers_name: float = -1  # the share of the name's words that the repair has
    keeps_slot: float = -1  # the share of the slot's
    other_words: int = -1  # that the name lacks
    is_guess: int = -1
    like_slot: int = -1  # it has the slot's signature and type
    like_function: int = -1  # it has the function's parameters
    slot_like_function: int = -1
    is_retired: int = -1  # deprecated


# The judge's log-odds never fall with the features that are 1 here, and never rise with the others.
BEST_LOOKUP = Lookup(Presence.DECLARED, 1, 1, 1, -1, 1, 1, 1, -1, -1)
