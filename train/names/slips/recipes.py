"""What each forest of the slip model learns from, and how much it may let through."""

from collections.abc import Mapping
from typing import NamedTuple

from clonelint.rules.names.slips.excuses import Excuses, Signs
from clonelint.rules.names.slips.repairs import BEST_LOOKUP

MISNAMED_SHARE = 1 / 531  # in real code (Wang et al. 2025): the prior behind a screen's log-odds


class Aim(NamedTuple):
    weights: Mapping[str, float]  # of a trial, by its origin
    signs: Mapping[str, int]  # the features that may only speak for a slip (1), or only against one (-1)
    rates: Mapping[str, float]  # the share of sound functions that pass, by sensitivity
    gate: Mapping[str, float] = {}  # the share of them that the network gets to see
    depth: int = 3


def _signs(rising: str, falling: str) -> dict[str, int]:
    return dict.fromkeys(rising.split(), 1) | dict.fromkeys(falling.split(), -1)


_REAL = {"sound": 1.0, "harmless": 2.0, "fixed": 5.0, "real": 5.0, "latent": 5.0, "renamed": 1.0}
_EXCUSES = "deprecated reversed_class has_excuse beside_tests"

SCREENS = {
    "word": Aim(
        _REAL | {"borrowed": 0.08, "pasted": 0.025, "opposed": 0.1, "flipped": 0.02},
        _signs(
            "same_tokens same_shape likeness contrast parallel_contrast known is_namesake has_slot peers_echo "
            "partners_use_repair gained_missing idle_namesake same_signature same_doc receiver_echo names_contrast "
            "gained_echo name_covered same_type repair_type_fits unused_parameters lost_named class_echo same_place "
            "slot_covers lost_explained gets_parameters is_seen analogues kept_words on_super gained_absent is_report",
            "stands_in stands_in_share has_gained peers_same name_distance donor_deprecated same_start "
            "lost_in_class gained_in_class receiver_gained size repair_extra lost_in_parameters lost_in_types added "
            f"added_negation negations slot_strangers is_explained lost_in_comment same_swaps {_EXCUSES}",
        ),
        {"quiet": 0.005, "audit": 0.01},
    ),
    "opposite": Aim(
        _REAL | {"real": 2.0, "latent": 2.0, "renamed": 5.0, "flipped": 0.15, "opposed": 0.15},
        _signs(
            "strong_ways contrast parallel_contrast contrast_share signature_lead words_lead slot_fit own_echo "
            "rival_in_doc rival_opens_doc rival_has_name rival_in_parameters rival_in_types rival_lexemes rival_times",
            "rank rank_back stands_in_share own_lexemes own_variables own_times own_in_doc own_in_types own_has_name "
            f"negations {_EXCUSES}",
        ),
        {"quiet": 0.0006, "audit": 0.0012},
        gate={"quiet": 0.005, "audit": 0.015},
    ),
    "operator": Aim(
        _REAL | {"inverted": 0.2},
        _signs(
            "best_lead worst_lead verb_lead last_lead whole_lead best_share has_donor donor_contrast operand_shared",
            f"choices same_sort has_opposite branches size donor_lead operand_foreign {_EXCUSES}",
        ),
        {"quiet": 0.0002, "audit": 0.0003},
    ),
    "copy": Aim(
        {"sound": 1.0, "harmless": 1.0, "fixed": 1.0, "real": 1.0, "latent": 1.0, "pasted": 0.2, "borrowed": 0.05},
        _signs(
            "size contrast parallel_contrast found_lead worth_lead surprise_lead doc_lead slot_is_namesake "
            "idle_namesake own_in_file donor_own_found donor_own_worth is_telling name_lead",
            "copies class_copies stands_in own_found donor_deprecated names_donor has_own_comment is_contained "
            f"name_overlap {_EXCUSES}",
        ),
        {"quiet": 0.0006, "audit": 0.0012},
        depth=4,
    ),
}

_JUDGED = {"sound": 1.0, "harmless": 2.0, "fixed": 2.0, "real": 3.0, "latent": 6.0, "renamed": 1.0}
_PLANTED = {"borrowed": 0.015, "pasted": 0.008, "opposed": 0.02, "flipped": 0.01, "inverted": 0.4}
_JUDGES_SIGNS = _signs(
    "screen best_word best_opposite best_operator best_copy is_report parallel_contrast names_contrast signs "
    "gained_absent self_naming donor_spelled has_token_to_change found_lead surprise_lead doc_lead "
    "tells_failure refuses quotes_donor has_donors_verb donor_told likeness same_tokens " + " ".join(Signs._fields),
    "excuses beside_tests in_body foreign_strangers own_strangers class_copies shared_words gives_advice own_told "
    + " ".join(Excuses._fields),
) | {name: 1 if best > 0 else -1 for name, best in BEST_LOOKUP._asdict().items()}

JUDGE = Aim(_JUDGED | _PLANTED, _JUDGES_SIGNS, {"quiet": 0.00019, "audit": 0.0015})
PASTE_RATES = {"quiet": 0.00007, "audit": 0.0004}  # the share of sound functions that pass as copies, without the judge
