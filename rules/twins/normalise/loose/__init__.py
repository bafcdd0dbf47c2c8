"""The rewrites that make two languages' ways of saying one thing coincide. They need not keep behaviour.

`idioms` and `library` rewrite the tree. `statements` lays it out as `steps`, `variables` removes the temporaries, and
`flow` runs all that.
"""
