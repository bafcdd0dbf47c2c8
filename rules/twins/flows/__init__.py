"""Turns a form into a flow, in which ways of writing the same logic coincide.

`idioms`, `library` and `loops` rewrite terms. `statements` lays them out as `steps`, each with the condition for
it to run, and `variables` does away with temporaries. `flow` runs all that, and `versions` gives it a file's context.
"""
