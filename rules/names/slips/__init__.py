"""Slips: single tokens of a body that contradict the function's name.

The stages, of which all but the last two see one file, and are cached:

    reading/     functions as tokens, and the receiver of a member
    candidates/  what may be wrong, in four kinds, each with its features
    screening    a forest for each kind keeps the likeliest candidates
    excuses      what the code around one of those says in its defence
    wording      each of those becomes a proposal, with its message
    lookup       the project index says whether a repair exists, and would compile
    verdicts     the judge weighs both, and repeats are joined
"""
