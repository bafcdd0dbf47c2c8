"""What changed since a pair was accepted, and whether that is drift.

`tracking` finds each recorded member again, `changes` groups the edits by their twins, `history` has the code then and
now, and `judging/` gives each change its verdict.
"""
