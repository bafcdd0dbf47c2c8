"""Proposals: the slips that one file suggests, as they are cached until the project has confirmed or cleared them."""

from typing import Any, NamedTuple

NO_CALL, ANY_NUMBER = -1, -2  # of arguments

# What the judge knows from the file: the screens' log-odds, excuses, signs, customs, phrasing, and some of the screens'
# features. One that a kind lacks is -1.
FILE_FEATURES = (
    *("kind", "screen", "best_word", "best_opposite", "best_operator", "best_copy", "excuses", "signs"),
    *("is_documented", "has_own_word", "is_mutual", "is_one_of_many", "is_original", "is_alias"),
    *("is_one_word_off", "is_stale_report", "is_donors_name", "is_parallel", "is_edited", "is_in_handler"),
    *("foreign_strangers", "own_strangers", "self_naming", "donor_spelled"),
    *("tells_failure", "gives_advice", "refuses", "quotes_donor", "has_donors_verb", "donor_told", "own_told"),
    *("likeness", "same_tokens"),
    *("beside_tests", "is_string", "is_report", "in_body", "gained_absent", "parallel_contrast", "names_contrast"),
    *("has_token_to_change", "found_lead", "surprise_lead", "doc_lead", "class_copies", "shared_words", "statements"),
)


class Site(NamedTuple):
    """How a body uses a name: all that it takes to look up a better one."""

    slot: str  # the name that may be wrong
    guess: str  # its likeliest repair, by the file alone
    gained: str  # the words of the function's name that a repair should bring, with spaces between
    receiver: str | None  # as `Index.resolve` takes it; "" for a bare name, and None if it is not known
    root: str = ""  # the declared type of the local that the receiver starts at, in place of that local's name
    arguments: int = NO_CALL
    keywords: tuple[str, ...] = ()
    argument_types: tuple[str, ...] = ()  # "" where it is not known
    wanted: str = ""  # the type that the value must have; "void" if it is dropped, and "" if that is not known
    is_written: bool = False
    is_static: bool = False  # the function has no `this`
    is_seen: bool = False  # the file uses the guess on the same receiver
    parameters: tuple[str, ...] = ()  # the function's own, each by its type or else its name
    callers: tuple[str, ...] = ()  # the siblings that call the function, so that it must not call them


class Wording(NamedTuple):
    """A slip in the user's terms. The message is complete once it is known whether there is a repair."""

    byte: int  # where the token stands in the file
    claim: str  # such as "`setHeight` writes `width`"
    contrast: str = ""  # that follows the claim if there is no repair, such as ", where its name says `height`"
    reasons: tuple[str, ...] = ()
    guess_reasons: tuple[str, ...] = ()  # that hold only if the site's guess is the repair
    repair: str | None = None  # if it needs no lookup
    question: str = ""  # that offers it, where "did you mean" won't do
    width: int = 0  # characters that a repair replaces; 0 if they are on several lines
    between: tuple[str, ...] = ()  # the code between the places of a token that stands several times
    offers_repair: bool = True  # if not, the site is there for the judge alone
    site: Site | None = None


class Proposal(NamedTuple):
    wording: Wording
    evidence: tuple[float, ...] = ()  # FILE_FEATURES; without them, it needs no judge
    is_firm: bool = True  # if not, several tokens speak against the name, and it may well be the name that is wrong
    is_textbook: bool = False  # it needs no bar
    needs_repair: bool = False  # for that, a declared one
    is_doubtful: bool = False  # it is for `audit` alone
    rests_on_repair: bool = False  # it is doubtful unless a repair exists
    position: tuple[int, int] = (0, 0)  # the token's line and column, once the source has told them


def revived(stored: Any) -> Proposal:
    """A proposal from its JSON."""

    def frozen(row: Any) -> Any:
        return [tuple(field) if type(field) is list else field for field in row]

    (*wording, site), evidence, *flags, position = stored
    worded = Wording._make([*frozen(wording), site and Site._make(frozen(site))])
    return Proposal._make([worded, tuple(evidence), *flags, tuple(position)])
