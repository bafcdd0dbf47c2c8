"""The features of a wrong word. The repair that they speak of is the guess from the file alone."""

from typing import NamedTuple

from clonelint.rules.names.slips.candidates.profiles import Profile


class Slot(NamedTuple):
    """The token that may be wrong, and how it is used."""

    source: int
    role: int
    dotted: bool
    own: bool
    on_super: bool
    written: bool
    returned: bool
    in_condition: bool
    is_field: bool
    is_method: bool
    times: int
    tokens_before: int
    tokens_after: int
    slot_words: int
    slot_shared: int  # words that it has in common with the name
    slot_users: int  # other functions
    slot_writers: int
    slot_suits: int  # other functions whose name has a word of it
    slot_strangers: int  # other functions whose name has none
    is_argument: bool
    gets_parameters: bool  # it is called with this function's parameters, as they are
    calls: int
    receiver_users: int  # other functions
    receiver_echo: float  # the share of those that use their own namesake on it
    receiver_gained: bool  # the receiver has the word that the slot lacks
    is_prose: bool
    is_report: bool  # it is thrown or logged
    is_explained: bool  # the docstring or a comment names it
    slot_nearness: float  # the Dice coefficient of its words and the name's


class Words(NamedTuple):
    """The words that the repair changes. Only the repair has the "gained" ones, and only the slot the "lost"."""

    gained: int
    lost: int
    gained_verb: bool
    gained_missing: float
    gained_absent: float
    gained_elsewhere: int  # lexemes that have it
    lost_elsewhere: int
    gained_inside: bool  # it is part of a longer word of the body
    gained_in_parameters: bool
    lost_in_parameters: bool
    gained_in_types: bool
    lost_in_types: bool
    gained_in_class: bool
    lost_in_class: bool
    gained_in_doc: bool
    lost_in_doc: bool
    lost_in_comment: bool
    lost_in_code: bool  # of a string: a name in the body has one too
    same_swaps: int  # siblings that have the lost word in place of the gained one too
    kept_words: int  # siblings that have the gained word in their name and in their body
    same_start: bool
    same_end: bool
    digits: bool
    contrast: float
    parallel_contrast: float
    gained_contrasts: float
    lost_contrasts: float
    rival_rank: int
    stands_in: float  # how often the lost word stands in for the gained one in sound code
    stands_in_share: float
    stood_in_for: float
    gained_echo: float
    gained_count: float
    lost_count: float
    lost_echo: float
    lost_named: float  # of the bodies that have it, the share whose name does too


class Replacement(NamedTuple):
    """The guess, and how the file uses it."""

    known: bool
    is_seen: bool  # on the same receiver
    is_swapped: bool
    analogues: int  # neighbours that have the slot with a word of their own name in place of the lost ones
    is_parameter: bool
    repair_is_field: bool
    is_own_name: bool
    is_namesake: bool
    repair_extra: int  # words that the name lacks
    name_covered: float
    in_body: bool
    repair_users: int
    repair_writers: int
    same_type: int  # 1 or -1, or 0 where a type is unknown
    slot_type_fits: int
    repair_type_fits: int
    partners: int
    partners_use_slot: int
    partners_use_repair: int
    peers: int
    peers_echo: float  # the share that have, in this place, a word of their name that this name lacks
    peers_same: int  # that have this very token there, and no word of it in their name
    rival_repairs: int
    slot_named: float  # how common it is as the name of a function
    repair_named: float


class Donor(NamedTuple):
    """The sibling whose name the slot would suit. All are -1 without one."""

    name_distance: int
    name_shared: int
    names_contrast: float
    likeness: float
    same_shape: bool
    same_tokens: bool
    same_signature: bool
    same_doc: bool
    distance: int  # below 0 if it comes first
    is_slot: bool
    spells_donor: bool
    has_slot: bool
    has_repair: bool
    has_gained: bool
    calls_this: bool
    donor_missing: int
    donor_deprecated: bool
    edited: int  # lexemes that have this function's word where the donor has its own
    unedited: int
    same_place: int  # of the two tokens around the slot, those that the donor has around it too
    added: int  # tokens that the donor lacks, those with this function's word aside
    dropped: int
    added_negation: bool
    slot_covers: float  # the share of the donor's own words that the slot has
    lost_explained: float  # the share of the lost words that the donor's name has
    donor_uses_own: bool  # the donor has this function's words in its body


FEATURES = (*Profile._fields, *Slot._fields, *Words._fields, *Replacement._fields, *Donor._fields)
