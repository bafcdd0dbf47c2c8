"""Whether a change is harmless, passes unreviewed, or is drift.

`parts` judges each part of one side's edit, and `edits` the two sides' edits together. `breakages`, `coverage` and
`slips` look at the statements that those leave over. `declarations` and `unpaired` judge what is no step, and
`verdicts` sums up.
"""
