"""How two flows differ.

`matching` pairs their steps, `expressions`, `traps` and `guards` find what differs in the pairs, and `unmatched` weighs
the rest. `suspicion` sums that up for twins, and `marks` puts it in words.
"""
