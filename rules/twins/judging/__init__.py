"""Whether a change is harmless, passes unreviewed, or is drift.

`history` has the code as it was accepted and as it is now. `edit`, `effects` and `traits` judge an edit to one
function, `twins` and `loners` choose what to hold it against, and `verdicts` sums up.
"""
