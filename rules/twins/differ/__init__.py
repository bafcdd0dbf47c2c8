"""Says how two flows differ, be they twins in two languages or one function before and after an edit.

`matching` pairs their steps, `terms` and `guards` compare each pair, and `differences` weighs all that is left over.
`suspicion` ranks twins by that, and `marks` puts it into words.
"""
