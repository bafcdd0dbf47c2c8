"""Slips: single tokens of a body that contradict the function's name.

The stages, of which all but the last two see one file, and are cached:

    reading/     functions as tokens, and the receiver of a member
    candidates/  what may be wrong, in four kinds, each with its features
    screening    a forest for each kind keeps the likeliest candidates
    excuses      what the code around one of those says in its defence
    customs      what the rest of the file does with its two words
    messages     how a string uses its word
    doubts       which of them are for `audit` alone
    wording      each of those becomes a proposal, with its message
    lookup       the project index says whether a repair exists, and would compile
    verdicts     the judge weighs both, as `judging` has it, and repeats are joined
"""
