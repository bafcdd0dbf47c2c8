"""The operations that the libraries' tables are written in. Each means the same in every language."""

from typing import Literal

Effect = Literal[
    "computes",  # gives another value than its first argument, and changes nothing
    "converts",  # gives its argument under another type, which the other language may not need
    "copies",
    "mutates",  # changes its first argument
    "draws",  # gives another value each time
    "logs",
]

_NAMES: dict[Effect, str] = {
    "computes": """
        abs min max floor ceil round_half_up round_half_even round_to truncate sign gcd sqrt exp log log10
        sin cos tan asin acos atan atan2 hypot radians degrees bit_count bit_length power_mod parse_integer compare hash
        lower upper strip strip_start strip_end starts_with ends_with is_digit is_letter is_letter_or_digit is_space
        is_lower is_upper find find_last index_of replace replace_pattern split split_pattern split_parts split_cuts
        join count encode matcher match_whole match_start match_anywhere
        lookup keys values items sorted sorted_by reversed to_set filled shared_rows range enumerate zip
        each mapped filtered grouped sum any all first heap_by peek""",
    "converts": "to_fraction code_point character elements pattern view",
    "copies": "copy deep_copy",
    "mutates": """
        add add_first insert add_all remove_value remove_at remove_first remove_last clear sort sort_by reverse
        push_first pop_first enqueue dequeue heap_push heap_pop""",
    "draws": "random_below random",
    "logs": "print",
}
OPERATIONS = {name: effect for effect, names in _NAMES.items() for name in names.split()}
