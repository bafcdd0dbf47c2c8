"""From a member's form to what can be compared.

`resolving` gives a form its types, and `inlining` puts constants and helpers in the place of their names. From there,
two ways part. `proof` uses only rewrites that keep behaviour, to show that an edit changed nothing. `loose/` drops what
two languages need not share, and lays the rest out as the steps that the differ matches.
"""
