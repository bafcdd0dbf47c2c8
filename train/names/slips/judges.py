"""What each judge of slips learns from, and how often it may speak."""

from collections.abc import Mapping
from typing import NamedTuple

MISNAMED_SHARE = 1 / 531  # in real code (Wang et al. 2025): the prior behind a finding's confidence


class Judge(NamedTuple):
    weights: Mapping[str, float]  # of a trial, by its origin
    signs: Mapping[str, int]  # the features that may only speak for a slip (1), or only against one (-1)
    alarms: Mapping[str, float]  # a sound function, by sensitivity
    gate: Mapping[str, float] = {}  # the share of sound functions that the network gets to see


def _signs(rising: str, falling: str) -> dict[str, int]:
    return dict.fromkeys(rising.split(), 1) | dict.fromkeys(falling.split(), -1)


_REAL = {"sound": 1.0, "fixed": 5.0, "real": 5.0, "latent": 5.0, "renamed": 1.0}

JUDGES = {
    "word": Judge(
        _REAL | {"borrowed": 0.04, "pasted": 0.03, "opposed": 0.05},
        _signs(
            "same_tokens same_shape likeness contrast parallel_contrast known is_namesake has_slot peers_echo "
            "partners_use_repair gained_missing idle_namesake same_signature same_doc receiver_echo names_contrast "
            "gained_echo name_covered same_type repair_type_fits unused_parameters lost_named family_echo same_place "
            "slot_covers lost_explained gets_parameters",
            "stands_in stands_in_share has_gained peers_same name_distance deprecated donor_deprecated same_start "
            "lost_in_class gained_in_class receiver_gained size repair_extra lost_in_parameters lost_in_types added "
            "added_negation negations slot_strangers reversed_class",
        ),
        {"quiet": 0.0002, "audit": 0.0012},
    ),
    "opposite": Judge(
        _REAL | {"real": 2.0, "latent": 2.0, "renamed": 5.0, "flipped": 0.1, "opposed": 0.1},
        _signs(
            "strong_ways contrast parallel_contrast contrast_share signature_lead words_lead slot_fit own_echo "
            "rival_in_doc rival_opens_doc rival_has_name rival_in_parameters rival_in_types rival_atoms rival_times",
            "rank rank_back stands_in_share own_atoms own_variables own_times own_in_doc own_in_types own_has_name "
            "negations reversed_class deprecated",
        ),
        {"quiet": 0.00007, "audit": 0.0002},
        gate={"quiet": 0.005, "audit": 0.015},
    ),
    "operator": Judge(
        _REAL | {"inverted": 0.2},
        _signs(
            "best_lead worst_lead verb_lead last_lead whole_lead best_share has_donor donor_contrast",
            "choices same_sort has_opposite branches size negations donor_lead",
        ),
        {"quiet": 0.00002, "audit": 0.00005},
    ),
    "copy": Judge(
        _REAL | {"pasted": 0.15, "borrowed": 0.15, "opposed": 0.15},
        _signs(
            "size contrast parallel_contrast found_lead worth_lead surprise_lead doc_lead slot_is_namesake "
            "idle_namesake own_in_file donor_own_found donor_own_worth",
            "copies family_copies stands_in own_found deprecated donor_deprecated",
        ),
        {"quiet": 0.000075, "audit": 0.0003},
    ),
}
